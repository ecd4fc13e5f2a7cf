"""Filling in a move's parameters with the knob."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from fatebox.panel.answers import card_picker
from fatebox.panel.mode import Mode, Stack
from fatebox.panel.screens import Footer, Listing, Row, Screen
from fatebox.panel.speller import Speller
from fatebox_rules import Field, Move

Values = Mapping[str, Any]

_OTHER = "Other…"  # of an open choice: spell a new word
_GO, _DONE = (2, "Go"), (2, "Done")  # a check button, and the label over it
_IN_PLACE = ("number", "flag", "choice", "who")
_SPUN_S, _SPUN_RANGE, _SPUN_STEP = 0.04, 40, 5  # a fast knob takes larger steps


class Form(Mode):
    """Rows of fields. The knob's press edits one, and the last row or a lit button goes on."""

    def __init__(
        self,
        stack: Stack,
        title: str,
        fields: Callable[[Values, str], Sequence[Field]],
        submit: Callable[[Values], object],
        given: Values,
        *,
        first: Sequence[str] = (),
        go: tuple[int, str] = _GO,
    ) -> None:
        """`fields` refuses a bad value for the field it is named; `first` are edited in turn."""
        super().__init__(stack)
        self._title, self._all_fields, self._submit, self._go = title, fields, submit, go
        self._given, self._first = dict(given), list(first)
        self._cursor, self._editing, self._other = 0, False, False
        self._turned_at = -math.inf
        self._start_editing()

    def screen(self) -> Screen:
        rows = [Row(field.label, _shown(field, field.value)) for field in self._fields()]
        if self._other:
            rows[self._cursor] = replace(rows[self._cursor], right=_OTHER)
        place, label = self._go
        footer = Footer(tuple(label if each == place else "" for each in range(3)))
        rows.append(Row(label, "›"))
        return Listing(Row(self._title), tuple(rows), self._cursor, self._editing, footer=footer)

    def turn(self, steps: int) -> None:
        fields = self._fields()
        if not self._editing:
            self._cursor = (self._cursor + steps) % (len(fields) + 1)
            return
        field, now = fields[self._cursor], self.box.clock()
        blank = not field.required and self._default(field) is None
        if field.kind == "number":
            spun = 0 < now - self._turned_at < _SPUN_S and field.high - field.low > _SPUN_RANGE
            value: Any = _stepped(field, steps * (_SPUN_STEP if spun else 1), blank)
        else:
            ring = _ring(field, blank)
            at = _OTHER if self._other else field.value
            value = ring[((ring.index(at) if at in ring else -1) + steps) % len(ring)]
        self._turned_at, self._other = now, value == _OTHER
        if not self._other:
            self._given[field.name] = value

    def press(self) -> None:
        fields = self._fields()
        if self._cursor == len(fields):
            self._finish()
        elif self._other:
            self._editing = self._other = False
            self.spell(replace(fields[self._cursor], value="", high=40))
        elif self._editing:
            self._editing = False
            if self._cursor < len(self._first):
                self._cursor = (
                    self._cursor + 1 if self._cursor + 1 < len(self._first) else len(fields)
                )
                self._start_editing()
        else:
            self._open(fields[self._cursor])

    def back(self) -> None:
        if self._editing and self._cursor >= len(self._first):
            self._editing = self._other = False
        else:
            self.stack.pop()

    def button(self, place: int) -> bool:
        if place == self._go[0]:
            self._finish()
        return place == self._go[0] or not self._first

    def spell(self, field: Field) -> None:
        def done(text: str) -> None:
            if text or field.kind == "text":
                self._set(field.name, text)

        self.stack.push(Speller(self.stack, field.label, field.value or "", field.high, done))

    def _fields(self) -> list[Field]:
        order = {name: place for place, name in enumerate(self._first)}
        return sorted(
            self._all_fields(self._given, ""), key=lambda f: order.get(f.name, len(order))
        )

    def _default(self, field: Field) -> Any:
        without = self._all_fields(self._given | {field.name: None}, "")
        return next((each.value for each in without if each.name == field.name), None)

    def _start_editing(self) -> None:
        fields = self._fields()
        self._editing = self._cursor < len(self._first) and fields[self._cursor].kind in _IN_PLACE

    def _set(self, name: str, value: Any) -> None:
        self._all_fields(self._given | {name: value}, name)
        self._given[name] = value

    def _finish(self) -> None:
        wanted = (f for f in self._fields() if f.required or self._given.get(f.name) is not None)
        self._submit({field.name: field.value for field in wanted if field.value is not None})

    def _open(self, field: Field) -> None:
        def keep(value: Any) -> None:
            self._set(field.name, value)
            del self.stack.modes[self.stack.modes.index(self) + 1 :]

        if field.kind == "flag":
            self._given[field.name] = not field.value
        elif field.kind in _IN_PLACE:
            self._editing = True
        elif field.kind == "card":
            self.stack.push(card_picker(self.stack, field.options, keep))
        elif field.kind == "list":
            self.stack.push(_list_form(self.stack, field, keep))
        elif field.kind == "ratings":
            self.stack.push(_ratings_form(self.stack, field, keep))
        else:
            self.spell(field)


