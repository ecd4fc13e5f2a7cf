"""Finds the board by its greeting and keeps hold of it. Never waits, and never writes to a port."""

import errno
import termios
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import serial
from serial.tools.list_ports import comports

from fatebox.bowls.protocol import BAUD, PROTOCOL, Decoder, Fault, Gap, Greeting, Message, Sample

# The USB vendors of a Nano's serial chip: WCH (CH340), FTDI, Arduino, Silicon Labs.
VENDORS = {0x1A86, 0x0403, 0x2341, 0x10C4}

SCAN_S = 0.5
GREETING_S = 3.0  # opening resets the board, whose bootloader then takes 1.4 s
SILENCE_S = 2.0  # a sound board says something every second
STRANGER_S = 60.0  # opening may reset someone else's device too, so do it seldom
MOST_BYTES = 65536

UNPLUGGED = "No board is plugged in. Check its USB cable."
_PORT_ERRORS = (OSError, termios.error)  # SerialException is an OSError

Ports = Callable[[], list[str]]


def usb_ports() -> list[str]:
    return [port.device for port in comports() if port.vid in VENDORS]


@dataclass
class _Line:
    port: serial.Serial
    deadline: float
    decoder: Decoder = field(default_factory=Decoder)

    def read(self) -> list[Message]:
        data = b""
        while len(data) < MOST_BYTES and (more := self.port.read(4096)):
            data += more
        return self.decoder.feed(data)


class Driver:
    def __init__(self, ports: Ports) -> None:
        self.trouble = "Looking for the board."  # empty while it is heard
        self.searching = True  # until the first search has ended, one way or the other
        self.path = ""  # where it was last found
        self.version = ""
        self.restarts = 0
        self.decoder = Decoder()
        self._ports = ports
        self._lines: dict[str, _Line] = {}
        self._shunned: dict[str, float] = {}
        self._next_scan = float("-inf")

    def poll(self, now: float) -> list[Sample | Fault | Gap]:
        """Whatever has arrived. A Gap comes first each time that the board is found."""
        if self.trouble and now >= self._next_scan:
            self._scan(now)
        news: list[Sample | Fault | Gap] = []
        for path in list(self._lines):
            if path in self._lines:
                news += self._listen(path, now)
        self.searching = self.searching and bool(self.trouble and self._lines)
        return news

    def close(self) -> None:
        for path in list(self._lines):
            self._drop(path)

    def _scan(self, now: float) -> None:
        self._next_scan = now + SCAN_S
        paths = self._ports()
        self._shunned = {p: t for p, t in self._shunned.items() if p in paths and now < t}
        if not paths:
            self.trouble = UNPLUGGED
        for path in paths:
            if path not in self._lines and path not in self._shunned:
                try:
                    port = serial.Serial(path, BAUD, timeout=0, exclusive=True)
                except _PORT_ERRORS as error:
                    self.trouble = _why_closed(path, error)
                else:
                    self._lines[path] = _Line(port, now + GREETING_S)

    def _listen(self, path: str, now: float) -> list[Sample | Fault | Gap]:
        line = self._lines[path]
        try:
            messages = line.read()
        except _PORT_ERRORS:
            self._drop(path)
            if path == self.path:
                self.trouble = UNPLUGGED
            return []
        news: list[Sample | Fault | Gap] = []
        for message in messages:
            if isinstance(message, Greeting):
                if message.protocol != PROTOCOL:
                    self._give_up(path, now, f"has firmware {message.version}, made for another")
                    return news
                if self.trouble:
                    self._adopt(path, message)
                    news.append(Gap())
            elif not self.trouble:
                self.restarts += isinstance(message, Gap)
                news.append(message)
        if messages and not self.trouble:
            line.deadline = now + SILENCE_S
        elif now > line.deadline:
            self._give_up(path, now, "")
        return news

    def _adopt(self, path: str, greeting: Greeting) -> None:
        for other in [p for p in self._lines if p != path]:
            self._drop(other)
        self.restarts += bool(self.path)
        self.path, self.version, self.trouble = path, greeting.version, ""
        self.decoder = self._lines[path].decoder

    def _give_up(self, path: str, now: float, firmware: str) -> None:
        """The next scan reopens our own board, and that resets it."""
        self._drop(path)
        self._next_scan = now + SCAN_S
        flash = "Flash it with `make -C firmware flash`."
        if firmware:
            self.trouble = f"The board on {path} {firmware} version of Fatebox. {flash}"
        elif path == self.path:
            self.trouble = f"The board on {path} has gone silent. If it stays so, replug it."
            return
        else:
            self.trouble = f"No greeting came from {path}. Is it the bowls' Nano? {flash}"
        self._shunned[path] = now + STRANGER_S

    def _drop(self, path: str) -> None:
        with suppress(*_PORT_ERRORS):
            self._lines.pop(path).port.close()


def _why_closed(path: str, error: Exception) -> str:
    code = getattr(error, "errno", None)
    if code == errno.ENOENT:
        return f"There is no {path}. Check the board's USB cable, and `port` in [bowls]."
    if code == errno.EACCES:
        return f"This user may not open {path}. Add it to the group dialout, and log in again."
    if code in (errno.EAGAIN, errno.EBUSY):
        return f"Another program holds {path}. Close it, or stop the other Fatebox."
    return f"{path} does not open as a serial port. Replug the board, and check `port` in [bowls]."
