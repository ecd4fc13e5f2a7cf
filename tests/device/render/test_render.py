from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from fatebox.render import Camera, Die, Flat, Hand, Scene, Style, render, scatter
from fatebox.render.solids import solid

QUIET = Camera(noise=0)


def changed(scene):
    """Where the frame differs clearly from the empty tray's."""
    return cv2.absdiff(render(scene), render(Scene(camera=scene.camera))).max(axis=2) > 60


@pytest.mark.parametrize(("sides", "corners"), [(6, 8), (8, 6), (10, 12), (12, 20), (20, 12)])
def test_solids_have_their_corners_and_lie_with_a_face_up(sides, corners):
    shape = solid(sides)
    assert (len(shape.normals), len(shape.corners)) == (sides, corners)
    assert shape.normals[0] == pytest.approx([0, 0, 1], abs=1e-6)
    assert shape.normals[-1] == pytest.approx([0, 0, -1], abs=1e-6)


@pytest.mark.parametrize("face", range(1, 7))
def test_a_d6_shows_its_pips_and_is_sixteen_millimetres_wide(face):
    scene = Scene([Die("d6", str(face), style=Style(gloss=0))], camera=QUIET)
    top = render(scene)[370:430, 570:630].max(axis=2)
    assert cv2.connectedComponents((top < 90).astype(np.uint8))[0] - 1 == face
    assert cv2.boundingRect(changed(scene).astype(np.uint8))[2] == pytest.approx(67, abs=3)


def test_the_seed_changes_only_the_noise():
    scene = Scene([Die("d20", "17", 30, 40)])
    assert np.array_equal(render(scene, 1), render(scene, 1))
    assert 0 < cv2.absdiff(render(scene, 1), render(scene, 2)).mean() < 3


def test_a_card_lies_where_the_camera_says_even_when_it_is_knocked():
    card = Flat(np.full((120, 70, 3), 255, np.uint8), 50, -20, spin=30)
    for camera in (QUIET, replace(QUIET, x=12, turn=8)):
        rows, columns = np.nonzero(changed(Scene(flats=[card], camera=camera)))
        assert (columns.mean(), rows.mean()) == pytest.approx(camera.pixel(50, -20), abs=2)
        assert len(rows) == pytest.approx(70 * 120 * 16, rel=0.03)


def test_a_hand_hides_a_die_and_its_shadow_does_not():
    one, two = (Scene([Die("d6", face)], camera=QUIET) for face in "12")
    for hand, hidden in ((Hand(0, -5), True), (Hand(0, -5, shadow_only=True), False)):
        assert np.array_equal(*(render(replace(s, hand=hand)) for s in (one, two))) == hidden


def test_things_beyond_the_frame_leave_it_alone():
    assert not changed(Scene([Die("d6", "1", -400, 0), Die("d8", "1", 0, 400)], camera=QUIET)).any()


def test_scattered_dice_are_fair_and_a_full_tray_is_refused():
    rng = Random(0)
    faces = [die.face for _ in range(400) for die in scatter(rng, [("fudge", Style())] * 3)]
    assert all(340 < faces.count(face) < 460 for face in "+-0")
    with pytest.raises(ValueError, match="no room"):
        scatter(rng, [("d6", Style())] * 200)
