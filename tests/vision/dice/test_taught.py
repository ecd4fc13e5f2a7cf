from dataclasses import replace

import cv2
import numpy as np
import pytest

from fatebox.render import CTHULHU, SKULLS, Light, Style
from fatebox_vision.bundle import pack, unpack
from fatebox_vision.dice import UNKNOWN, Doubt, TaughtDie
from fatebox_vision.dice.taught import MOST_EXAMPLES
from fatebox_vision.errors import VisionError
from tests.vision.dice.table import (
    ONE_OF_EACH_SIGN,
    SIGNS,
    faces_of,
    picture,
    reader,
    teach,
    thrown,
)

GREY = np.full((100, 100, 3), 128, np.uint8)
BOX = (30, 30, 40, 40)


@pytest.fixture(scope="module")
def cthulhu():
    return teach("d12", CTHULHU, {face: SIGNS[face] for face in ONE_OF_EACH_SIGN})


@pytest.mark.parametrize(
    ("kind", "style", "faces"), [("d6", SKULLS, ["1"] * 5), ("d12", CTHULHU, list(SIGNS))]
)
def test_an_untaught_symbol_is_never_a_number(kind, style, faces):
    reading = reader().read(picture(*thrown(kind, faces, style)), kind, len(faces))
    assert not reading.sure
    assert {(die.face, die.doubt) for die in reading.dice} == {(UNKNOWN, Doubt.SYMBOL)}


def test_for_skull_dice_only_the_skull_is_taught():
    skulls = teach("d6", SKULLS, {"1": "1"})
    dice = thrown("d6", list("11123456"), SKULLS)
    reading = reader().read(picture(*dice), "d6", 8, skulls)
    assert reading.sure
    assert faces_of(reading.dice) == faces_of(dice)


def test_the_cthulhu_die_is_read_after_a_round_trip_and_in_another_light(cthulhu):
    frame = picture(*thrown("d12", list(SIGNS), CTHULHU), light=Light(x=150, brightness=0.7))
    reading = reader().read(frame, "d12", 12, TaughtDie.from_bytes(cthulhu.to_bytes()))
    assert reading.sure
    assert faces_of(reading.dice) == sorted(SIGNS.values())


@pytest.mark.parametrize("face", ONE_OF_EACH_SIGN)
def test_a_sign_left_untaught_is_not_taken_for_a_taught_one(cthulhu, face):
    rest = replace(cthulhu, examples=tuple(e for e in cthulhu.examples if e.face != SIGNS[face]))
    found = reader().read(picture(*thrown("d12", [face] * 3, CTHULHU)), "d12", 3, rest).dice
    assert [bool(die.doubt) for die in found] == [True] * 3


def test_a_plain_d12_still_reads_as_numbers(cthulhu):
    dice = thrown("d12", ["1", "3", "8", "12"], Style())
    assert faces_of(reader().read(picture(*dice), "d12", 4, cthulhu).dice) == faces_of(dice)


def test_one_sign_taught_under_two_names_is_unsure(cthulhu):
    twins = tuple(replace(e, face="other") for e in cthulhu.examples if e.face == "eye")
    confused = replace(cthulhu, examples=cthulhu.examples + twins)
    assert not reader().read(picture(*thrown("d12", ["6"], CTHULHU)), "d12", 1, confused).sure


def test_a_taught_die_is_only_for_its_own_kind(cthulhu):
    with pytest.raises(VisionError, match="is a d12, not a d6"):
        reader().read(GREY, "d6", die=cthulhu)


def test_the_oldest_examples_of_a_face_make_way():
    taught = TaughtDie("d6").with_example("2", GREY, BOX)
    for shade in range(MOST_EXAMPLES + 2):
        taught = taught.with_example("1", np.full_like(GREY, shade), BOX)
    assert taught.faces == {"2": 1, "1": MOST_EXAMPLES}
    assert taught.examples[1].crop.max() == 2


@pytest.mark.parametrize(
    ("face", "box", "words"),
    [
        ("", BOX, "cannot be called"),
        ("?", BOX, "cannot be called"),
        ("a\x1b[2J", BOX, "cannot be called"),
        ("1", (500, 0, 40, 40), "not in the picture"),
    ],
)
def test_bad_examples_are_refused(face, box, words):
    with pytest.raises(VisionError, match=words):
        TaughtDie("d6").with_example(face, GREY, box)


def test_a_die_has_no_more_names_than_faces():
    taught = TaughtDie("d6")
    with pytest.raises(VisionError, match="at most 6 faces"):
        for name in "abcdefg":
            taught = taught.with_example(name, GREY, BOX)


@pytest.mark.parametrize(
    "change",
    [
        {"blobs": {}},
        {"blobs": {"0.png": cv2.imencode(".png", GREY)[1].tobytes()}},
        {"about": {"kind": "d6", "examples": [{"face": 1, "upright": [0.0, 0.0]}]}},
        {"about": {"kind": "d6", "examples": [{"face": "1", "upright": [float("nan"), 0.0]}]}},
        {"about": {"kind": "d7", "examples": []}},
        {"about": {}},
        {"version": 2},
        {"kind": "deck"},
    ],
)
def test_damaged_and_foreign_files_are_refused(change):
    bundle = unpack(TaughtDie("d6").with_example("1", GREY, BOX).to_bytes(), "die", 1)
    assert TaughtDie.from_bytes(pack(bundle)).faces == {"1": 1}
    with pytest.raises(VisionError):
        TaughtDie.from_bytes(pack(replace(bundle, **change)))


def shown(kind, face, style):
    frame = picture(*thrown(kind, [face], style))
    return frame, reader().read(frame, kind, 1).dice[0].box


def test_plain_pips_are_no_example_of_the_skull():
    untaught = TaughtDie("d6")
    assert reader().other_face(*shown("d6", "6", SKULLS), untaught, "1") == "6"
    assert reader().other_face(*shown("d6", "6", SKULLS), untaught, "6") is None
    assert reader().other_face(*shown("d6", "1", SKULLS), untaught, "1") is None


def test_one_taught_sign_is_no_example_of_another(cthulhu):
    assert reader().other_face(*shown("d12", "6", CTHULHU), cthulhu, "tentacle") == "eye"
    assert reader().other_face(*shown("d12", "6", CTHULHU), cthulhu, "eye") is None
    assert reader().misnamed(cthulhu) == {}


def test_pips_that_were_once_taught_as_the_skull_are_still_pips():
    spoilt = teach("d6", SKULLS, {"1": "1", "6": "1"})
    reading = reader().read(picture(*thrown("d6", list("1566"), SKULLS)), "d6", 4, spoilt)
    assert faces_of(reading.dice) == list("1566")
