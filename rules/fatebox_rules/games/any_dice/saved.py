"""The words of a throw, and the saved rolls that hold them: a character's, and the buttons."""

from dataclasses import replace
from typing import Any

from fatebox_rules import (
    NONE,
    THROW_EDGES,
    THROW_TARGETS,
    Args,
    Choice,
    Dice,
    Field,
    Flag,
    Kind,
    Number,
    Param,
    Play,
    Refused,
    Sheet,
    Shortcut,
    Text,
    Thing,
    Throw,
    Using,
    find,
    fold,
    move,
)
from fatebox_rules.games.any_dice.model import DiceTable, usual_buttons
from fatebox_rules.games.any_dice.systems.bands import Bands
from fatebox_rules.games.any_dice.systems.system import System
from fatebox_rules.games.any_dice.systems.twelve import SYSTEMS

SYSTEM = Choice("system", "System", {id: system.title for id, system in SYSTEMS.items()})
BANDS = Bands("bands", "Bands of results")
_PLACES = ("left", "middle", "right")
_LONGEST_LABEL = 8
_HELD = (
    Shortcut("Saved…", "throw", ask=("using", "plus")),
    Shortcut("Dice…", "throw", ask=("dice", "plus", "against")),
    Shortcut("Buttons…", "button", ask=("place", "dice")),
)


def saved_rolls(table: DiceTable, who: Sheet | None) -> dict[str, Thing]:
    """A character's own come first, and stand in for the table's of the same name."""
    own = {roll.name: roll for roll in ROLL.held(table, who)} if who else {}
    return own | {roll.name: roll for roll in table.buttons if not find(roll.name, own)}


def said(table: DiceTable, args: Args, word: str) -> Any:
    """What the arguments give for a word, or else the saved roll that they name."""
    saved = saved_rolls(table, thrower(args)).get(args.get("using") or "")
    return args.get(word) or (saved and saved[word])


def system_of(table: DiceTable, args: Args) -> System:
    return SYSTEMS[said(table, args, "system") or table.options["system"]]


def thrower(args: Args) -> Sheet | None:
    return who if isinstance(who := args.get("who"), Sheet) else None


_OF_SOME_SYSTEMS = (
    Flag("attack", "An attack"),
    Dice("damage", "Damage"),
    Number("crit", "Critical from", 2, 20),
    Number("bonus", "Bonus dice", 0, 9, remembered=False),
    Number("penalty", "Penalty dice", 0, 9, remembered=False),
    Number("hunger", "Hunger dice", 0, 10, remembered=False),
    Flag("extra", "No wild die"),
    Flag("resist", "Resistance"),
)
# A character's rolls outlast a campaign and its system, so they take every word.
WORDS = (*THROW_TARGETS, *THROW_EDGES, SYSTEM, *_OF_SOME_SYSTEMS, BANDS)


def where_taken(word: Param) -> Param:
    """For a throw, which has only the words of its system."""
    if word not in _OF_SOME_SYSTEMS:
        return word
    return replace(word, when=lambda table, args: word.name in system_of(table, args).words)


class _Rolls(Kind):
    def values(self, args: Args) -> dict[str, Any]:
        return {word: value for word, value in super().values(args).items() if value is not False}

    def describe(self, who: Any, thing: Thing) -> str:
        given = (word for word in WORDS if thing[word.name] is not None)
        told = (
            word.name if isinstance(word, Flag) else f"{word.label.lower()} {thing[word.name]}"
            for word in given
        )
        return ", ".join([thing["dice"], *told])


ROLL = _Rolls(
    "roll", "Saved roll", (Dice("dice", "Dice", default="d20", whole=True), *WORDS), own=True
)


class SavedRoll(Using):
    def read(self, raw: Any, table: Any, args: Args) -> str:
        found = find(str(raw), saved_rolls(table, thrower(args)))
        return found or super().read(raw, table, {"who": thrower(args)})

    def describe(self, table: Any, args: Args) -> Field:
        unused = usual_buttons() if SYSTEMS[table.options.get("system", NONE)].buttons else []
        rolls = saved_rolls(table, thrower(args))
        options = {name: name for name, roll in rolls.items() if roll not in unused}
        return replace(super().describe(table, {"who": thrower(args)}), options=options)

    def meaning(self, raw: Any, value: Any, table: Any, args: Args) -> Any:
        return self.describe(table, args).ids.get(value, value)


def shortcuts(table: DiceTable) -> tuple[Shortcut, Shortcut, Shortcut]:
    """They are the system's, until the table gives one a roll of its own."""
    buttons = [Shortcut(roll.name, "throw", {"using": roll.name}) for roll in table.buttons]
    for place, own in enumerate(SYSTEMS[table.options.get("system", NONE)].buttons):
        if table.buttons[place] == usual_buttons()[place]:
            buttons[place] = own
    left, middle, right = (
        replace(button, hold=held, aim="target")
        for button, held in zip(buttons, _HELD, strict=True)
    )
    return left, middle, right


def _dice_now(table: DiceTable, args: Args) -> Any:
    return table.buttons[_PLACES.index(args["place"])]["dice"]


@move(
    "button",
    "Set a button",
    Choice("place", "Button", _PLACES, required=True, bare=True, resets=("dice",)),
    Dice("dice", "Dice", default=_dice_now, bare=True, remembered=False, whole=True),
    Text("name", "Label", longest=_LONGEST_LABEL),
    *(replace(target, remembered=False) for target in THROW_TARGETS),
    anytime=True,
)
def set_button(play: Play[DiceTable], place: str, name: str, **roll: Any) -> None:
    """Give one of the three buttons a roll of the table's own."""
    Throw.of(**roll)
    buttons, at = play.table.buttons, _PLACES.index(place)
    if not name:
        name = roll["dice"] if len(roll["dice"]) <= _LONGEST_LABEL else place.capitalize()
    if fold(name) in (NONE, *(fold(other.name) for other in buttons if other is not buttons[at])):
        raise Refused(f"Another button is called {name}. Give this one a label of its own.")
    buttons[at] = Thing(name, ROLL.id, {k: v for k, v in roll.items() if v is not None})
    play.say("option", f"The {place} button is {name}: {ROLL.describe(None, buttons[at])}")
