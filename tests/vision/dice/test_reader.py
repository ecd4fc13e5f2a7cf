from random import Random

import cv2
import numpy as np
import pytest

from fatebox.render import Camera, Die, Flat, Light, Style, Token, random_style, scatter
from fatebox.render.deck import draw_card
from fatebox_vision.dice import FACES, KINDS, DiceReader, Doubt
from fatebox_vision.errors import VisionError
from tests.vision.dice.table import faces_of, picture, reader, thrown

RED = Style(body=(40, 35, 190), ink=(240, 240, 240), pips=False)
THREE = [Die("d6", "1", -80, 20, 10), Die("d6", "4", 0, -40, 50), Die("d6", "6", 90, 30, 75)]
STACK = [Die("d6", "3", 40, 60), Die("d6", "2", 44, 62, 35, RED, lift=16)]


@pytest.mark.parametrize("kind", KINDS)
def test_every_face_of_every_kind_is_read(kind):
    reading = reader().read(picture(*thrown(kind, FACES[kind], RED)), kind)
    assert faces_of(reading.dice) == sorted(FACES[kind])
    assert sum(bool(die.doubt) for die in reading.dice) <= 1


def test_dice_come_left_to_right_each_with_its_box():
    reading = reader().read(picture(*THREE), "d6", 3)
    assert reading.sure
    assert [die.face for die in reading.dice] == ["1", "4", "6"]
    for die, laid in zip(reading.dice, THREE, strict=True):
        left, top, width, height = die.box
        assert (left + width / 2, top + height / 2) == pytest.approx(
            Camera().pixel(laid.x, laid.y, 8), abs=6
        )
        assert 64 < width < 95


@pytest.mark.parametrize("underline", [False, True])
def test_six_and_nine_are_told_by_their_marks_however_they_lie(underline):
    style = Style(underline=underline)
    dice = [
        Die("d12", face, -100 + 50 * place, y, 77 * place, style)
        for face, y in (("6", -30), ("9", 30))
        for place in range(5)
    ]
    found = reader().read(picture(*dice), "d12", 10).dice
    assert {(die.face, die.box[1] < 400) for die in found} == {("6", True), ("9", False)}


