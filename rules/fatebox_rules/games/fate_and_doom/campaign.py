"""Making characters, and the refresh."""

from dataclasses import replace

from fatebox_rules import Choice, Flag, ListOf, Number, between_sessions, move, seat_move
from fatebox_rules.games.fate_and_doom.dice import fate_dice
from fatebox_rules.games.fate_and_doom.model import (
    ALIVE,
    DEMONIC,
    HUMAN,
    IMMORTAL,
    MOST_DICE,
    MOST_HP,
    MOST_XP,
    Character,
    Doom,
    DoomTable,
)

SOUL = Choice("soul", "Soul", (HUMAN, DEMONIC, IMMORTAL), default=HUMAN)
ATTRIBUTES = ListOf(
    "attributes", "Attributes", Number("attributes", "Score", 0, 99, default=10), 5, 5,
    default=(10,) * 5,
)  # fmt: skip
XP = Number("xp", "XP", 0, MOST_XP, default=0)
MAX_HP = Number("max_hp", "Most HP", 1, MOST_HP, default=10)


@seat_move(
    SOUL,
    ATTRIBUTES,
    replace(MAX_HP, name="hp", label="HP"),
    Number("doom", "Doom dice", 0, MOST_DICE, default=0),
    XP,
    Flag("npc", "NPC"),
)
def seat(
    play: Doom, who: str, soul: str, attributes: list[int], hp: int, doom: int, xp: int, npc: bool
) -> None:
    """Add a character; the average of the five attributes sets the pool of Fate dice."""
    sheet = Character(who, npc=npc, soul=soul, doom_dice=doom, hp=hp, max_hp=hp, xp=xp)
    sheet.attributes = attributes
    play.seat(sheet)
    refresh(play, sheet)


def refresh(play: Doom, who: Character) -> None:
    who.fate_dice, who.doom_struck = max(0, who.pool - who.doom_dice), False
    has = "is Doomed" if who.doomed else f"has {fate_dice(who.fate_dice)}"
    play.write("fate", f"{who.name} {has}", who)


@move("end-session", "End the session", group="Table", unless=between_sessions)
def end_session(play: Doom) -> None:
    """End the session."""
    for who in awaiting_doom(play.table):
        play.say("doom", f"Doom never struck {who.name}", who, secret=True)
    play.table.order = []
    play.end_session()


def awaiting_doom(table: DoomTable) -> list[Character]:
    """The Doomed on whom the host has yet to use this session's d6."""
    return [p for p in table.players if p.status == ALIVE and p.doomed and not p.doom_struck]


@move("start-session", "Next session", group="Table")
def start_session(play: Doom) -> None:
    """Start the next session: each pool is full again, less its Doom dice."""
    play.table.order = []
    play.start_session()
    for who in play.table.everyone:
        if who.status == ALIVE:
            refresh(play, who)
