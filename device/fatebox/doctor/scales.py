"""The health of the bowls' board and of each cell."""

from collections.abc import Iterator

from fatebox.bowls.part import Bowls
from fatebox.bowls.sensor import Sensor
from fatebox.doctor.findings import Finding, diagnose

MOST_LOST = 0.02
MOST_RESTARTS = 3


def examine_bowls(bowls: Bowls) -> Iterator[Finding]:
    driver = bowls.driver
    if driver.fault:
        yield diagnose(driver.fault)
        return
    lost = driver.decoder.lost / (driver.decoder.lost + driver.decoder.good)
    advice = "Try a shorter USB cable, plugged straight into the Pi."
    if driver.restarts >= MOST_RESTARTS:
        text = f"The board has restarted {driver.restarts} times since the box did."
        yield Finding("bowls", "warning", text, advice)
    elif lost > MOST_LOST:
        yield Finding("bowls", "warning", f"{lost:.0%} of the board's lines are damaged.", advice)
    else:
        yield Finding("bowls", "ok", f"Firmware {driver.version} answers on {driver.path}.")
    yield from map(_cell, bowls.sensors)


def _cell(sensor: Sensor) -> Finding:
    name, counter, wobble = sensor.name, sensor.counter, sensor.wobble
    if fault := sensor.fault if counter else sensor.wiring_fault:
        return diagnose(fault)
    if wobble is None:
        return Finding(name, "warning", "It has only just started.", "Ask again in a moment.")
    if not sensor.steady:
        advice = "If no hand is near, check the cell's four wires: a loose one makes it wander."
        return Finding(name, "warning", f"It wanders by {wobble:,.0f} counts.", advice)
    if not counter:
        return Finding(
            name, "warning", "It is not calibrated.", "Choose Calibrate bowls in Set-up."
        )
    noise = wobble / abs(counter.memory.token)
    return Finding(
        name, "ok", f"It holds {counter.memory.count}, steady to {noise:.0%} of a token."
    )
