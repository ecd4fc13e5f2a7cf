"""Exact odds against every throw played for real, and against icepool."""

from itertools import product

import pytest
from icepool import d6

from tests.rules.every_throw import share_of_throws


def icepool_roll(dice, modifier=0):
    """A critical outranks every total, and a fumble none."""

    def worth(faces):
        return sum(faces) + modifier + 1000 * ((faces.count(6) > 1) - (set(faces) == {1}))

    return d6.pool(dice).expand().map(worth, star=False)


@pytest.mark.parametrize("dice", range(1, 6))
def test_a_check_agrees_with_icepool(duo, dice):
    for difficulty in (0, 4, 8, 13, 21, 40):
        odds = duo.odds(f"check Ann dice={dice} difficulty={difficulty} modifier=-1")
        assert odds.success == icepool_roll(dice, -1).probability(">=", difficulty)


def test_an_attack_agrees_with_icepool(duo):
    for dice, defence in product((1, 2, 5), repeat=2):
        odds = duo.odds(f"attack Ann target=Bob dice={dice} modifier=1 defence-dice={defence}")
        assert odds.success == (icepool_roll(dice, 1) >= icepool_roll(defence)).probability(True)


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("", "check Ann difficulty=8"),
        ("set Ann conditions=pained,flying", "check Ann dice=3 difficulty=11"),
        ("option criticals-decide=no", "check Ann difficulty=13"),
        ("condition Ann poisoned", "recover Ann poisoned difficulty=6"),
        ("set Ann conditions=primed; set Bob withdrawn", "attack Ann target=Bob modifier=-4"),
        ("condition Bob downed", "attack Ann target=Bob"),
    ],
)
def test_odds_agree_with_playing_every_throw(duo, before, line):
    assert duo(before).odds(line).success == share_of_throws(duo, line)


def test_the_defender_is_shown_their_own_odds(duo):
    assert duo("attack Ann target=Bob; dice 5 3; skip")["asking.odds"] == "5/18"
