"""A whole box on simulated hardware and simulated time, worked by hand."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from fatebox.app.assembly import assemble
from fatebox.box.parts import SimulatedClock, Stepper
from fatebox.panel.screens import Screen
from fatebox.referee.view import View
from fatebox.settings.file import Settings
from fatebox.sim.simulation import Simulation

_TAP_S = 0.06
_BETWEEN_S = 0.45  # an unhurried host, who sees each screen before the next press


class Rig:
    def __init__(self, folder: Path, settings: Settings | None = None, seed: int = 0) -> None:
        self.settings = settings or Settings().simulated().changed(page={"enabled": False})
        self.clock = SimulatedClock()
        self.hardware = Simulation(self.settings, seed, self.clock)
        made = assemble(folder, self.settings, self.hardware, clock=self.clock)
        self.box, self.panel, self.parts = made.box, made.panel, made.parts
        self._stepper = Stepper(self.box, self.parts, self.clock)
        self.wait(_BETWEEN_S)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        for part in (*self.parts, self.box):
            part.close()

    @property
    def view(self) -> View:
        return self.box.referee.playing

    @property
    def screen(self) -> Screen:
        return self.panel.screen

    def wait(self, seconds: float, until: Callable[[], object] = lambda: False) -> bool:
        """Let time pass. Returns whether `until` came true first."""
        return self._stepper.run(seconds, until)

    def press(self, *buttons: str, pause: float = _BETWEEN_S) -> None:
        for button in buttons:
            self._push(button, _TAP_S, pause)

    def hold(self, button: str) -> None:
        self._push(button, self.settings.buttons.hold_s + _TAP_S, _BETWEEN_S)

    def turn(self, steps: int) -> None:
        for _ in range(abs(steps)):
            self.hardware.pins.turn(1 if steps > 0 else -1)
            self.wait(_TAP_S)

    def _push(self, button: str, seconds: float, pause: float) -> None:
        self.hardware.pins.down(button)
        self.wait(seconds)
        self.hardware.pins.up(button)
        self.wait(pause)
