"""Dice that are hard to find, and things that are not dice."""

import cv2
import pytest

from fatebox.render import Camera, Die, Light, Style, Tray
from fatebox_vision.dice import DiceReader
from tests.vision.dice.table import any_lens, faces_of, picture, reader

THREE = [Die("d6", "1", -80, 20, 10), Die("d8", "4", 0, -40, 50), Die("d6", "6", 90, 30, 75)]


@pytest.mark.parametrize(("kind", "scale"), [("d20", 9.5), ("d6", 10), ("d12", 10.5)])
def test_a_die_may_touch_every_edge_of_the_picture(kind, scale):
    frame = picture(Die(kind, "5", spin=20), camera=Camera((240, 240), scale))
    reading = any_lens().read(frame, kind)
    assert (reading.sure, faces_of(reading.dice)) == (True, ["5"])


def test_black_dice_are_found_on_a_black_mat():
    black = Style(body=(18, 18, 18), ink=(170, 170, 170), gloss=0.1)
    dice = [Die("d6", str(face), 35 * face - 120, 0, 20 * face, black) for face in range(1, 7)]
    frame = picture(*dice, tray=Tray(mat=(24, 24, 24)), light=Light(glare=0))
    assert faces_of(any_lens().read(frame, "d6").dice) == faces_of(dice)


def test_a_square_tray_is_no_die_and_its_die_no_pip():
    tray = Tray(110, 110, mat=(15, 15, 15))
    frame = picture(Die("d6", "3", spin=30), tray=tray, camera=Camera((800, 660)))
    assert faces_of(any_lens().read(frame, "d6").dice) == ["3"]


def test_only_the_given_regions_are_read():
    frame = picture(*THREE)
    first, _, last = reader().survey(frame).dice
    assert faces_of(reader().survey(frame, within=[first.box, last.box]).dice) == ["1", "6"]
    assert faces_of(reader().survey(frame, within=[(0, 0, 700, 800)]).dice) == ["1", "4"]
    assert reader().survey(frame, within=[]).dice == ()
    assert reader().survey(frame, within=[(20, 20, 90, 90)]).dice == ()


def test_threads_change_nothing():
    frame = cv2.GaussianBlur(picture(*THREE), (0, 0), 2)
    assert DiceReader(overhead=True, threads=3).survey(frame) == reader().survey(frame)
