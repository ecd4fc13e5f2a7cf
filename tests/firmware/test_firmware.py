"""What only the real binary can show: timing on the wires, the bootloaders, flashing."""

import threading
from contextlib import closing

import pytest

from fatebox.bowls.protocol import BadSample
from tests.device.bowls.bench import Bench, samples
from tests.firmware.rig import BOOTLOADERS, FIRMWARE, Rig, build
from tests.tools import attempt, need, run


def test_every_bit_and_the_sign_arrive():
    with closing(Bench(Rig())) as bench:
        bench.wait(1.2)
        for value in (0x555555, -0x555556, 0x7FFFFE, -0x7FFFFF, -2, 0):
            bench.board.load(0, value, noise=0)
            bench.board.load(1, -value // 2 + 7, noise=0)
            news = bench.wait(0.3)
            assert (samples(news, 0)[-1].raw, samples(news, 1)[-1].raw) == (value, -value // 2 + 7)
        bench.board.load(0, -(2**23), noise=0)
        assert BadSample(0, "saturated") in bench.wait(0.3)


@pytest.mark.parametrize("other", ["", "stuck", "missing"])
def test_at_80_samples_a_second_the_clock_keeps_its_limits_and_nothing_is_missed(other):
    with closing(Bench(Rig())) as bench:
        bench.board.tell("rate A 80")
        bench.board.tell("rate B 80")
        bench.board.spoil(1, other)
        bench.wait(1.5)
        assert len(samples(bench.wait(3), 0)) == pytest.approx(240, abs=2)
        chip = bench.board.report(0)
    assert 0.2 <= chip["shortest_high_us"] <= chip["longest_high_us"] <= 50
    assert chip["longest_high_us"] < chip["shortest_high_us"] + 0.5  # no interrupt got in
    assert chip["shortest_low_us"] >= 0.2
    assert chip["taken"] > 300
    assert (chip["missed"], chip["wrong_pulse_counts"]) == (0, 0)


@pytest.mark.parametrize("bootloader", BOOTLOADERS)
def test_it_starts_behind_either_bootloader_and_leaves_the_watchdog_off(bootloader):
    with closing(Bench(Rig(bootloader))) as bench:
        assert not bench.wait(1)
        assert samples(bench.wait(1.5), 0)
        assert not bench.board.report(0)["watchdog"]
        bench.wait(9)  # the watchdog's longest period is 8 s
        assert (bench.driver.restarts, bench.driver.fault) == (0, None)


@pytest.mark.parametrize("bootloader", BOOTLOADERS)
def test_one_command_flashes_a_blank_board(bootloader, tmp_path):
    need("avrdude")
    blank = tmp_path / "blank.hex"
    blank.write_text(":02000000FFCF30\n:00000001FF\n")  # one jump to itself
    with closing(Bench(Rig(bootloader, blank))) as bench:
        bench.board.tell("run 450")  # the bootloader blinks before it listens
        flashed = threading.Event()

        def keep_time():
            while not flashed.is_set():
                bench.board.tell("live 20")

        clock = threading.Thread(target=keep_time)
        clock.start()
        try:
            run("make", "-C", FIRMWARE, f"BUILD={build()}", f"PORT={bench.board.path}", "flash")
        finally:
            flashed.set()
            clock.join()
        bench.board.reset()
        assert samples(bench.wait(3), 1)


def test_flashing_refuses_to_guess_between_two_ports(tmp_path):
    ports = f"PORT={tmp_path}/one {tmp_path}/two"
    done = attempt("make", "-C", FIRMWARE, f"BUILD={build()}", ports, "flash")
    assert done.returncode
    assert "Found 2 serial ports" in done.stdout