def open_move(
    stack: Stack,
    move: Move,
    given: Values,
    first: Sequence[str] = (),
    go: tuple[int, str] = _GO,
) -> None:
    """Show a move's form, or make it at once where there is nothing to fill in."""
    referee = stack.box.referee

    def fields(values: Values, strict: str) -> list[Field]:
        return move.form(referee.playing.table, values, strict)

    def submit(values: Values) -> None:
        referee.move(move.name, values)
        stack.clear()

    start = fields(given, "")
    if not start:
        submit({})
        return
    taken = {sheet.name for sheet in referee.playing.table.seats}
    stand_in = next(name for n in count(len(taken) + 1) if (name := f"Player {n}") not in taken)
    names = [field for field in start if field.kind == "name"]
    who = next((field.value for field in start if field.name == "who" and first), None)
    title = f"{who}: {move.label}" if who else move.label
    given = {**given, **dict.fromkeys((field.name for field in names), stand_in)}
    stack.push(form := Form(stack, title, fields, submit, given, first=first, go=go))
    if start[0] in names:
        form.spell(replace(start[0], value=""))


def _list_form(stack: Stack, field: Field, keep: Callable[[Any], None]) -> Form:
    """A row for each entry, and a blank one to add another."""
    item = field.item
    assert item

    def fields(values: Values, strict: str) -> list[Field]:
        filled = [int(name) for name, value in values.items() if value is not None]
        rows = min(field.high, max(field.low, max(filled, default=0) + 1))
        names = [str(number) for number in range(1, rows + 1)]
        blank = partial(replace, item, required=False)
        return [
            blank(name=name, label=f"{item.label} {name}", value=values.get(name)) for name in names
        ]

    given = {str(number): value for number, value in enumerate(field.value or (), 1)}
    return Form(stack, field.label, fields, lambda v: keep(list(v.values())), given, go=_DONE)


def _ratings_form(stack: Stack, field: Field, keep: Callable[[Any], None]) -> Form:
    """A row for each thing that can be rated, blank until it is."""
    assert field.item
    labels = {key: key for key in field.value or ()} | dict(field.item.options)

    def fields(values: Values, strict: str) -> list[Field]:
        return [
            Field(key, "number", label, values.get(key), low=field.low, high=field.high)
            for key, label in labels.items()
        ]

    return Form(stack, field.label, fields, keep, field.value or {}, go=_DONE)


def _ring(field: Field, blank: bool) -> list[Any]:
    """What the knob goes round."""
    ring: list[Any] = [False, True] if field.kind == "flag" else list(field.options)
    if field.open:
        ring.append(_OTHER)
    return [None, *ring] if blank or not ring else ring


def _stepped(field: Field, steps: int, blank: bool) -> int | None:
    """A number that may be left blank is blank below its lowest value."""
    if field.value is None:
        return max(field.low, min(field.high, steps))
    value: int = field.value + steps
    return None if blank and value < field.low else max(field.low, min(field.high, value))


def _shown(field: Field, value: Any) -> str:
    if field.kind == "flag":
        return "yes" if value else "no"
    if field.item and field.kind == "ratings":
        return (
            ", ".join(f"{_shown(field.item, key)} {n}" for key, n in (value or {}).items()) or "-"
        )
    if field.item:
        return ", ".join(_shown(field.item, entry) for entry in value or ()) or "-"
    return "-" if value in (None, "") else field.options.get(value, str(value))
