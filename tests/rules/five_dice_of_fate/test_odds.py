"""Exact odds against every throw played for real, and against icepool."""

from fractions import Fraction
from itertools import product

import pytest
from icepool import d6

from tests.rules.every_throw import share_of_throws


def icepool_successes(dice, free=0):
    def count(faces):
        flubs = max(0, sum(f == 1 for f in faces) - sum(f == 6 for f in faces))
        return max(0, sum(f > 3 for f in faces) + free - flubs)

    return d6.pool(dice).expand().map(count, star=False)


@pytest.mark.parametrize(("dice", "free"), list(product(range(1, 6), (0, 3))))
def test_a_roll_agrees_with_icepool(party, dice, free):
    odds = party(f"set Ann free-successes={free}").odds(f"roll Ann dice={dice}")
    successes = icepool_successes(dice, free)
    assert odds.success == successes.probability(">=", 1)
    assert odds.others["three-or-more"] == successes.probability(">=", 3)
    assert odds.others["legendary"] == Fraction(1, 6**dice)


def test_damage_agrees_with_icepool(party):
    odds = party("set Orc armor=20 life=9").odds("damage Ann target=Orc weapon=heavy extra=5")
    assert odds.success == (8 @ d6).probability(">", 20)
    assert odds.others["falls"] == (8 @ d6).probability(">=", 29)


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("", "roll Ann dice=3"),
        ("", "roll Ann helpers=Bob,Cy"),
        ("roll Ann dice=2; dice 1 4", "assist Bob"),
        ("equip Bob worn=medium", "damage Ann target=Bob weapon=light"),
        ("hurt Ann 9", "death-roll Ann"),
        ("", "rebuttal"),
    ],
)
def test_odds_agree_with_playing_every_throw(party, before, line):
    assert party(before).odds(line).success == share_of_throws(party, line)


def test_a_helper_is_shown_the_odds_as_they_now_stand(party):
    party("roll Ann dice=2 helpers=Bob; dice 2 3")
    assert party["asking.odds"] == "1/2"
