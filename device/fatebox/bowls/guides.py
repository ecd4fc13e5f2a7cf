"""The bowls' two set-up tools."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from fatebox.bowls.counter import SLOW, Memory
from fatebox.bowls.driver import Driver
from fatebox.bowls.sensor import UNSETTLED, Sensor
from fatebox.box.guide import DONE, TRY_AGAIN, Prompt, Script, Steps, ask, attempt, tell
from fatebox.errors import FateboxError
from fatebox.referee.view import View

TOKENS = 10
LEAST_TOKEN_COUNTS = 500  # a quarter of a gram on a 1 kg cell
PATIENCE = 150  # readings
SKIP = "Skip"


def calibration(sensors: Sequence[Sensor], driver: Driver, view: View | None) -> Script:
    labels = [bowl.label for bowl in view.game.bowls] if view else []
    for index, sensor in enumerate(sensors):
        title = f"{sensor.name}: {labels[index]}" if index < len(labels) else sensor.name
        choice: str | None = TRY_AGAIN
        while choice == TRY_AGAIN:
            choice = yield from attempt(_calibrate(title, sensor, driver), title, TRY_AGAIN, SKIP)
    yield from tell("Calibration", _summary(sensors))


def recount(sensors: Sequence[Sensor], driver: Driver, view: View | None) -> Script:
    bowls = view.game.bowls if view else ()
    for index, sensor in enumerate(sensors):
        holds = bowls[index].holds if index < len(bowls) else None
        tokens = holds(view.table) if view and holds else 0
        yield from attempt(_recount(tokens, sensor, driver), sensor.name, SKIP)
    yield from tell("Recount", _summary(sensors))


def _calibrate(title: str, sensor: Sensor, driver: Driver) -> Script:
    text = "Leave the empty bowl on its scale."
    if (yield from ask(Prompt(title, "Empty it", text, (DONE, SKIP)))) == SKIP:
        return
    empty = yield from _weigh(title, sensor, driver)
    yield from ask(Prompt(title, f"Add {TOKENS}", "Count them in, big and small alike.", (DONE,)))
    level = yield from _weigh(title, sensor, driver)
    token = (level - empty) / TOKENS
    if abs(token) < LEAST_TOKEN_COUNTS:
        raise FateboxError("It weighs no more than before. Is it the other bowl, or on its stop?")
    sensor.calibrate(Memory(token, TOKENS, empty, level, TOKENS))


def _recount(tokens: int, sensor: Sensor, driver: Driver) -> Script:
    text = "Leave exactly that many in the bowl, on its scale."
    step = Prompt(sensor.name, f"Make it {tokens}", text, (DONE, SKIP))
    if sensor.counter and (yield from ask(step)) == DONE:
        level = yield from _weigh(sensor.name, sensor, driver)
        sensor.calibrate(replace(sensor.counter.memory, level=level))
        sensor.counter.correct(tokens)


def _weigh(title: str, sensor: Sensor, driver: Driver) -> Steps[float]:
    start = sensor.readings
    while True:
        if fault := driver.fault or sensor.wiring_fault:
            raise FateboxError(fault.text)
        waited = sensor.readings - start
        if waited >= SLOW and sensor.steady:
            return fmean(sensor.recent)
        if waited > PATIENCE:
            raise FateboxError(f"It {UNSETTLED}")
        yield Prompt(title, "Weighing", "Hands off the table.", progress=(min(waited, SLOW), SLOW))


def _summary(sensors: Sequence[Sensor]) -> str:
    return " ".join(f"{s.name} is {'ready' if s.counter else 'not calibrated'}." for s in sensors)
