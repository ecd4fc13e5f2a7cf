"""Seating players and baddies."""

from typing import Any

from fatebox_rules import (
    MOST_SEATS,
    Choice,
    Flag,
    Number,
    Refused,
    Result,
    Steps,
    Text,
    counted,
    move,
    seat_move,
)
from fatebox_rules.games.five_dice_of_fate import gear
from fatebox_rules.games.five_dice_of_fate.model import (
    BADDIES,
    BOSS,
    KINDS,
    MINI_BOSS,
    MINION,
    MOST_ARMOR,
    MOST_LIFE,
    Character,
    FiveDice,
    FiveDiceTable,
)
from fatebox_rules.games.five_dice_of_fate.traits import LEVEL, TRAIT_CHOICES

STARTING_SALVES = 4
_LIFE = Number("life", "Life", 1, MOST_LIFE)


def _starting_die(play: FiveDice, who: Character | None, label: str) -> Steps[int]:
    """With no `who`, it is for minions."""
    secret = who is None or who.npc
    hint = "Starting value"
    while (face := (yield from play.dice(who, 1, 6, label, hint, secret=secret))[0]) == 1:
        hint = "A 1: roll again"
    return face


def _party(table: FiveDiceTable) -> list[Character]:
    if not table.party:
        raise Refused("Baddies are sized to the party. Seat the players first.")
    return table.party


def take_a_place(play: FiveDice, who: Character) -> Steps[None]:
    """Join any fight, and roll the life and armor that were left to the dice."""
    if (order := play.table.order) and not who.npc:  # just before the host, where the baddies act
        order.insert(order.index(BADDIES) or len(order), who.id)
    unrolled, who.unrolled = who.unrolled, []
    party = _party(play.table) if unrolled and who.kind in (BOSS, MINI_BOSS) else []

    def sized(label: str, dice: int, plus: int) -> Steps[int]:
        return plus + sum((yield from play.dice(who, dice, 6, label, secret=True)))

    if "life" in unrolled:
        dice, plus = (len(party), 0) if who.kind == BOSS else (1, len(party))
        rolling = sized("Life", dice, plus) if party else _starting_die(play, who, "Life")
        who.life = who.starting_life = yield from rolling
    if "armor" in unrolled and party:
        levels = sum(player.level for player in party)
        who.armor = yield from sized("Armor", 1 if who.kind == BOSS else 0, levels)
    elif "armor" in unrolled and not who.npc:
        who.armor = yield from _starting_die(play, who, "Armor")


@seat_move(
    Flag("npc", "NPC"),
    Choice("kind", "Baddie", KINDS),
    _LIFE,
    Number("armor", "Natural armor", 0, MOST_ARMOR),
    LEVEL,
    *TRAIT_CHOICES,
    *gear.CARRIED,
)
def seat(play: FiveDice, who: str, npc: bool, **words: Any) -> Steps[None]:
    """Add a player or a baddie; life and armor that are not given are rolled."""
    sheet = Character(who, npc=npc or bool(words["kind"]), starting_life=words["life"] or 1)
    sheet.unrolled = [number for number in ("life", "armor") if words[number] is None]
    sheet.update({word: value for word, value in words.items() if word not in sheet.unrolled})
    sheet.salves = 0 if sheet.npc else STARTING_SALVES
    play.seat(sheet)
    yield from take_a_place(play, sheet)
    play.write("seat", f"{who}: life {sheet.life}, armor {sheet.armor}", sheet)
    gear.warn_the_host(play, sheet)


@move(
    "minions",
    "Seat minions",
    Text("name", "Name", bare=True, longest=30),
    Number("most", "At most", 1, MOST_SEATS),
    _LIFE,
    group="Seats",
)
def minions(play: FiveDice, name: str, most: int | None, life: int | None) -> Steps[Result]:
    """Seat a group of minions: one die more than there are players, or fewer if the host says."""
    table = play.table
    players = len(_party(table))
    names = table.free_names(f"{name or 'Minion'} ")
    if set(name) & set(",:="):
        raise Refused("A name cannot hold , : or =. Pick another.")
    if not (room := MOST_SEATS - len(table.everyone)):
        raise Refused(f"A table holds {MOST_SEATS} characters. Unseat one first.")
    size = players + sum((yield from play.dice(None, 1, 6, "Minions", f"Plus {players} players")))
    size = min(size, most or size, room)
    life = life or (yield from _starting_die(play, None, "Life"))
    for _ in range(size):
        play.seat(Character(next(names), npc=True, kind=MINION, life=life, starting_life=life))
    return Result(headline=counted(size, "minion"), facts={"count": size})