def test_twelve_touching_dice_of_many_makers():
    rng = Random(1)
    dice = [
        Die(
            "d6", str(1 + n % 6), 17 * (n % 4), 17 * (n // 4), rng.uniform(-3, 3), random_style(rng)
        )
        for n in range(12)
    ]
    assert faces_of(reader().read(picture(*dice), "d6").dice) == faces_of(dice)


def test_in_a_corner_the_top_of_a_d20_is_read_and_not_the_face_turned_to_the_camera():
    corners = [(x, y) for x in (-135, 135) for y in (-85, 85)]
    dice = [Die("d20", str(3 + 4 * n), *at, 25 * n, RED) for n, at in enumerate(corners)]
    assert faces_of(reader().read(picture(*dice), "d20", 4).dice) == faces_of(dice)


def test_other_kinds_cards_and_tokens_are_ignored_but_surveyed():
    dice = [Die(kind, FACES[kind][0], -120 + 30 * n, -70, 40 * n) for n, kind in enumerate(KINDS)]
    frame = picture(
        *dice,
        flats=[Flat(draw_card("nine-of-pentacles"), 90, 30, 75)],
        tokens=[Token(-90, 40), Token(-40, 50, "coin", (140, 170, 190)), Token(0, 30, "fitting")],
    )
    assert [(die.kind, die.face) for die in reader().read(frame, "d12").dice] == [("d12", "1")]
    assert [die.kind for die in reader().survey(frame).dice] == list(KINDS)
    right_half = reader().survey(frame, ignore=lambda box: box[0] < 300).dice
    assert [die.kind for die in right_half] == list(KINDS[2:])


@pytest.mark.parametrize("scale", [2.2, 9, 22, 34])
def test_a_die_may_be_small_or_fill_the_picture(scale):
    frame = picture(Die("d6", "5", spin=20), camera=Camera((1000, 750), scale))
    assert faces_of(DiceReader().read(frame, "d6").dice) == ["5"]


@pytest.mark.parametrize(
    ("extra", "doubt"),
    [
        ([Die("d6", "3", 40, 60, 20, tilt=27)], Doubt.COCKED),
        (STACK, Doubt.STACKED),
        ([Die("d6", "5", 139, 0)], Doubt.CUT),
    ],
)
def test_one_bad_die_is_marked_and_the_others_stand(extra, doubt):
    reading = reader().read(picture(*THREE, *extra), "d6")
    assert reading.why == doubt
    assert faces_of(die for die in reading.dice if not die.doubt) == ["1", "4", "6"]


@pytest.mark.parametrize(
    ("scene", "why"),
    [
        ({"light": Light(brightness=0.07)}, Doubt.DARK),
        ({"light": Light(brightness=0)}, Doubt.DARK),
        ({"camera": Camera(blur=6)}, Doubt.BLURRED),
        ({"camera": Camera(blur=25)}, Doubt.BLURRED),
    ],
)
@pytest.mark.parametrize("count", [None, 3])
def test_a_bad_picture_says_what_is_wrong_with_it(scene, why, count):
    assert reader().read(picture(*THREE, **scene), "d6", count).why == why


@pytest.mark.parametrize(("count", "shown"), [(2, 2), (4, 3)])
def test_a_wrong_count_is_unsure_with_a_best_guess(count, shown):
    reading = reader().read(picture(*THREE), "d6", count)
    assert (reading.sure, reading.why) == (False, f"3 dice, not {count}")
    assert len(reading.dice) == shown


def test_a_stack_explains_a_short_count():
    assert reader().read(picture(*THREE, *STACK), "d6", 5).why == Doubt.STACKED


def test_through_an_unknown_lens_a_d20_is_trusted_only_on_one_floor():
    die = Die("d20", "14", 70, 0, 30, RED)
    beside = picture(die, flats=[Flat(draw_card("the-tower"), 12, 0)])
    assert DiceReader().read(beside, "d20", 1).sure
    colours = (200, 200, 200), (20, 20, 20), (150, 90, 30)
    strips = [
        Flat(np.full((20, 60, 3), colour, np.uint8), 70, 32 * place - 32, width=96)
        for place, colour in enumerate(colours)
    ]
    as_from_the_side = picture(die, flats=strips)
    assert DiceReader().read(as_from_the_side, "d20", 1).why == Doubt.SLANTED
    assert reader().read(as_from_the_side, "d20", 1).sure


def test_emblems_on_a_card_do_not_make_up_a_short_count():
    frame = picture(*THREE, flats=[Flat(draw_card("nine-of-pentacles"), 0, 40, 90)])
    assert not reader().read(frame, "d6", 4).sure


def test_an_empty_tray_has_no_dice():
    assert reader().read(picture(), "d6").dice == ()
    assert reader().read(picture(), "d6", 3).why == "no dice, not 3"


def test_nothing_is_sure_and_wrong_as_the_picture_decays():
    rng, sure = Random(5), 0
    for blur in np.linspace(0.5, 7, 14):
        kind = rng.choice(KINDS)
        dice = scatter(rng, [(kind, random_style(rng)) for _ in range(2)])
        frame = cv2.GaussianBlur(picture(*dice), (0, 0), blur)
        reading = reader().read(frame, kind, 2)
        sure += reading.sure
        assert not reading.sure or faces_of(reading.dice) == faces_of(dice)
    assert 2 <= sure < 14


@pytest.mark.parametrize("shape", [(1, 1), (3, 5000), (5000, 3), (17, 31)])
def test_odd_pictures_hold_no_dice(shape):
    assert reader().read(np.full((*shape, 3), 128, np.uint8), "d6").dice == ()


@pytest.mark.parametrize(
    ("frame", "kind", "count", "words"),
    [
        (np.zeros((9, 9, 3), np.uint8), "d7", None, "Use one of d4"),
        (np.zeros((9, 9, 3), np.uint8), "d6", 0, "1 to 30 dice"),
        (np.zeros((9, 9), np.uint8), "d6", None, "blue, green and red"),
        (np.zeros((9, 9, 3), np.float32), "d6", None, "8-bit"),
    ],
)
def test_bad_requests_are_refused(frame, kind, count, words):
    with pytest.raises(VisionError, match=words):
        reader().read(frame, kind, count)
