"""What the protocol promises, held against the real firmware and its pure-Python twin alike."""

import pytest

from fatebox.bowls.protocol import FAULTS, BadSample, Gap
from fatebox.sim.board import SimBoard
from tests.device.bowls.bench import samples
from tests.firmware.rig import Rig


@pytest.fixture(params=[Rig, SimBoard])
def found(request, bench):
    ready = bench(request.param())
    ready.wait(3)
    return ready


def test_it_greets_with_its_version(found):
    assert (found.driver.fault, found.driver.version) == (None, "1.0.0")


def test_each_bowl_is_sampled_ten_times_a_second_and_no_line_is_lost(found):
    news = found.wait(5)
    for bowl in (0, 1):
        times = [sample.ms for sample in samples(news, bowl)]
        assert len(times) == pytest.approx(50, abs=1)
        assert times[40] - times[0] == pytest.approx(4000, abs=10)
    assert found.driver.decoder.lost == 0
    assert Gap() not in news


@pytest.mark.parametrize("word", FAULTS)
def test_a_fault_is_named_leaves_the_other_bowl_alone_and_ends_when_mended(found, word):
    bad = len(word) % 2
    found.board.spoil(bad, word)
    found.wait(1.6)
    news = found.wait(2)
    assert {each for each in news if isinstance(each, BadSample)} == {BadSample(bad, word)}
    assert not samples(news, bad)
    assert len(samples(news, 1 - bad)) == pytest.approx(20, abs=1)
    found.board.spoil(bad, "")
    found.wait(0.6)
    assert len(samples(found.wait(1), bad)) == pytest.approx(10, abs=1)


def test_a_reset_is_a_gap_and_samples_go_on(found):
    found.board.reset()
    news = found.wait(3)
    assert news.count(Gap()) == 1
    assert (found.driver.restarts, found.driver.fault) == (1, None)
    assert len(samples(news[news.index(Gap()) :], 0)) >= 10
