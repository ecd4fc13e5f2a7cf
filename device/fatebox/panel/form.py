"""Filling in fields with the knob."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from fatebox.panel.answers import pick_a_card
from fatebox.panel.lettering import shortened
from fatebox.panel.mode import FOR_THE_HOST, Mode, Stack
from fatebox.panel.screens import Listing, Row, Screen, over_buttons
from fatebox.panel.speller import Speller
from fatebox.referee.forms import Describe, Draft, Filled, Values, fill, offers_nothing, with_ids
from fatebox_rules import Field

_OTHER = "Other…"  # of an open choice: spell a new word
GO, DONE = (2, "Go"), (2, "Done")  # a check button, and the label over it
_IN_PLACE = ("number", "flag", "choice", "who")
_LONGEST_WORD = 40
_LONG_VALUE = 110  # pixels; the field's own screen has all of it


class Form(Mode):
    """Rows of fields. The knob's press edits one, and the last row or a lit button goes on."""

    advice = "A form. Turn the knob to change a value, then press the lit button."

    def __init__(
        self,
        stack: Stack,
        title: str,
        fields: Describe,
        submit: Callable[[Values], object],
        given: Values,
        *,
        first: Sequence[str] = (),
        go: tuple[int, str] = GO,
        editors: Mapping[str, "Editor"] | None = None,
        known: Describe | None = None,
    ) -> None:
        """`fields` refuses a bad value for the field it is named; `first` are edited in turn.

        `editors` make new values for the fields so named, in place of the speller. `known` gives
        the fields as the table knows them; one that differs waits for a press that says so.
        """
        super().__init__(stack)
        self._title, self._all_fields, self._submit, self._go = title, fields, submit, go
        self._draft, self._first = Draft(given), list(first)
        self._cursor, self._editing, self._other = 0, False, False
        self._editors, self._known = editors or {}, known
        self._start_editing()

    def screen(self) -> Screen:
        fields, known = self._fields(), self._as_known()
        rows = [_row(field) for field in fields]
        for place, field in enumerate(fields):
            if known is not None and _is_secret(field, known):
                is_plain = field.name in known and rows[place] == _row(known[field.name])
                if place == self._cursor or not is_plain:
                    rows[place] = Row(field.label, FOR_THE_HOST)
        if self._other:
            rows[self._cursor] = replace(rows[self._cursor], right=_OTHER)
        place, label = self._go
        footer = over_buttons({place: label})
        rows.append(Row(label, "›"))
        return Listing(Row(self._title), tuple(rows), self._cursor, self._editing, footer=footer)

    def turn(self, steps: int) -> None:
        fields = self._fields()
        if not self._editing:
            self._cursor = (self._cursor + steps) % (len(fields) + 1)
            return
        field = fields[self._cursor]
        blank = not field.required and self._default(field) in (None, "")
        if field.kind == "number":
            value: Any = _stepped(field, self.spun(steps, field.high - field.low), blank)
        else:
            ring = _ring(field, blank)
            at = _OTHER if self._other else None if field.value == "" else field.value
            value = ring[((ring.index(at) if at in ring else -1) + steps) % len(ring)]
        self._other = value is _OTHER
        if not self._other:
            self._fill((field.name, value))

    def press(self) -> None:
        fields = self._fields()
        if self._cursor == len(fields):
            self._submit(self._fill().args)
        elif _is_secret(fields[self._cursor], self._as_known()):
            self._known = None
            self._start_editing()
        elif self._other:
            self._editing = self._other = False
            self._edit_anew(fields[self._cursor])
        elif self._editing:
            self._editing, asked = False, len(self._asked(fields))
            if self._cursor < asked:
                self._cursor = self._cursor + 1 if self._cursor + 1 < asked else len(fields)
                self._start_editing()
        else:
            self._open(fields[self._cursor])

    def back(self) -> None:
        if self._editing and self._cursor >= len(self._asked(self._fields())):
            self._editing = self._other = False
        else:
            self.stack.pop()

    def button(self, place: int) -> bool:
        if place == self._go[0] and self._other:
            self.press()
        elif place == self._go[0]:
            self._submit(self._fill().args)
        return place == self._go[0] or not self._first

    def spell(self, field: Field) -> None:
        def done(text: str) -> None:
            if text or field.kind == "text":
                self._set(field, text)

        self.stack.push(Speller(self.stack, field.label, field.value or "", field.high, done))

    def _fields(self) -> list[Field]:
        """Those that are asked come first. Fields come and go, and take the cursor with them."""
        fields = self._fill().fields
        asked = self._asked(fields)
        self._cursor = min(self._cursor, len(fields))
        self._editing &= self._cursor < len(fields)
        return [*asked, *(field for field in fields if field not in asked)]

    def _asked(self, fields: Sequence[Field]) -> list[Field]:
        """A field with nothing to pick from would only cost a press."""
        named = {field.name: field for field in fields if not offers_nothing(field)}
        return [named[name] for name in self._first if name in named]

    def _default(self, field: Field) -> Any:
        without = self._all_fields(self._draft.values | {field.name: None}, "")
        return next((each.value for each in without if each.name == field.name), None)

    def _start_editing(self) -> None:
        fields = self._fields()
        field = fields[self._cursor] if self._cursor < len(self._asked(fields)) else None
        self._editing = bool(field and _turns(field) and not _is_secret(field, self._as_known()))

    def _as_known(self) -> dict[str, Field] | None:
        if self._known is None:
            return None
        return {field.name: field for field in self._known(self._draft.values, "")}

    def _set(self, field: Field, value: Any) -> None:
        self._all_fields(self._draft.values | {field.name: value}, field.name)
        self._fill((field.name, value))

    def _fill(self, *changes: tuple[str, Any]) -> Filled:
        form = fill(self._all_fields, self._draft, changes)
        if form.stranded == "who":  # its refusal closes the form, rather than pass it to another
            self._all_fields(form.draft.values, "who")
        self._draft = form.draft
        return form

    def _keep(self, field: Field, value: Any) -> None:
        """Take a value from the modes that lie over this one."""
        self._set(field, with_ids(field, value))
        del self.stack.modes[self.stack.modes.index(self) + 1 :]

    def _edit_anew(self, field: Field) -> None:
        if editor := self._editors.get(field.name):
            self.stack.push(editor(self.stack, field, partial(self._keep, field)))
        else:
            self.spell(replace(field, value="", high=field.high or _LONGEST_WORD))

    def _open(self, field: Field) -> None:
        keep = partial(self._keep, field)
        if field.kind == "flag":
            self._fill((field.name, not field.value))
        elif _turns(field):
            self._editing = True
        elif field.kind == "card":
            pick_a_card(self.stack, field.options, keep)
        elif field.kind == "list":
            self.stack.push(_list_form(self.stack, field, keep))
        elif field.kind == "ratings":
            self.stack.push(_ratings_form(self.stack, field, keep))
        else:
            self.spell(field)


