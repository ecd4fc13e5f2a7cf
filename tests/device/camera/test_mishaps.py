"""Handfuls that nobody counted, of which a die is knocked, stacked or thrown out."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from fatebox.render import BUILT, Die, Style, render
from fatebox.sim.tray_moves import Fall
from fatebox.voice.lines import of_change
from fatebox_vision.dice import Die as Seen
from fatebox_vision.tray import SearchArea, Still
from fatebox_vision.tray.flight import Flight
from fatebox_vision.tray.heights import _is_raised, _Size
from fatebox_vision.tray.mat import Mat
from fatebox_vision.tray.moving import Moving
from tests.benchmarks.tray_evenings import ASKED, UNNOTICED, WRONG
from tests.benchmarks.tray_handfuls import AMONG, BETWEEN, CLEAN, THROWS, Evening

OLD = Die("d6", "6", 20, 0, 10)
FOUR, FIVE = Die("d6", "4", -90, -30, 30), Die("d6", "5", 70, 40, 50)


@pytest.fixture
def table(sit):
    return sit("game any-dice")


def fall(table, *arguments, **options):
    table.tray.throw([], keep=True, mishap=lambda *_: Fall(*arguments, **options))
    table.settle()


def total(table):
    return None if table.question else table.box.state.view.result.facts["total"]


@pytest.mark.parametrize("face", ["6", "2"])
def test_a_knocked_die_is_not_counted_again(table, face):
    fall(table, [OLD])
    striker = replace(FIVE, kind="d8")
    fall(table, [FOUR, striker], 25 + 16j, (OLD, replace(OLD, face=face, x=0, y=-50)))
    assert total(table) == 9
    assert of_change(table.box.state.view).words.endswith("Total 9. 2 dice.")


def test_it_asks_where_either_of_two_dice_may_be_the_knocked_one(table):
    fall(table, [OLD])
    striker = Die("d6", "6", 35, -25)
    fall(table, [FOUR, striker], 25 + 16j, (OLD, replace(OLD, face="2", x=8, y=-30)))
    assert table.proposal.why == "Nudged or thrown?"


def test_a_die_that_left_is_asked_about_and_can_be_thrown_in_again(table):
    fall(table, [FOUR, replace(FIVE, y=-170)], 60 + 0j)
    assert (table.proposal.values, table.proposal.why) == (("4",), "A die left or is hidden")
    fall(table, [FIVE])
    assert (table.proposal.values, table.proposal.why) == (("4", "5"), "All one throw?")
    table.accept()
    assert total(table) == 9


def test_with_a_count_a_die_that_left_is_just_thrown_again(table):
    table.type("throw 2d6")
    fall(table, [FOUR, replace(FIVE, y=-170)], 60 + 0j)
    fall(table, [FIVE])
    assert total(table) == 9


def test_a_die_half_in_view_is_asked_about(table):
    fall(table, [FOUR, replace(FIVE, y=111, spin=0)])
    assert table.proposal.why


def test_a_die_square_on_another_stays_in_doubt(table):
    fall(table, [FOUR, FIVE, replace(FIVE, face="1", lift=16)])
    table.tray.wave()
    table.settle()
    assert table.proposal.why == "Stacked"


def test_an_evening_with_one_of_everything_has_no_sure_mistake(tmp_path):
    evening = Evening(tmp_path, 1)
    outcomes = [evening.throw(CLEAN), evening.throw(AMONG)]
    for how, what in zip(list(THROWS)[2:], BETWEEN, strict=True):
        outcomes += [evening.throw(CLEAN), evening.throw(how), evening.between(what)]
    evening.table.close()
    tally = Counter((how, outcome) for how, outcome, _ in outcomes)
    assert {how for how, _ in tally} >= set(THROWS)
    assert not [each for each in outcomes if each[1] in (WRONG, UNNOTICED)]
    assert tally[CLEAN, ASKED] + tally[AMONG, ASKED] == 0


BLACK_MAT = replace(
    BUILT, tray=replace(BUILT.tray, mat=(30, 29, 30)), light=replace(BUILT.light, hardness=0)
)
DIM = Style((38, 41, 36), (24, 175, 180), (109, 111, 107), "speckled")
BLACK = Style((43, 39, 38), (226, 224, 229), (24, 22, 21), "speckled")


def test_a_dim_die_that_is_knocked_on_a_black_mat_is_not_counted_again(sit):
    table, old = sit("game any-dice", scene=BLACK_MAT), Die("d4", "2", -7, -3, 260, DIM)
    fall(table, [old])
    if table.question:
        table.type("cancel")
    fall(table, [FOUR, FIVE], -6 + 5j, (old, replace(old, x=-30, y=-23, spin=209)))
    assert table.proposal.why == "Nudged or thrown?" if table.question else total(table) == 9


def test_a_die_that_leaves_is_missed_among_dice_too_dark_to_count_in_the_air(sit):
    table = sit("game any-dice", scene=BLACK_MAT)
    dark = [Die("d8", "1", 116, 42, 329, BLACK), Die("d8", "5", 140, 20, 135, BLACK)]
    fall(table, [*dark, Die("d4", "4", -181, -160, style=DIM)], -10 + 10j)
    assert table.proposal.why == "A die left or is hidden"


@pytest.mark.parametrize(("apart", "dice"), [(20, 1), (45, 2)])
def test_a_dark_patch_just_beside_a_die_in_the_air_is_its_shadow(apart, dice):
    mat = np.full((160, 240, 3), (40, 40, 140), np.uint8)
    frame = mat.copy()
    frame[40:54, 100:114] = 200
    frame[40 + apart : 52 + apart, 101:113] //= 2
    assert len(Moving(frame, [mat], die=16).dice([], shadows=True)) == dice


GREY_MAT = replace(BUILT, tray=replace(BUILT.tray, mat=(120, 122, 126)))
TEAL = Style((62, 60, 30), (225, 225, 225))


def test_two_dice_as_dark_as_their_shadows_are_counted_in_the_air(sit):
    table, under = sit("game any-dice", scene=GREY_MAT), Die("d12", "7", 59, 27, 10, TEAL)
    fall(table, [under, replace(under, face="3", y=24, lift=under.across)], 30 + 40j)
    assert table.proposal.why in ("A die left or is hidden", "Stacked")


def test_the_first_stack_of_an_evening_is_known_by_its_shadow(table):
    under = Die("d8", "2", 60, 15, 10)
    fall(table, [under, replace(under, face="7", lift=under.across)])
    assert table.proposal.why == "Stacked"


def test_an_earlier_stack_does_not_hide_the_next():
    flat, stack = (_Size(4, whole, 0.2, np.zeros(3)) for whole in (4, 4.1))
    die = Seen("d6", "4", 1, (0, 0, 90, 90))
    assert _is_raised(die, replace(stack, whole=4.13), [flat, stack], longer=0)
    assert not _is_raised(die, flat, [flat, stack], longer=0)


def test_a_d8_that_bulges_or_looks_piled_is_a_stack_whatever_its_size():
    flat, die = _Size(4, 4.09, 0.2, np.zeros(3)), Seen("d8", "5", 1, (0, 0, 80, 80))
    assert not _is_raised(die, flat, [], longer=0)
    assert _is_raised(die, replace(flat, whole=4.18), [], longer=0)
    assert _is_raised(replace(die, piled=0.5), flat, [flat], longer=0)


@pytest.mark.parametrize(("colour", "lost"), [((20, 20, 70), False), ((200, 200, 200), True)])
def test_what_vanishes_before_a_throw_is_a_lost_die_unless_it_is_a_finger_s_shadow(colour, lost):
    mat = np.full((160, 240, 3), (40, 40, 140), np.uint8)
    early, *flying, rest = (mat.copy() for _ in range(5))
    early[110:126, 200:216] = colour
    for frame, y in zip((*flying, rest), (130, 100, 80, 70), strict=True):
        frame[y : y + 14, 40:54] = 200
    die, still = Seen("d6", "4", 1, (39, 69, 16, 16)), Still(2, rest, rest, 1, ())
    still = replace(still, trail=(mat, early, *flying, rest))
    assert Flight(still, Mat(Still(2, mat, mat, 0, ())), [die]).lost_a_die([die]) == lost


def test_the_size_of_the_dice_is_remembered_past_a_photograph(table):
    under = Die("d12", "2", -50, -70, 10)
    for x in (-110, 110):
        fall(table, [replace(under, x=x, y=0)])
    table.tray.show(render(replace(BUILT, dice=(FOUR,))))
    table.settle()
    fall(table, [under, replace(under, face="7", lift=under.across)])
    assert table.proposal.why == "Stacked"


def test_a_shadow_is_part_of_the_mat_only_if_it_stays():
    lit = np.full((160, 240, 3), (40, 40, 140), np.uint8)
    shaded = lit.copy()
    shaded[40:120, 100:160] = 28, 28, 98
    mat, rest = Mat(Still(2, lit, lit, 0, ())), Still(2, shaded, shaded, 1, ())
    mat.settle(rest, [], None)
    assert np.array_equal(mat.bare, lit)
    mat.settle(rest, [], None)
    assert np.array_equal(mat.bare, shaded)


def test_a_die_that_is_found_whole_and_in_part_counts_once(table, monkeypatch):
    surveyor, whole = table.camera_part.watch.surveyor, Seen("d8", "8", 1, (200, 200, 76, 76))
    surveyor._widths["d8"].extend([76] * 6)
    surveys = iter([[whole, replace(whole, box=(230, 205, 40, 40))], [whole]])
    monkeypatch.setattr(surveyor, "_survey", lambda *_: next(surveys))
    assert surveyor.survey(render(BUILT), SearchArea()) == [whole]


def test_a_die_that_leaves_is_missed_though_two_others_fly_as_one(table):
    pair = [Die("d6", "2", 93, -1, 10), Die("d6", "3", 75, -15, 10)]
    for left_x, right_x in ((-20, 40), (-70, 55), (-125, 70), (-300, 80)):
        flying = replace(FOUR, x=left_x, lift=8), replace(pair[0], x=right_x, lift=8)
        table.tray._queue([replace(BUILT, dice=flying)])
    table.tray._queue([replace(BUILT, dice=tuple(pair))])
    table.settle()
    assert table.proposal.why == "A die left or is hidden"


def test_a_knocked_die_is_not_counted_when_the_thrown_one_takes_its_place(table):
    fall(table, [OLD])
    fall(table, [replace(OLD, kind="d12", face="7")], 22 + 14j, (OLD, replace(OLD, x=-30, y=-35)))
    assert table.proposal.why == "Nudged or thrown?" if table.question else total(table) == 7
