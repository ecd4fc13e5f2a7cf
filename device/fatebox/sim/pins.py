"""Fingers on gpiozero's mock pins."""

from gpiozero.pins.mock import MockFactory

from fatebox.panel.keys import KNOB
from fatebox.settings.panel import ButtonSettings


class SimulatedPins:
    def __init__(self, settings: ButtonSettings) -> None:
        self.factory = MockFactory()
        self._settings = settings

    def down(self, button: str) -> None:
        self.factory.pin(self._number(button)).drive_low()

    def up(self, button: str) -> None:
        self.factory.pin(self._number(button)).drive_high()

    def turn(self, steps: int) -> None:
        """One full quadrature cycle for each click; clockwise is positive."""
        pins = [self.factory.pin(self._settings.knob_a), self.factory.pin(self._settings.knob_b)]
        first, second = pins if steps > 0 else reversed(pins)
        for _ in range(abs(steps)):
            first.drive_low()
            second.drive_low()
            first.drive_high()
            second.drive_high()

    def _number(self, button: str) -> int:
        return int(getattr(self._settings, "knob_press" if button == KNOB else button))
