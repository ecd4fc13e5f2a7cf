import os

import pytest
import serial

from fatebox.bowls.driver import Driver
from fatebox.bowls.protocol import Gap
from fatebox.sim.board import SimBoard
from tests.device.bowls.bench import samples


def stranger():
    board = SimBoard()
    board.greeting = "weather-station,1,2.0"
    return board


def test_the_board_is_told_from_another_by_its_greeting(bench):
    ours = SimBoard()
    both = bench(stranger(), ours)
    news = both.wait(4)
    assert [both.driver.path] == ours.ports()
    assert len(samples(news, 0)) < 30  # none of the stranger's
    serial.Serial(both.board.ports()[0], exclusive=True).close()  # it has been let go


def test_a_stranger_is_named_never_written_to_and_then_left_alone(bench):
    alone = bench(stranger())
    assert alone.wait(2) == []
    with pytest.raises(BlockingIOError):
        os.read(alone.board._pty, 1)
    alone.wait(20)
    assert "No greeting came from" in alone.driver.fault.text
    assert not alone.driver.searching
    assert alone.board.resets == 1


def test_firmware_of_another_protocol_is_refused(bench):
    board = SimBoard()
    board.greeting = "fatebox-bowls,2,9.0.0"
    newer = bench(board)
    assert newer.wait(3) == []
    assert "firmware 9.0.0" in newer.driver.fault.text


@pytest.mark.parametrize("pulled_at", [0, 0.5, 3])
def test_a_pulled_cable_is_named_and_the_board_returns_within_five_seconds(bench, pulled_at):
    one = bench(SimBoard())
    one.wait(pulled_at)
    one.board.plug(False)
    one.wait(1)
    assert "USB cable" in one.driver.fault.text
    one.board.plug()
    news = one.wait(3)
    assert news[0] == Gap()
    assert samples(news, 0)
    assert one.driver.fault is None


def test_a_hung_board_is_reset_by_reopening_its_port(bench):
    one = bench(SimBoard())
    one.wait(3)
    one.board.hung = True
    one.wait(2.5)
    assert "gone silent" in one.driver.fault.text
    assert samples(one.wait(2.5), 1)


def test_noise_and_torn_lines_cost_samples_but_never_bend_one(bench):
    clean, noisy = bench(SimBoard(3)), bench(SimBoard(3))
    noisy.board.noise = 0.2
    truth, heard = set(clean.wait(30)), samples(noisy.wait(30), 0)
    assert set(heard) <= truth
    assert len(heard) > 180
    assert noisy.driver.decoder.lost > 50


def test_a_port_that_another_program_holds_is_said_so(bench):
    one = bench(SimBoard())
    with serial.Serial(one.board.ports()[0], exclusive=True):
        one.wait(1)
        assert "Another program holds" in one.driver.fault.text
    assert samples(one.wait(3), 0)


@pytest.mark.parametrize(("name", "said"), [("gone", "There is no"), ("file", "does not open")])
def test_a_wrong_port_setting_is_said_so(tmp_path, name, said):
    (tmp_path / "file").touch()
    driver = Driver(lambda: [str(tmp_path / name)])
    assert driver.poll(0) == []
    assert said in driver.fault.text
