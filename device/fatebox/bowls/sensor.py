"""One of the board's two channels: its readings, its health and, once calibrated, its count."""

from collections import deque
from statistics import fmean

from fatebox.bowls.counter import SLOW, Counter, Memory, Step
from fatebox.bowls.protocol import BOWLS, FAULTS, BadSample, Sample
from fatebox.errors import Fault

READING_MS = 75  # faster samples are averaged; a nominal ten a second may well be twelve
STEADY_COUNTS = 400  # a fifth of a gram on a 1 kg cell
UNSETTLED = "will not settle. Clear what touches it, and check its cell's wires."
_TROUBLES = {
    "uncalibrated": "is not calibrated. Choose Calibrate bowls in Set-up.",
    "lifted": "is off its scale. Put it back, or choose Recount bowls in Set-up.",
    "unsettled": UNSETTLED,
}


class Sensor:
    def __init__(self, index: int, spread: float) -> None:
        self.name = f"Bowl {BOWLS[index]}"
        self.counter: Counter | None = None
        self.recent: deque[float] = deque(maxlen=SLOW)
        self.readings = 0
        self._spread = spread
        self._batch: list[int] = []
        self._read_ms = 0
        self._word = ""
        self._faults = 0  # in a row

    @property
    def wiring_fault(self) -> Fault | None:
        """One bad sample means nothing: -1 is also a true reading, and a thump may saturate."""
        if self._faults < (1 if self._word == "missing" else 5):
            return None
        text = FAULTS.get(self._word, f'The board reports "{self._word}". Check its wires.')
        return Fault(f"bowl.{self._word}", self.name, f"{self.name}: {text}")

    @property
    def wobble(self) -> float | None:
        """The range of the last two seconds' readings, once there are that many."""
        return max(self.recent) - min(self.recent) if len(self.recent) == SLOW else None

    @property
    def steady(self) -> bool:
        return self.wobble is not None and self.wobble < STEADY_COUNTS

    @property
    def fault(self) -> Fault | None:
        """What keeps it from counting."""
        if self.wiring_fault or (self.counter and not self.counter.stuck):
            return self.wiring_fault
        kind = "lifted" if self.counter and self.counter.lifted else "unsettled"
        kind = kind if self.counter else "uncalibrated"
        return Fault(f"bowl.{kind}", self.name, f"{self.name} {_TROUBLES[kind]}")

    def calibrate(self, memory: Memory) -> None:
        self.counter = Counter(memory, self._spread)

    def interrupt(self) -> None:
        self.recent.clear()
        self._batch.clear()
        self._read_ms = 0
        if self.counter:
            self.counter.interrupt()

    def hear(self, message: Sample | BadSample) -> Step | None:
        if isinstance(message, BadSample):
            self._word = message.word
            self._faults += 1
            if self.wiring_fault:
                self.interrupt()
            return None
        self._faults = 0
        self._batch.append(message.raw)
        if message.ms - self._read_ms < READING_MS:
            return None
        raw, self._read_ms = fmean(self._batch), message.ms
        self._batch.clear()
        self.recent.append(raw)
        self.readings += 1
        return self.counter.feed(raw) if self.counter else None
