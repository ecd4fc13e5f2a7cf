"""The dice of a roll, and Fate dice spent on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from fatebox_rules import (
    NONE,
    Args,
    Notation,
    Number,
    Ratings,
    Refused,
    Steps,
    Who,
    counted,
    parse_dice,
)
from fatebox_rules.games.fate_and_doom.model import (
    DEMONIC,
    HUMAN,
    MOST_DICE,
    Character,
    Doom,
    DoomTable,
    cannot_act,
)

fate_dice = partial(counted, one="Fate die", many="Fate dice")
doom_dice = partial(counted, one="Doom die", many="Doom dice")


def notation(dice: str) -> Notation:
    return Notation() if dice == NONE else parse_dice(dice)


def _cannot_bestow(table: DoomTable, who: Character) -> str | None:
    if who.soul == HUMAN:
        return f"{who.name} is human, and cannot bestow fate. Drop their dice."
    return cannot_act(table, who)


_GIVER = Who(unless=_cannot_bestow)
FATE_PARAMS = (
    Number("luck", "Luck dice", 0, MOST_DICE, default=0, remembered=False),
    Ratings("bless", "Blessed by", _GIVER, 1, MOST_DICE, remembered=False, own=False),
    Ratings("curse", "Cursed by", _GIVER, 1, MOST_DICE, remembered=False, own=False),
)


@dataclass(frozen=True)
class Sway:
    """Dice that move a number, for (1) or against (-1) whoever the roll is about."""

    label: str
    who: Character
    count: int
    sign: int
    sides: int
    fixed: int = 0  # what each die counts for where it is not rolled


def lucky(who: Character, count: int, sign: int = 1, *, rolled: bool = True) -> list[Sway]:
    if count and who.soul == DEMONIC:
        raise Refused(f"{who.name} is demonic, and cannot invoke luck. Drop the luck.")
    return [_sway("Luck", who, count, sign, rolled)] if count else []


def declared(
    on: Character, args: Args, theirs: Sequence[Sway] = (), rolled: bool = True
) -> list[Sway]:
    """All that FATE_PARAMS gave a roll, in the order of throwing. `theirs` is a target's luck."""
    if on in (*args["bless"], *args["curse"]):
        raise Refused(f"{on.name} can bestow fate only on others. Drop their dice.")
    return [
        *lucky(on, args["luck"], rolled=rolled),
        *theirs,
        *(_sway("Blessing", giver, count, 1, rolled) for giver, count in args["bless"].items()),
        *(_sway("Curse", giver, count, -1, rolled) for giver, count in args["curse"].items()),
    ]


def _sway(label: str, who: Character, count: int, sign: int, rolled: bool) -> Sway:
    """On a Skill Check, Fate dice are not rolled, and each counts for half its sides."""
    return Sway(label, who, count, sign, who.sides, 0 if rolled else who.sides // 2)


def spend(play: Doom, sways: Sequence[Sway]) -> None:
    """All Fate dice are declared, and paid, before any is rolled."""
    if sum(sway.count for sway in sways) > MOST_DICE:
        raise Refused(f"One roll takes at most {MOST_DICE} Fate dice. Spend fewer.")
    for who in dict.fromkeys(sway.who for sway in sways):
        count = sum(sway.count for sway in sways if sway.who is who)
        if count > who.fate_dice:
            raise Refused(f"{who.name} has {fate_dice(who.fate_dice)}, not {count}. Spend fewer.")
        who.fate_dice -= count
        play.say(
            "fate", f"{who.name} spends {fate_dice(count)}", who, net={who.name: {"fate": -count}}
        )


def roll(play: Doom, sways: Sequence[Sway], what: str, way: int = 1) -> Steps[int]:
    """The change to `what`. With `way` -1, what is good for the character lowers it."""
    change = 0
    for sway in sways:
        sign = sway.sign * way
        if not (amount := sway.count * sway.fixed):
            hint = f"{'Raises' if sign > 0 else 'Lowers'} the {what}"
            amount = sum((yield from play.dice(sway.who, sway.count, sway.sides, sway.label, hint)))
        play.say("step", f"{sway.label}: {what} {sign * amount:+}", sway.who)
        change += sign * amount
    return change
