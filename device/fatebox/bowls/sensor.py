"""One of the board's two channels: its readings, its health and, once calibrated, its count."""

from collections import deque
from statistics import fmean

from fatebox.bowls.counter import SLOW, Counter, Memory, Step
from fatebox.bowls.protocol import BOWLS, Fault, Sample, explain

READING_MS = 75  # faster samples are averaged; a nominal ten a second may well be twelve
STEADY_COUNTS = 400  # a fifth of a gram on a 1 kg cell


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
    def fault(self) -> str:
        """One bad sample means nothing: -1 is also a true reading, and a thump may saturate."""
        lasting = self._faults >= 5 or (self._faults and self._word == "missing")
        return f"{self.name}: {explain(self._word)}" if lasting else ""

    @property
    def wobble(self) -> float | None:
        """The range of the last two seconds' readings, once there are that many."""
        return max(self.recent) - min(self.recent) if len(self.recent) == SLOW else None

    @property
    def steady(self) -> bool:
        return self.wobble is not None and self.wobble < STEADY_COUNTS

    @property
    def trouble(self) -> str:
        """What keeps it from counting."""
        if self.fault:
            return self.fault
        if not self.counter:
            return f"{self.name} is not calibrated. Choose Calibrate bowls in Set-up."
        if self.counter.stuck and self.counter.lifted:
            return f"{self.name} is off its scale. Put it back, or choose Recount bowls in Set-up."
        if self.counter.stuck:
            return (
                f"{self.name} will not settle. Clear what touches it, and check its cell's wires."
            )
        return ""

    def calibrate(self, memory: Memory) -> None:
        self.counter = Counter(memory, self._spread)

    def interrupt(self) -> None:
        self.recent.clear()
        self._batch.clear()
        self._read_ms = 0
        if self.counter:
            self.counter.interrupt()

    def hear(self, message: Sample | Fault) -> Step | None:
        if isinstance(message, Fault):
            self._word = message.word
            self._faults += 1
            if self.fault:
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
