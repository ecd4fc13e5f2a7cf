import socket
import tempfile

import pytest

from fatebox.box.parts import SimulatedClock
from fatebox.upkeep.watchdog import Watchdog


@pytest.fixture
def address(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        monkeypatch.setenv("WATCHDOG_USEC", "20000000")
        yield f"{folder}/notify"


def test_it_says_ready_once_it_can_be_heard_and_then_feeds_four_times_a_period(address):
    clock = SimulatedClock()
    watchdog = Watchdog(clock)
    watchdog.feed()  # nobody listens yet
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address)
        systemd.setblocking(False)
        for clock.now in range(21):
            watchdog.feed()
        assert [systemd.recv(99) for _ in range(5)] == [b"READY=1", *[b"WATCHDOG=1"] * 4]
        with pytest.raises(BlockingIOError):
            systemd.recv(99)
