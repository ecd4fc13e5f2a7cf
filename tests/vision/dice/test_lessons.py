"""The training's scenes and answers, checked against the networks that they produced."""

from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import pytest

from fatebox_vision.dice import finder, views


@pytest.fixture(scope="module")
def stage():
    from training.fonts import fonts
    from training.scenes import Stage

    try:
        fonts()
    except SystemExit:
        pytest.skip("needs the fonts in vision/training/fonts.txt")
    return Stage(Random("not a training seed"), 120)


def test_the_shipped_face_reader_answers_fresh_lessons(stage):
    from training import samples

    lessons = islice(samples.reader_lessons(stage, finder.load_network("finder")), 400)
    crops, answers = map(np.array, zip(*lessons, strict=True))
    network = finder.load_network("faces")
    network.setInput(views.reader_input(crops, answers[:, samples.HINT]))
    said = network.forward()
    close = answers[:, samples.IS_CLOSE] > 0
    marks = np.minimum(answers[close, samples.LIKENESS], len(views.MARKS) - 1)
    assert (said[close, views.MARK].argmax(axis=1) == marks).mean() > 0.8  # they are hard
    assert np.abs(said[close, views.TOP] - answers[close, samples.TOP]).mean() < 0.04


def test_the_weights_fit_in_five_megabytes():
    sizes = [path.stat().st_size for path in Path(finder.__file__).parent.glob("*.onnx")]
    assert len(sizes) == 2 and sum(sizes) <= 5_000_000
