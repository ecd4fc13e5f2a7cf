"""Rendered frames, with the reader's part played by the scene itself."""

from dataclasses import replace

import numpy as np
import pytest

from fatebox.render import Camera, Die, Hand, Light, Scene, Tray, render
from fatebox_vision import dice as read
from fatebox_vision.errors import VisionError
from fatebox_vision.tray import Came, DiceWatcher, Motion, find_tray
from fatebox_vision.tray.agreement import agreed
from fatebox_vision.tray.motion import moved, shrink

CAMERA = Camera(pixels=(600, 400), scale=2)
EMPTY = Scene(camera=CAMERA)
FOUR = Die("d6", "4", 20, 10, 15)
LYING = replace(EMPTY, dice=[FOUR])


def as_read(die, doubt=None):
    x, y = CAMERA.pixel(die.x, die.y, 8)
    return read.Die(die.kind, die.face, 0.99, (round(x - 20), round(y - 20), 40, 40), doubt)


class Film:
    def __init__(self, first=EMPTY):
        self._motion, self._now, self._shown = Motion(), 0, []
        self._watcher = DiceWatcher(lambda picture: self._shown)
        self.rest(first)

    def passing(self, *scenes, dice=None):
        landing = None
        for scene in scenes:
            self._now += 1 / 30
            self._shown = [as_read(die) for die in scene.dice] if dice is None else dice
            if look := self._motion.see(render(scene, round(self._now * 30)), self._now):
                landing = self._watcher.see(look) or landing
        return landing

    def rest(self, scene, dice=None):
        return self.passing(*[scene] * 8, dice=dice)


def came(landing):
    return [each.came for each in landing.dice]


@pytest.mark.parametrize(
    ("after", "is_motion"),
    [
        (LYING, False),
        (replace(LYING, light=Light(brightness=0.88)), False),
        (replace(LYING, hand=Hand(0, 40, shadow_only=True, lift=150)), False),
        (replace(LYING, camera=replace(CAMERA, x=0.7)), False),
        (replace(LYING, dice=[replace(FOUR, x=24)]), True),
        (replace(LYING, dice=[replace(FOUR, tilt=35)]), True),
        (replace(LYING, light=Light(brightness=0.5)), True),
        (replace(LYING, hand=Hand(0, 150)), True),
    ],
)
def test_what_counts_as_motion(after, is_motion):
    assert moved(shrink(render(LYING, 1)), shrink(render(after, 2))) == is_motion


def test_a_die_that_creeps_is_not_at_rest():
    creeping = (replace(EMPTY, dice=[replace(FOUR, x=0.8 * frame)]) for frame in range(14))
    assert Film().passing(*creeping) is None


def test_a_die_that_lands_near_its_old_place_is_thrown_only_if_the_mat_was_seen_bare():
    covered = replace(LYING, hand=Hand(20, 30))
    near = replace(EMPTY, dice=[replace(FOUR, x=30, spin=50)])
    turned = replace(EMPTY, dice=[replace(FOUR, x=30, face="2")])
    for between, after, expected in (
        ([covered], near, Came.NUDGED),
        ([covered], turned, Came.TIPPED),
        ([covered, EMPTY], near, Came.THROWN),
        ([covered], replace(EMPTY, dice=[replace(FOUR, x=-60)]), Came.THROWN),
    ):
        film = Film(LYING)
        film.passing(*between)
        assert came(film.rest(after)) == [expected]


def test_a_die_overlooked_or_misread_before_is_not_new():
    film, waving = Film(), replace(LYING, hand=Hand(-100, 100))
    assert film.rest(LYING, dice=[]).unread
    film.passing(waving)
    assert came(film.rest(LYING, dice=[as_read(replace(FOUR, face="5"), read.Doubt.UNCLEAR)])) == [
        Came.LAY
    ]
    film.passing(waving)
    assert came(film.rest(LYING)) == [Came.LAY]


def test_dice_on_a_hand_are_marked_and_those_beside_it_are_not():
    film = Film()
    palm, beside = as_read(replace(FOUR, x=0, y=45)), as_read(replace(FOUR, x=120, y=-60))
    landing = film.rest(replace(EMPTY, hand=Hand(0, 30)), dice=[palm, beside])
    assert [each.held for each in landing.dice] == [True, False]


def test_sure_needs_two_sure_frames_and_no_dissent():
    sure, other = as_read(FOUR), as_read(replace(FOUR, face="5"))
    unclear = as_read(FOUR, read.Doubt.UNCLEAR)

    def verdict(*frames):
        (die,) = agreed(frames)
        return die.face, die.doubt is None

    assert verdict([sure], [sure]) == verdict([sure], [unclear], [sure]) == ("4", True)
    assert verdict([sure], [sure], [other]) == verdict([sure], [unclear]) == ("4", False)
    assert verdict([], [sure]) == verdict([sure], []) == ("4", False)


@pytest.mark.parametrize("mat", [(70, 95, 40), (36, 30, 96), (24, 23, 24), (150, 180, 200)])
def test_the_tray_is_found_to_within_three_millimetres(mat):
    camera = Camera(pixels=(768, 480), scale=1.8, x=12, turn=3)
    scene = Scene([FOUR], tray=Tray(mat=mat), camera=camera)
    outline = find_tray(render(scene))
    found = np.array(outline.corners) * camera.pixels
    for corner in ((-150, -100), (150, -100), (150, 100), (-150, 100)):
        assert np.linalg.norm(found - camera.pixel(*corner), axis=1).min() < 3 * camera.scale
    assert outline.holds(render(replace(scene, hand=Hand(0, 60), light=Light(brightness=0.5))))
    assert not outline.holds(render(replace(scene, camera=replace(camera, x=22))))


def test_no_tray_is_found_in_noise():
    with pytest.raises(VisionError):
        find_tray(np.random.default_rng(0).integers(0, 255, (120, 160, 3), np.uint8))
