"""Simulated bowls for the whole box: the board on the box's clock, and hands for any thread."""

from collections.abc import Callable, Sequence

from fatebox.bowls.counter import Memory
from fatebox.bowls.part import Bowls
from fatebox.box.loop import Box
from fatebox.settings.sections import BowlSettings
from fatebox.sim.board import SimBoard
from fatebox.sim.scale import RATE, Scale

MOST_HELD = 60


class SimulatedBowls:
    name = "simulated bowls"

    def __init__(
        self, clock: Callable[[], float], seed: int = 0, holding: Sequence[int] = (1, 1)
    ) -> None:
        self.board = SimBoard(seed)
        self.ports, self.plug, self.close = self.board.ports, self.board.plug, self.board.close
        self._clock = clock
        self._calibration = list(map(_calibrate, self.board.scales, holding))

    @property
    def held(self) -> list[int]:
        return [len(scale.held) for scale in self.board.scales]

    @property
    def plugged(self) -> bool:
        return self.board.plugged

    def fit(self, box: Box, settings: BowlSettings) -> Bowls:
        """They come calibrated, and leave the real ones' stored calibration alone."""
        bowls = Bowls(box, settings, self.ports, None)
        for sensor, memory in zip(bowls.sensors, self._calibration, strict=True):
            sensor.calibrate(memory)
        return bowls

    def move(self, bowl: int, tokens: int) -> float:
        """Drop tokens in or, if negative, take them out. Returns the seconds that it takes."""
        with self.board.lock:
            scale = self.board.scales[bowl]
            if tokens < 0:
                return scale.take(-tokens)
            return scale.drop(min(tokens, MOST_HELD - len(scale.held)))

    def fill(self, bowl: int, tokens: int) -> Memory:
        """Put the bowl back on its scale with this many in it, and give its new calibration."""
        with self.board.lock:
            scale = self.board.scales[bowl]
            scale.take(len(scale.held))
            return _calibrate(scale, min(tokens, MOST_HELD))

    def step(self) -> float:
        self.board.step(self._clock())
        return 1 / RATE


def _calibrate(scale: Scale, holding: int) -> Memory:
    """As the maker would have: the empty bowl, ten tokens, and then the table's own."""

    def weigh() -> float:
        return float(scale.read((holding + 8) * RATE)[-2 * RATE :].mean())

    empty = weigh()
    scale.drop(10)
    token = (weigh() - empty) / 10
    scale.take(10)
    empty = weigh()
    scale.drop(holding)
    return Memory(token, 10, empty, weigh(), holding)
