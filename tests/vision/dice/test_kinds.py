"""The d4, the percentile die, handfuls, clear dice and mirrors."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from fatebox.render import Camera, Die, Flat, Scene, Style, render
from fatebox_vision.dice import FACES, Doubt, TableMemory
from fatebox_vision.errors import VisionError
from tests.benchmarks import dice_lookalikes
from tests.vision.dice.table import faces_of, picture, reader, thrown

HANDFUL = [Die("d20", "17", -70, 10, 20), Die("d4", "3", 30, -50, 10), Die("d4", "1", 90, 40, 80)]
TENS_AND_UNITS = [Die("percentile", "70", -50, 0, 30), Die("d10", "5", 40, 20, 200)]


def kinds_and_faces(reading):
    return [(die.kind, die.face) for die in reading.dice]


@pytest.mark.parametrize("at_base", [False, True])
def test_a_d4_is_read_at_its_tip_or_along_its_base(at_base):
    dice = thrown("d4", FACES["d4"] * 2, Style(d4_at_base=at_base))
    reading = reader().read(picture(*dice), "d4", 8)
    assert faces_of(reading.dice) == faces_of(dice)
    assert sum(bool(die.doubt) for die in reading.dice) <= 2


@pytest.mark.parametrize("turn", [0, 1, 3])
def test_a_percentile_die_thrown_for_a_d10_counts_its_tens(turn):
    dice = thrown("percentile", FACES["percentile"], Style(tens_turn=turn, small_zero=turn == 1))
    reading = reader().read(picture(*dice), "d10", 10)
    tens = [int(die.face) // 10 or 10 for die in sorted(dice, key=lambda die: die.x)]
    assert faces_of(reading.dice) == sorted(map(str, tens))
    assert {die.kind for die in reading.dice} == {"d10"}


def test_a_percentile_die_is_itself_when_both_are_expected_or_neither():
    frame, both = picture(*TENS_AND_UNITS), [("percentile", "70"), ("d10", "5")]
    assert kinds_and_faces(reader().read_mixed(frame, {"d10": 1, "percentile": 1})) == both
    assert kinds_and_faces(reader().survey(frame)) == both
    assert kinds_and_faces(reader().read(frame, "d10", 2)) == [("d10", "7"), ("d10", "5")]


def test_a_ten_is_told_from_a_percentile_ten_by_the_faces_round_it():
    dice = [Die("d10", "10", -50, 0, 30, Style(seed=4)), Die("percentile", "10", 40, 20, 200)]
    assert [die.face for die in reader().read(picture(*dice), "d10", 2).dice] == ["10", "1"]


def test_several_kinds_make_one_throw():
    frame = picture(*HANDFUL, Die("d6", "2", 0, 60))
    reading = reader().read_mixed(frame, {"d20": 1, "d4": 2})
    assert reading.sure
    assert kinds_and_faces(reading) == [("d20", "17"), ("d4", "3"), ("d4", "1")]
    assert reader().read_mixed(frame, {"d20": 2, "d4": 2}).why == "1 d20, not 2"


@pytest.mark.parametrize("counts", [{}, {"d6": 20, "d8": 11}, {"d6": 0}])
def test_a_handful_has_limits(counts):
    with pytest.raises(VisionError, match="1 to 30 dice"):
        reader().read_mixed(picture(), counts)


def test_pips_that_show_through_a_clear_die_are_not_counted():
    red = Style((20, 15, 110), (245, 245, 245), worn=0, depth=0, pip_spread=0.58, pip_size=0.25)
    dice = thrown("d6", FACES["d6"], replace(red, ghost=0.75))
    reading = reader().read(picture(*dice), "d6", 6)
    assert reading.sure
    assert faces_of(reading.dice) == faces_of(dice)


def test_a_mirrored_picture_is_noticed_read_and_in_time_trusted():
    dice, table = thrown("d12", ["2", "4", "5", "7"], Style()), TableMemory()
    frame = cv2.flip(picture(*dice), 1)
    reading = reader().read(frame, "d12", 4)
    assert (reading.why, faces_of(reading.dice)) == (Doubt.MIRRORED, faces_of(dice))
    reader().learn(table, frame, reading.dice, confirmed=True)
    assert reader().read(frame, "d12", 4, table=table).sure


# All but the last: a 6 or 9 with no dot or line is still a limit, which docs/dice.md states.
@pytest.mark.parametrize("case", dice_lookalikes.CASES[:-1])
def test_a_mark_that_is_like_another_is_read_right_or_asked_about(case):
    marks = dice_lookalikes.marks(case, 8)
    assert not marks[False, True]
    assert marks[True, True] >= 4


def test_a_lone_bar_is_asked_about_unless_its_kind_is_known():
    frame = picture(Die("d6", "1", style=Style(pips=False, seed=0)))
    assert reader().survey(frame).why == Doubt.KIND
    assert reader().read(frame, "d6").sure


def test_the_squares_of_a_battle_mat_are_not_surely_blank_dice():
    mat = np.full((800, 1200, 3), 205, np.uint8)
    for line in range(0, 1200, 76):
        mat[line : line + 3] = mat[:, line : line + 3] = 90
    dice = [Die("fudge", "0", -40, 10, 20, Style((160, 60, 40))), Die("d20", "7", 35, -15)]
    scene = Scene(dice, [Flat(mat, spin=12, width=300)], camera=Camera((680, 560)))
    reading = reader().survey(render(scene))
    sure = [(die.kind, die.face) for die in reading.dice if not die.doubt]
    assert sure == [("fudge", "0"), ("d20", "7")]


@pytest.mark.parametrize("face", ["3", "4", "5", "6"])
def test_pips_are_read_through_heavy_speckling(face):
    style = Style((170, 34, 228), (184, 202, 214), (68, 14, 91), "speckled", gloss=0.2, depth=0.2)
    style = replace(style, pip_size=0.16, pip_spread=0.54, seed=115444042)
    reading = reader().read(picture(*thrown("d6", [face] * 3, style)), "d6", 3)
    assert (reading.why, faces_of(reading.dice)) == ("", [face] * 3)
