"""Lantern: roll a d6 against the dark, and burn oil to add 2 afterwards."""

from dataclasses import dataclass
from fractions import Fraction

from fatebox_rules import (
    Call,
    Game,
    Gauge,
    NewName,
    Number,
    Odds,
    Result,
    Sheet,
    Shortcut,
    Table,
    Who,
    absent,
    move,
    topics,
)

FULL = 3


@dataclass(eq=False)
class Walker(Sheet):
    oil: int = FULL


def verdict(total, dark):
    return Result("success" if total >= dark else "failure", detail=f"{total} vs {dark}")


def venture_odds(table, who, dark):
    wins = sum(verdict(face, dark).outcome == "success" for face in range(1, 7))
    return Odds(Fraction(wins, 6))


@move("seat", "Seat a walker", NewName("who", "Name"), group="Seats")
def seat(play, who):
    """Add a walker with a full lantern."""
    play.seat(Walker(who))


@move(
    "venture",
    "Venture",
    Who(unless=absent),
    Number("dark", "Dark", 2, 8, default=4),
    odds=venture_odds,
)
def venture(play, who, dark):
    """Roll against the dark."""
    (total,) = yield from play.dice(who, 1, 6, "Venture", f"{dark} or more")
    play.provisional = verdict(total, dark)
    if who.oil and total < dark and (yield from play.offer(who, "Oil", {"burn": "Burn 1 for +2"})):
        who.oil -= 1
        total += 2
        play.say("oil", f"{who.name} burns 1 oil", who)
    return verdict(total, dark)


@move("rest", "Rest", Who(unless=absent))
def rest(play, who):
    """Refill the lantern."""
    who.oil = FULL
    play.say("oil", f"{who.name} refills", who)


class Lantern(Game):
    id = "lantern"
    title = "Lantern"
    table_type = Table
    sheet_type = Walker
    own_moves = (venture, rest, seat)
    correctable = (Number("oil", "Oil", 0, FULL),)
    buttons = (
        Shortcut("Dusk", "venture"),
        Shortcut("Night", "venture", ask=("dark",)),
        Shortcut("Rest", "rest"),
    )
    sample_seats = (Call("seat", {"who": "Ann"}), Call("seat", {"who": "Bob"}))
    topics = topics("Rules", {"Oil": "Burn 1 after a failed roll to add 2. A rest refills it."})

    def gauges(self, table, sheet):
        return (Gauge("Oil", sheet.oil, FULL),)


GAME = Lantern()
