"""Running the box's parts: each on a thread in real time, or in turn on simulated time."""

import logging
import math
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from fatebox.box.loop import TICK_S, Box, Job
from fatebox.errors import Fault, cause_of

HUNG_AFTER_S = 4.0
_STARTING_S = 30.0  # a first step loads libraries and networks from an SD card
_RETRY_S, _NEVER_S = 1.0, 1e6

log = logging.getLogger(__name__)


class Part(Protocol):
    """A driver or a worker. It opens its hardware in `step`, and again after any fault.

    One whose steps may rightly take many seconds sets `slow`, and is never called hung.
    """

    @property
    def name(self) -> str: ...

    def step(self) -> float:
        """Do a little work; returns the seconds until there is more."""

    def close(self) -> None: ...


P = TypeVar("P")


def part_of(parts: Sequence[Part], kind: type[P]) -> P | None:
    return next((part for part in parts if isinstance(part, kind)), None)


def worker(name: str) -> str:
    """Whose fault it is when a part's own code crashes or hangs."""
    return f"{name} worker"


@dataclass
class StartUpJob:
    """A part that does one slow job as the box starts."""

    name: str
    job: Job
    after_s: float = 0
    slow = True

    def step(self) -> float:
        pause, self.after_s = self.after_s, 0
        if not pause:
            self.job()
        return pause or _NEVER_S

    def close(self) -> None:
        pass


class Threads:
    """A part that crashes is tried again, and one that hangs is named; play goes on."""

    def __init__(self, box: Box, parts: Sequence[Part]) -> None:
        self.stopping = threading.Event()
        self._box, self._parts = box, parts
        self._due_by: dict[str, float] = {}
        self._hung: set[str] = set()
        self._last_crash = ""
        self.all_stopped = True  # false where a part was still in a step when its time was up
        box.on_crash = self._survive

    def run(self, on_progress: Callable[[], object] = lambda: None) -> None:
        """Be the referee's thread until `stopping` is set."""
        threads = [
            threading.Thread(target=self._keep_running, args=(part,), name=part.name, daemon=True)
            for part in self._parts
        ]
        for thread in threads:
            thread.start()
        try:
            while not self.stopping.is_set():
                try:
                    self._box.step()
                    on_progress()
                except Exception as error:
                    self._survive(error)
                self._name_the_hung()
                self._box.wait(TICK_S)
        finally:
            self.stopping.set()
            deadline = time.monotonic() + HUNG_AFTER_S
            for thread in threads:
                thread.join(max(0, deadline - time.monotonic()))
            self.all_stopped = not any(thread.is_alive() for thread in threads)

    def _survive(self, error: Exception) -> None:
        """Something that fails at every tick is logged and said once."""
        if (cause := cause_of(error)) != self._last_crash:
            log.error("The referee failed on an input", exc_info=error)
            self._box.say("That went wrong inside the box. What was shown is stored.")
        self._last_crash = cause

    def _keep_running(self, part: Part) -> None:
        pause, crashed, patience = 0.0, False, _STARTING_S
        while not self.stopping.wait(pause):
            slow = getattr(part, "slow", False)
            self._due_by[part.name] = math.inf if slow else time.monotonic() + patience
            patience = HUNG_AFTER_S
            try:
                pause = part.step()
            except Exception as error:
                if not crashed:
                    log.exception("The %s failed", part.name)
                    text = f"The {part.name} failed. See the log."
                    self._box.report(
                        Fault("worker.crashed", worker(part.name), text, cause_of(error))
                    )
                pause, crashed = _RETRY_S, True
            else:
                if crashed:
                    self._box.mended(worker(part.name))
                crashed = False
            del self._due_by[part.name]
        part.close()

    def _name_the_hung(self) -> None:
        now = time.monotonic()
        hung = {name for name, due in self._due_by.copy().items() if due < now}
        for name in hung - self._hung:
            text = f"The {name} has stopped responding."
            self._box.report(Fault("worker.hung", worker(name), text))
        for name in self._hung - hung:
            self._box.mended(worker(name))
        self._hung = hung


class SimulatedClock:
    def __init__(self) -> None:
        self.now = 0.0

    def __call__(self) -> float:
        return self.now


class Stepper:
    """The same parts with no threads and no waiting. Here a crash is raised, not retried."""

    def __init__(self, box: Box, parts: Sequence[Part], clock: SimulatedClock) -> None:
        self._box, self._clock = box, clock
        self._parts: list[Part] = [box, *parts]
        self._due = [clock.now] * len(self._parts)

    def run(self, seconds: float, until: Callable[[], object] = lambda: False) -> bool:
        """Let time pass. Returns whether `until` came true first."""
        end = self._clock.now + seconds
        while not until():
            due = min(self._due)
            if due > end:
                self._clock.now = end
                return False
            self._clock.now, place = max(due, self._clock.now), self._due.index(due)
            self._due[place] = self._clock.now + max(self._parts[place].step(), 0.001)
            if self._box.has_input:
                self._box.step()
        return True