Editor = Callable[[Stack, Field, Callable[[Any], None]], Mode]


def _list_form(stack: Stack, field: Field, keep: Callable[[Any], None]) -> Form:
    """A row for each entry, and a blank one to add another."""
    item = field.item
    assert item

    def fields(values: Values, strict: str) -> list[Field]:
        filled = [int(name) for name, value in values.items() if value is not None]
        rows = min(field.high, max(field.low, max(filled, default=0) + 1))
        names = [str(number) for number in range(1, rows + 1)]
        row = partial(replace, item, required=False)
        return [row(name=n, label=f"{item.label} {n}", value=values.get(n)) for n in names]

    given = {str(number): value for number, value in enumerate(field.value or (), 1)}
    return Form(stack, field.label, fields, lambda v: keep(list(v.values())), given, go=DONE)


def _ratings_form(stack: Stack, field: Field, keep: Callable[[Any], None]) -> Form:
    """A row for each thing that can be rated, blank until it is."""
    assert field.item
    labels = {key: key for key in field.value or ()} | dict(field.item.options)
    rows = [Field(key, "number", labels[key], low=field.low, high=field.high) for key in labels]
    return Form(stack, field.label, partial(with_values, rows), keep, field.value or {}, go=DONE)


def with_values(blank: Sequence[Field], values: Values, strict: str) -> list[Field]:
    """Describes a form whose fields are always the same."""
    return [f if values.get(f.name) is None else replace(f, value=values[f.name]) for f in blank]


def _is_secret(field: Field, known: Mapping[str, Field] | None) -> bool:
    """Who is there is no secret."""
    if known is None or "who" in (field.kind, field.item and field.item.kind):
        return False
    seen, options = known.get(field.name), [*field.options.items()]
    return not seen or seen.value != field.value or [*seen.options.items()] != options


def _turns(field: Field) -> bool:
    """Whether the knob changes it in its row. A text does where names are on offer."""
    return field.kind in _IN_PLACE or (field.kind == "text" and bool(field.options))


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


def _row(field: Field) -> Row:
    shown = _shown(field, field.value)
    return Row(field.label, shown if _turns(field) else shortened(shown, _LONG_VALUE))


def _shown(field: Field, value: Any) -> str:
    if field.kind == "flag":
        return "yes" if value else "no"
    if field.item and field.kind == "ratings":
        rated = (f"{_shown(field.item, key)} {n}" for key, n in (value or {}).items())
        return ", ".join(rated) or "-"
    if field.item:
        return ", ".join(_shown(field.item, entry) for entry in value or ()) or "-"
    return "-" if value in (None, "") else field.options.get(value, str(value))
