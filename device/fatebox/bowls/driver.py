"""Finds the board by its greeting and keeps hold of it. Never waits, and never writes to a port."""

import errno
import termios
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import serial
from serial.tools.list_ports import comports

from fatebox.bowls.protocol import BAUD, PROTOCOL, Decoder, Gap, Greeting, Message, News
from fatebox.errors import Fault, cause_of

# The USB vendors of a Nano's serial chip: WCH (CH340), FTDI, Arduino, Silicon Labs.
VENDORS = {0x1A86, 0x0403, 0x2341, 0x10C4}

SCAN_S = 0.5
GREETING_S = 3.0  # opening resets the board, whose bootloader then takes 1.4 s
SILENCE_S = 2.0  # a sound board says something every second
STRANGER_S = 60.0  # opening may reset someone else's device too, so do it seldom
MOST_BYTES = 65536

_PORT_ERRORS = (OSError, termios.error)  # SerialException is an OSError

Ports = Callable[[], list[str]]


def _fault(kind: str, text: str, error: Exception | None = None) -> Fault:
    return Fault(f"bowls.{kind}", "bowls", text, cause_of(error))


UNPLUGGED = _fault("unplugged", "The bowls are not plugged in. Check their USB cable.")
_FLASH = "Flash it with `make -C firmware flash`."


def usb_ports(named: str) -> list[str]:
    return [named] if named else [port.device for port in comports() if port.vid in VENDORS]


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
        # None while the board is heard.
        self.fault: Fault | None = _fault("searching", "Looking for the bowls' board.")
        self.searching = True  # until the first search has ended, one way or the other
        self.path = ""  # where it was last found
        self.version = ""
        self.restarts = 0
        self.decoder = Decoder()
        self._ports = ports
        self._lines: dict[str, _Line] = {}
        self._shunned: dict[str, float] = {}
        self._next_scan = float("-inf")

    def poll(self, now: float) -> list[News]:
        """Whatever has arrived. A Gap comes first each time that the board is found."""
        if self.fault and now >= self._next_scan:
            self._scan(now)
        news: list[News] = []
        for path in list(self._lines):
            if path in self._lines:
                news += self._listen(path, now)
        self.searching = self.searching and bool(self.fault and self._lines)
        return news

    def close(self) -> None:
        for path in list(self._lines):
            self._drop(path)

    def _scan(self, now: float) -> None:
        self._next_scan = now + SCAN_S
        paths = self._ports()
        self._shunned = {p: t for p, t in self._shunned.items() if p in paths and now < t}
        if not paths:
            self.fault = UNPLUGGED
        for path in paths:
            if path not in self._lines and path not in self._shunned:
                try:
                    port = serial.Serial(path, BAUD, timeout=0, exclusive=True)
                except _PORT_ERRORS as error:
                    self.fault = _why_closed(path, error)
                else:
                    self._lines[path] = _Line(port, now + GREETING_S)

    def _listen(self, path: str, now: float) -> list[News]:
        line = self._lines[path]
        try:
            messages = line.read()
        except _PORT_ERRORS:
            self._drop(path)
            if path == self.path:
                self.fault = UNPLUGGED
            return []
        news: list[News] = []
        for message in messages:
            if isinstance(message, Greeting):
                if message.protocol != PROTOCOL:
                    text = f"has firmware {message.version}, made for another Fatebox. {_FLASH}"
                    self._give_up(path, now, _fault("firmware", f"The bowls' board {text}"))
                    return news
                if self.fault:
                    self._adopt(path, message)
                    news.append(Gap())
            elif not self.fault:
                if isinstance(message, Gap):
                    self.restarts += 1
                news.append(message)
        if messages and not self.fault:
            line.deadline = now + SILENCE_S
        elif now > line.deadline and path == self.path:
            text = "The bowls have gone silent. If they stay so, replug them."
            self._give_up(path, now, _fault("silent", text), for_s=0)
        elif now > line.deadline:
            text = f"No greeting came from {path}. Is it the bowls' Nano? {_FLASH}"
            self._give_up(path, now, _fault("stranger", text))
        return news

    def _adopt(self, path: str, greeting: Greeting) -> None:
        for other in [p for p in self._lines if p != path]:
            self._drop(other)
        if self.path:
            self.restarts += 1
        self.path, self.version, self.fault = path, greeting.version, None
        self.decoder = self._lines[path].decoder

    def _give_up(self, path: str, now: float, fault: Fault, for_s: float = STRANGER_S) -> None:
        """A scan reopens the port after this long, and that resets the board."""
        self._drop(path)
        self._next_scan, self.fault = now + SCAN_S, fault
        self._shunned[path] = now + for_s

    def _drop(self, path: str) -> None:
        with suppress(*_PORT_ERRORS):
            self._lines.pop(path).port.close()


def _why_closed(path: str, error: Exception) -> Fault:
    match getattr(error, "errno", None):
        case errno.ENOENT:
            kind, text = "no-port", f"There is no {path}. Check the USB cable, and bowls.port."
        case errno.EACCES:
            kind, text = "permission", f"Add this user to the group dialout, for {path}."
        case errno.EAGAIN | errno.EBUSY:
            kind, text = "busy", f"Another program holds {path}. Close it."
        case _:
            kind, text = "port", f"{path} does not open as a serial port. Check bowls.port."
    return _fault(kind, f"The bowls are out of reach. {text}", error)
