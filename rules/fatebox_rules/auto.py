"""`auto`, which every game has: whose dice and cards the box throws, outside the rules."""

from dataclasses import replace
from typing import Any

from fatebox_rules.moves import move
from fatebox_rules.params import EVERYONE, Args, Choice, Field, Who
from fatebox_rules.play import Play
from fatebox_rules.table import Sheet, Table
from fatebox_rules.words import fold

NPCS, ALL, OFF = "npcs", "all", "off"
WHAT = {ALL: "Dice and cards", "dice": "Dice", "cards": "Cards", OFF: "Nothing"}
_DOES = {ALL: "rolls and draws", "dice": "rolls", "cards": "draws", OFF: "no longer rolls or draws"}
_GROUPS = {NPCS: "all NPCs", EVERYONE: "everyone"}


class _Whom(Who):
    """A character, or one of the groups."""

    def read(self, raw: Any, table: Table[Any], args: Args) -> str:
        return fold(str(raw)) if fold(str(raw)) in _GROUPS else super().read(raw, table, args)

    def describe(self, table: Table[Any], args: Args) -> Field:
        field = super().describe(table, args)
        return replace(field, options={**field.options, NPCS: "All NPCs", EVERYONE: "Everyone"})

    def bind(self, value: Any, table: Table[Any]) -> Any:
        return value if value == NPCS else super().bind(value, table)


def setting(table: Table[Any], who: Sheet | None, *, npc: bool = False) -> str:
    """What the box throws for them: by their own setting, else the NPCs', else everyone's."""
    keys = (who.id if who else "", NPCS if (who.npc if who else npc) else "", EVERYONE)
    return next((table.auto[key] for key in keys if key in table.auto), OFF)


def covers(what: str, kind: str) -> bool:
    """Whether a setting has the box answer a question of this kind."""
    return kind in ("dice", "card") and (what == ALL or what.startswith(kind))


@move(
    "auto",
    "The box rolls",
    _Whom(label="For"),
    Choice("what", "What", WHAT, default=ALL, bare=True),
    group="Table",
    anytime=True,
    own=True,
)
def auto(play: Play[Any], who: Sheet | str, what: str) -> None:
    """Have the box roll the dice or draw the cards of one seat, of all NPCs, or of everyone."""
    table, text = play.table, f"The box {_DOES[what]} for "
    if isinstance(who, Sheet):
        table.auto[who.id] = what
        play.write("auto", text + who.name, who)
        return
    among = {NPCS, *(sheet.id for sheet in table.seats if sheet.npc or who == EVERYONE)}
    table.auto = {key: old for key, old in table.auto.items() if key not in among} | {who: what}
    play.say("auto", text + _GROUPS[who])
