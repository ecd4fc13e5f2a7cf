"""The bowls' Nano in pure Python, behind a pty, so that the real serial driver runs."""

import os
import random
import select
import threading
import tty
from contextlib import suppress

from fatebox.bowls.protocol import BOWLS, HIGHEST, NAME, PROTOCOL, encode
from fatebox.sim.scale import RATE, Scale

BOOT_MS = 1400
SETTLING_MS = 400
SAMPLE_MS = 1000 // RATE


class SimBoard:
    """The board and its two scales. Hold `lock` to touch a scale from another thread."""

    def __init__(self, seed: int = 0) -> None:
        self.scales = (Scale(2 * seed), Scale(2 * seed + 1))
        self.noise = 0.0  # the share of lines that are torn or garbled
        self.hung = False  # until it is next reset
        self.greeting = f"{NAME},{PROTOCOL},1.0.0"
        self.lock = threading.RLock()
        self.resets = 0
        self._faults = ["", ""]
        self._random = random.Random(seed)
        self._pty: int | None = None
        self._path = ""
        self._opened = False
        self._samples: int | None = None  # of the world's time, counted from its zero
        self._number = 0
        self._ms = 0
        self.plug()

    @property
    def plugged(self) -> bool:
        return self._pty is not None

    def ports(self) -> list[str]:
        """What the driver sees in place of the USB ports."""
        return [self._path] if self.plugged else []

    def plug(self, plugged: bool = True) -> None:
        with self.lock:
            if plugged and self._pty is None:
                self._pty, far = os.openpty()
                tty.setraw(far)
                self._path, self._opened = os.ttyname(far), False
                os.close(far)
                os.set_blocking(self._pty, False)
            elif not plugged and self._pty is not None:
                os.close(self._pty)
                self._pty = None

    def close(self) -> None:
        self.plug(False)

    def spoil(self, bowl: int, fault: str) -> None:
        """Bring about one of the protocol's faults, or with an empty word mend it."""
        self._faults[bowl] = fault

    def reset(self) -> None:
        self.resets += 1
        self._number, self._ms, self.hung = 0, -BOOT_MS, False

    def step(self, now: float) -> None:
        with self.lock:
            reached = int(now * RATE + 1e-6)
            due = 0 if self._samples is None else reached - self._samples
            self._samples = reached
            was_open, self._opened = self._opened, self._is_open()
            if self._opened and not was_open:
                self.reset()  # as DTR does
            if due > 0:
                samples = zip(*(scale.read(due).tolist() for scale in self.scales), strict=True)
                self._write(b"".join(self._lines(pair) for pair in samples))

    def _is_open(self) -> bool:
        if self._pty is None:
            return False
        poll = select.poll()
        poll.register(self._pty, select.POLLHUP)
        return not poll.poll(0)

    def _lines(self, samples: tuple[int, ...]) -> bytes:
        self._ms += SAMPLE_MS
        if self._ms < 0 or self.hung:
            return b""
        on_the_second = self._ms % 1000 == 0
        lines = self._line("HELLO", self.greeting) if on_the_second else b""
        for bowl, raw, fault in zip(BOWLS, samples, self._faults, strict=True):
            fault = fault or ("" if abs(raw) < HIGHEST else "saturated")
            if self._ms >= SETTLING_MS and (fault != "missing" or on_the_second):
                lines += self._line(bowl, fault or str(raw))
        return lines

    def _line(self, subject: str, value: str) -> bytes:
        line = encode(self._number, self._ms, subject, value)
        self._number += 1
        if self._random.random() >= self.noise:
            return line
        cut = self._random.randrange(len(line))
        garbled = self._random.randbytes(2) + line[cut + 1 :]
        return line[:cut] + self._random.choice([b"", garbled])

    def _write(self, data: bytes) -> None:
        if self._pty is not None and self._opened:
            with suppress(OSError):  # a USB adapter also drops what nobody reads
                os.write(self._pty, data)
