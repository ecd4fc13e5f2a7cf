"""The board's lines, as docs/protocol.md lays them out."""

import re
from binascii import crc_hqx
from dataclasses import dataclass

BAUD = 115200
NAME = "fatebox-bowls"
PROTOCOL = 1
BOWLS = "AB"
HIGHEST = 2**23 - 1
NUMBERS = 2**16
LONGEST_LINE = 80

# What each of the board's words for a fault means, and what to do about it.
FAULTS = {
    "missing": "Its HX711 does not answer. Check its four wires to the Nano.",
    "stuck": "Its HX711's DT line is held low. Check for a short, and the SCK wire.",
    "saturated": "Its cell is out of range. Unload it, and check the cell's four wires.",
    "ones": "Its HX711 reads all ones. Check its VCC and GND wires.",
    "frozen": "Its HX711 repeats one value. Check the cell's four wires.",
}

_LINE = re.compile(rb"\$((\d{1,5}),(\d{1,10}),([A-Z]+),([\w,.-]+))\*([0-9A-F]{4})\r?$")
_GREETING = re.compile(rf"{NAME},(\d+),([\w.-]+)(,.*)?")
_NUMBER = re.compile(r"-?\d{1,7}")


@dataclass(frozen=True)
class Greeting:
    protocol: int
    version: str


@dataclass(frozen=True)
class Sample:
    bowl: int
    ms: int  # by the board's clock
    raw: int


@dataclass(frozen=True)
class BadSample:
    bowl: int
    word: str


@dataclass(frozen=True)
class Gap:
    """The bowls went unwatched: the board restarted, or a second or more of lines was lost."""


News = Sample | BadSample | Gap
Message = Greeting | News


def encode(number: int, ms: int, subject: str, value: str) -> bytes:
    body = f"{number % NUMBERS},{ms % 2**32},{subject},{value}".encode()
    return b"$%b*%04X\r\n" % (body, crc_hqx(body, 0))


class Decoder:
    """Bytes in any pieces to messages. Whatever fails its checksum is counted and dropped."""

    def __init__(self) -> None:
        self.good = 0
        self.lost = 0  # by the lines' numbers, so it includes the damaged ones
        self._unfinished = b""
        self._last: tuple[int, int] | None = None

    def feed(self, data: bytes) -> list[Message]:
        *lines, rest = (self._unfinished + data).split(b"\n")
        self._unfinished = rest[-LONGEST_LINE:]
        return [message for line in lines for message in self._read(line[-LONGEST_LINE:])]

    def _read(self, line: bytes) -> list[Message]:
        found = _LINE.search(line)
        if not found or crc_hqx(found[1], 0) != int(found[6], 16):
            return []
        self.good += 1
        ms = int(found[3])
        gap: list[Message] = [] if self._follows(int(found[2]), ms) else [Gap()]
        message = _message(ms, found[4].decode(), found[5].decode())
        return [*gap, message] if message else gap

    def _follows(self, number: int, ms: int) -> bool:
        last, self._last = self._last, (number, ms)
        if last is None:
            return True
        if ms < last[1]:
            return False
        skipped = (number - last[0] - 1) % NUMBERS
        self.lost += skipped
        return not skipped or ms - last[1] < 1000


def _message(ms: int, subject: str, value: str) -> Message | None:
    """None for a kind of line that a later firmware has added."""
    if subject == "HELLO" and (greeting := _GREETING.fullmatch(value)):
        return Greeting(int(greeting[1]), greeting[2])
    if len(subject) == 1 and subject in BOWLS:
        bowl = BOWLS.index(subject)
        return Sample(bowl, ms, int(value)) if _NUMBER.fullmatch(value) else BadSample(bowl, value)
    return None
