from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from fatebox_rules import Answer, Call, replay

FUDGE = 4 @ icepool.Die([-1, 0, 1])


def agrees(odds, shifts):
    return (odds.success, odds.others) == (
        shifts.probability(">", 0),
        {"tie": shifts.probability(0), "style": shifts.probability(">=", 3)},
    )


@pytest.mark.parametrize("move", ["overcome", "advantage", "attack", "defend"])
def test_against_a_number_with_icepool(table, move):
    for against in range(-1, 13):
        odds = table.odds(f"{move} Ann skill=will against={against} stunt helpers=Bob bonus=1")
        if (move, against) != ("attack", 0):  # with no number, the nearest foe defends
            assert agrees(odds, FUDGE + 5 - against)


def test_against_a_roll_with_icepool(table):
    for bonus in range(-12, 10):
        assert agrees(table.odds(f"attack Ann bonus={bonus}"), FUDGE + 4 + bonus - (FUDGE + 1))


def test_a_contest_with_icepool(table):
    table("start-contest")
    assert agrees(table.odds("exchange"), FUDGE + 4 - icepool.highest(FUDGE + 3, FUDGE + 3))


def test_every_throw_played_out(table):
    view = table.referee.view
    call = Call("overcome", {"who": "Ann", "skill": "will", "against": 2})
    played = Counter(
        replay(view.game, view.table, call, [Answer("dice", "Ann", list(faces))]).result.outcome
        for faces in product("123456", repeat=4)
    )
    odds = table.odds("overcome Ann skill=will against=2")
    assert odds.success == Fraction(played["success"] + played["success-with-style"], 6**4)
    assert odds.others["tie"] == Fraction(played["tie"], 6**4)
