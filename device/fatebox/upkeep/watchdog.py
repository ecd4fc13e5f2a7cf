"""Tells systemd that the box is up, and that it still makes progress. Elsewhere it does nothing."""

import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress

_FEEDS_A_PERIOD = 4


class Watchdog:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._interval = int(os.environ.get("WATCHDOG_USEC", 0)) / 1e6 / _FEEDS_A_PERIOD or 60.0
        self._clock = clock
        self._fed: float | None = None

    @property
    def supervised(self) -> bool:
        """Whether this process is the service itself, which systemd starts again if it stops."""
        own = str(os.getpid())
        return bool(self._address) and os.environ.get("SYSTEMD_EXEC_PID", own) == own

    def feed(self) -> None:
        """Call it from the referee's own loop, so that a referee that hangs is restarted."""
        now = self._clock()
        if self._address and (self._fed is None or now - self._fed >= self._interval):
            # If systemd is too busy to listen, the next call tries again.
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                news = b"READY=1" if self._fed is None else b"WATCHDOG=1"
                channel.sendto(news, socket.MSG_DONTWAIT, self._address)
                self._fed = now
