"""CPU time for the exact odds of dice notation, beside icepool on the same question."""

from contextlib import suppress

from icepool import d4, d6, d10, d20, d100

from fatebox_rules import Refused, chance_of_at_least, parse_dice
from fatebox_rules.notation.terms import MOST_EXPLOSIONS
from tests.benchmarks.odds_fate import timed

CASES = {
    ("2d20kh1+2d4", 20): lambda: d20.pool(2).highest(1).sum() + 2 @ d4,
    ("10d6!", 42): lambda: 10 @ d6.explode(depth=MOST_EXPLOSIONS),
    ("20d10kh10", 80): lambda: d10.pool(20).highest(10).sum(),
    ("30d100", 1500): lambda: 30 @ d100,
}
TOO_LARGE = ("100d6!", "100d6!kh50", "100d1000kl2", "100d100kh50")


def refuse(dice):
    with suppress(Refused):
        chance_of_at_least(parse_dice(dice), 400)
        raise AssertionError(f"{dice} has odds")


def main():
    print(f"{'first call, ms':28}{'Fatebox':>9}{'icepool':>9}")
    for (dice, least), baseline in CASES.items():
        ours, our_ms = timed(lambda d=dice, n=least: chance_of_at_least(parse_dice(d), n))
        theirs, their_ms = timed(lambda die=baseline, n=least: die().probability(">=", n))
        assert ours == theirs, dice
        print(f"{f'{dice} against={least}':28}{our_ms:9.1f}{their_ms:9.1f}")
    slowest = max(timed(lambda dice=dice: refuse(dice))[1] for dice in TOO_LARGE)
    print(f"{'slowest refusal':28}{slowest:9.1f}")


if __name__ == "__main__":
    main()
