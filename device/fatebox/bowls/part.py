"""The bowls as a part of the running box.

Its own thread reads the port and writes the file. All judgement runs on the referee's thread.
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from pathlib import Path

from fatebox.bowls.counter import Memory
from fatebox.bowls.driver import Driver, Ports
from fatebox.bowls.guides import calibration, recount
from fatebox.bowls.protocol import BOWLS, Gap, News
from fatebox.bowls.reconcile import Watch
from fatebox.bowls.sensor import Sensor
from fatebox.bowls.stored import load_memories, save_memories
from fatebox.box.guide import Script, Tool
from fatebox.box.loop import Box
from fatebox.box.state import Notice
from fatebox.errors import FateboxError, Fault
from fatebox.referee.view import View
from fatebox.settings.sections import BowlSettings

POLL_S = 0.03
DRIFT_WORTH_SAVING = 0.1  # tokens


class Bowls:
    name = "bowls"

    def __init__(self, box: Box, settings: BowlSettings, ports: Ports, folder: Path | None) -> None:
        self.driver = Driver(ports)
        self.sensors = [Sensor(index, settings.token_spread) for index in range(len(BOWLS))]
        self._box, self._folder = box, folder
        self._watches: dict[Sensor, Watch] = {}  # of the game's bowls that are counting
        self._notice: Notice | None = None
        self._heard = False
        self._report_file = box.reporter("bowls' file", "bowls.file")
        self._stored: Sequence[Memory | None] = (None, None)
        self._to_store: Sequence[Memory | None] = self._stored
        self._load()
        box.referee.on_restored.append(self._load)
        box.on_change(self._follow)
        box.every_tick(self._tick)
        box.add_tool(Tool("calibrate-bowls", "Calibrate bowls", partial(self._guide, calibration)))
        box.add_tool(Tool("recount-bowls", "Recount bowls", partial(self._guide, recount)))

    @property
    def working(self) -> bool:
        return not self.driver.fault

    def step(self) -> float:
        news = self.driver.poll(self._box.clock())
        if self._heard and self.driver.fault:
            news.append(Gap())
        self._heard = not self.driver.fault
        if news:
            self._box.post(partial(self._hear, news))
        self._save()
        return POLL_S

    def close(self) -> None:
        self.driver.close()
        self._save()

    def _guide(self, script: Callable[..., Script]) -> Script:
        return script(self.sensors, self.driver, self._box.referee.view)

    def _hear(self, news: Sequence[News]) -> None:
        for message in news:
            if isinstance(message, Gap):
                for sensor in self.sensors:
                    sensor.interrupt()
            else:
                step = (sensor := self.sensors[message.bowl]).hear(message)
                if watch := self._watches.get(sensor):
                    watch.feel(step)
        self._reconcile()

    def _follow(self, view: View) -> None:
        if view.change.new_table:
            self._watches.clear()
        for watch in self._watches.values():
            watch.follow(view)

    def _reconcile(self) -> None:
        """Bring the box's chores and notice up to date. A bowl that cannot count has neither."""
        box, view, before, self._watches = self._box, self._box.referee.view, self._watches, {}
        for sensor, bowl in zip(self.sensors, view.game.bowls if view else (), strict=False):
            if (watch := before.get(sensor)) and watch.counter is sensor.counter:
                self._watches[sensor] = watch
            elif view and sensor.counter and sensor.counter.watched:
                self._watches[sensor] = Watch(box, bowl, sensor.counter, view)
        live = [w for sensor, w in self._watches.items() if w.counter.watched and not sensor.fault]
        for watch in live:
            watch.counter.expected = watch.expected()
        box.chores = tuple(chore for watch in live for chore in watch.chores())
        if box.notice is None or box.notice is self._notice:  # else another part's
            box.notice = self._notice = next(filter(None, map(Watch.notice, live)), None)

    def _tick(self) -> None:
        self._reconcile()
        view, board = self._box.referee.view, self.driver.fault
        used = len(view.game.bowls) if view else 0  # a game without bowls is not bothered
        self._report(self.name, board if used and not self.driver.searching else None)
        for index, sensor in enumerate(self.sensors):
            self._report(sensor.name, sensor.fault if index < used and not board else None)
        now = [sensor.counter.memory if sensor.counter else None for sensor in self.sensors]
        if any(map(_differ, now, self._to_store)):
            self._to_store = [copy(memory) for memory in now]

    def _report(self, part: str, fault: Fault | None) -> None:
        if fault:
            self._box.report(fault)
        else:
            self._box.mended(part)

    def _load(self) -> None:
        try:
            self._stored = load_memories(self._folder) if self._folder else self._stored
            self._report_file(None)
        except FateboxError as error:
            self._report_file(str(error))
        self._to_store = self._stored
        for sensor, memory in zip(self.sensors, self._stored, strict=True):
            if memory:
                sensor.calibrate(copy(memory))

    def _save(self) -> None:
        wanted = self._to_store
        if self._folder and wanted is not self._stored:
            self._stored = wanted
            try:
                save_memories(self._folder, wanted)
                self._report_file(None)
            except FateboxError as error:
                self._report_file(str(error))


def _differ(now: Memory | None, stored: Memory | None) -> bool:
    if not (now and stored):
        return now is not stored
    drifted = abs(now.level - stored.level) > DRIFT_WORTH_SAVING * abs(now.token)
    return drifted or (now.count, now.token) != (stored.count, stored.token)
