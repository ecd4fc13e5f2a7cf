"""A move's parameters as a form."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from fatebox.panel.form import DONE, GO, Form, with_values
from fatebox.panel.mode import Stack
from fatebox.referee.forms import Values, fields_of
from fatebox.referee.sight import sight
from fatebox_rules import Dice, Field, Move, Refused
from fatebox_rules.moves import WHY
from fatebox_rules.notation.building import EXPLODE, with_key
from fatebox_rules.viewers import TABLE

_KINDS = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "dF")
_MOST_OF_A_KIND = 20
_KEEPING = {"kh1": "the highest", "kl1": "the lowest"}


def open_move(
    stack: Stack, move: Move, given: Values, first: Sequence[str] = (), go: tuple[int, str] = GO
) -> None:
    """Show a move's form, or make it at once where there is nothing to fill in."""
    referee = stack.box.referee

    def fields(values: Values, strict: str) -> list[Field]:
        return _for_a_knob(fields_of(move, referee.playing.table.on_stage(), values, strict))

    def known(values: Values, strict: str) -> list[Field]:
        return fields_of(move, sight(referee.playing, TABLE).table, values, strict)

    def submit(values: Values) -> None:
        referee.move(move.name, values)
        stack.clear()

    start = _for_a_knob(move.form(referee.playing.table.on_stage(), given))
    if not start:
        submit({})
        return
    table = referee.playing.table
    stand_in = next(table.free_names("Player ", len(table.seats) + 1))
    names = [field for field in start if field.kind == "name"]
    who = next((field.value for field in start if field.name == "who"), None)
    title = f"{who}: {move.label}" if who and first else move.label
    given = {f.name: f.value for f in start if given.get(f.name) is not None}  # as it fits now
    given |= {field.name: stand_in for field in names}
    editors = {param.name: _dice_form for param in move.params if isinstance(param, Dice)}
    form = Form(
        stack, title, fields, submit, given, first=first, go=go, editors=editors, known=known
    )
    stack.push(form)
    if start[0] in names:
        form.spell(replace(start[0], value=""))


def _for_a_knob(fields: Sequence[Field]) -> list[Field]:
    """Nobody spells out what a roll is for, though a scenario's check comes with it."""
    return [field for field in fields if field.name != WHY.name or field.value]


def _dice_form(stack: Stack, field: Field, keep: Callable[[Any], None]) -> Form:
    """Dice notation without spelling it: how many of each kind, and what to do with them."""
    blank = [
        *(Field(kind, "number", kind, 0, high=_MOST_OF_A_KIND) for kind in _KINDS),
        Field("plus", "number", "Plus", 0, low=-99, high=99),
        Field("keep", "choice", "Keep only", options=_KEEPING),
        Field("explode", "flag", "Exploding", False),
    ]
    fields = partial(with_values, blank)
    return Form(stack, field.label, fields, lambda values: keep(_notation(values)), {}, go=DONE)


def _notation(values: Values) -> str:
    """The largest dice come first. Keeping goes to the kind that there are most of."""
    if not (counts := {kind: values[kind] for kind in reversed(_KINDS) if values.get(kind)}):
        raise Refused("There are no dice yet. Turn a kind up to 1 or more.")
    dice = str(values.get("plus") or 0)
    for kind, number in counts.items():
        dice = with_key(dice, f"{number}{kind}")
        if values.get("explode"):
            dice = with_key(dice, EXPLODE)
        if values.get("keep") and kind == max(counts, key=counts.__getitem__):
            dice = with_key(dice, values["keep"])
    return dice
