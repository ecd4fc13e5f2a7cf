"""The training's scenes and answers, checked against the networks that they produced."""

from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import pytest

from fatebox_vision.dice import finder, views
from fatebox_vision.dice.network import shipped


@pytest.fixture(scope="module")
def stage():
    from training.fonts import fonts
    from training.scenes import Stage, random_stock

    try:
        fonts()
    except SystemExit:
        pytest.skip("needs the fonts in vision/training/fonts.txt")
    return Stage(Random(1), [random_stock("not a training seed", 200)], [])


def ask(name, planes):
    return shipped(name)(planes)


def look(crop, grain):
    return views.unrolled(crop, views.wheel(grain.rings), grain)[None]


def test_the_shipped_face_reader_answers_fresh_lessons(stage):
    from training import samples

    right, upright = [], []
    for crop, answers in islice(samples.face_lessons(stage), 200):
        said = ask("faces", views.face_input(look(crop, views.FINE)))[views.MARK]
        mark, truth = np.exp(said).sum(axis=1).argmax(), int(answers[samples.MARK])
        bearing = said[mark].argmax()
        right.append(mark == (truth if truth < len(views.MARKS) else views.MARKS.index("symbol")))
        if views.MARKS[mark] in ("2", "3", "4", "5", "7"):
            upright.append(np.cos(views.BEARINGS[bearing] - answers[samples.DOWN]) > 0.9)
    assert np.mean(right) > 0.9
    assert np.mean(upright) > 0.9


def test_the_shipped_body_reader_answers_fresh_lessons(stage):
    from training import samples

    right, misses = [], []
    for crop, answers in islice(samples.body_lessons(stage, shipped("finder")), 200):
        hint = np.array([complex(*answers[samples.HINT])], np.complex64)
        said = ask("bodies", views.body_input(look(crop, views.COARSE), hint)) @ views.ROUND
        right.append(said[views.SHAPE, 0].argmax() == answers[samples.SHAPE])
        if answers[samples.SEEN]:
            misses.append(np.abs(said[views.TOP] - answers[samples.TOP]))
    assert np.mean(right) > 0.9
    assert np.mean(misses) < 0.04


def test_turning_a_look_only_turns_the_answers():
    rings = np.random.default_rng(0).integers(256, size=(1, views.FINE.rings, views.SPOKES, 3))
    step = views.SPOKES // len(views.BEARINGS)
    before, after = (ask("faces", views.face_input(np.roll(rings, n * step, 2))) for n in (0, 3))
    assert after == pytest.approx(np.roll(before, 3, 1), abs=0.01)
    assert after != pytest.approx(before, abs=0.01)


def test_the_weights_fit_in_five_megabytes():
    sizes = [path.stat().st_size for path in Path(finder.__file__).parent.glob("*.onnx")]
    assert len(sizes) == 3 and sum(sizes) <= 5_000_000
