"""Seating characters and starting sessions."""

from dataclasses import replace
from typing import Any

from fatebox_rules import Flag, ListOf, Number, Steps, move, seat_move
from fatebox_rules.games.scrolls_of_fate import rounds, spirit
from fatebox_rules.games.scrolls_of_fate.model import MOST_HP, SPIRIT_DICE, Character, Scrolls
from fatebox_rules.games.scrolls_of_fate.things import ARM_NUMBERS

NUMBERS = (
    Number("initiative", "Initiative", 0, 50),
    Number("guard", "Guard", 0, 99),
    Number("ward", "Ward", 0, 99),
    Number("pd", "Physical damage", -99, 99),
    Number("md", "Magic damage", -99, 99),
    *ARM_NUMBERS,
    Number("accuracy", "Accuracy", -50, 50),
    Number("evasion", "Evasion", -50, 50),
    Number("actions", "Actions a turn", 1, 5),
)
SPIRIT = ListOf(
    "spirit", "Spirit dice", Number("spirit", "Die", 1, 6), 0, 2 * SPIRIT_DICE, repeats=True
)
_BLANK = Character("")


@seat_move(
    Flag("npc", "NPC"),
    Number("hp", "HP", 1, MOST_HP, default=_BLANK.hp),
    *(replace(number, default=getattr(_BLANK, number.name)) for number in NUMBERS),
    SPIRIT,
)
def seat(play: Scrolls, who: str, hp: int, **numbers: Any) -> Steps[None]:
    """Add a player, who rolls four spirit dice, or an NPC, who has none."""
    sheet = Character(who, hp=hp, max_hp=hp)
    sheet.update(numbers)
    sheet.spirit.sort()
    play.seat(sheet)
    if play.table.round:
        play.table.waiting.append(sheet.id)
    if not sheet.npc:
        sheet.exhausted = max(0, SPIRIT_DICE - len(sheet.spirit))
        yield from spirit.refresh(play, sheet)


@move("start-session", "Next session", group="Table")
def start_session(play: Scrolls) -> Steps[None]:
    """Start the next session: every player rolls four new spirit dice."""
    rounds.stand_down(play.table)
    play.start_session()
    for who in play.table.seats:
        spirit.renew(who)
    yield from spirit.refresh_all(play)
