"""The buttons and the knob, on gpiozero."""

import math
import os
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from gpiozero import Button, RotaryEncoder

from fatebox.box.loop import Box
from fatebox.errors import Fault, cause_of
from fatebox.panel.keys import BUTTONS, KNOB, Key, Press, Turn
from fatebox.settings.panel import ButtonSettings

_POLL_S = 0.01
_RETRY_S = 2.0


@dataclass
class _Contact:
    down: bool = False
    changed: float = -math.inf
    pressed: float | None = None  # when the press that is still under way began
    held: bool = False


class Buttons:
    """Edges become presses and holds here, on the box's clock, so that a bounce is one press."""

    name = "buttons"

    def __init__(
        self, box: Box, settings: ButtonSettings, on_key: Callable[[Key], object], pins: Any = None
    ) -> None:
        """`pins` is a gpiozero pin factory; None is the Pi's own."""
        self._box, self._settings, self._on_key, self._pins = box, settings, on_key, pins
        self._devices: list[Any] = []
        self._edges: deque[tuple[str, bool, float] | Turn] = deque()
        self._contacts = {button: _Contact() for button in BUTTONS}

    def step(self) -> float:
        if not self._devices and not self._open():
            return _RETRY_S
        now = self._box.clock()
        while self._edges:
            edge = self._edges.popleft()
            if isinstance(edge, Turn):
                self._send(edge)
                continue
            button, down, at = edge
            self._settle(button, at)
            contact = self._contacts[button]
            contact.down, contact.changed = down, at
            if down and contact.pressed is None:
                contact.pressed, contact.held = at, False
        for button in BUTTONS:
            self._settle(button, now)
        return _POLL_S

    def close(self) -> None:
        while self._devices:
            self._devices.pop().close()

    def _settle(self, button: str, now: float) -> None:
        contact = self._contacts[button]
        if contact.pressed is None:
            return
        if contact.down and not contact.held and now - contact.pressed >= self._settings.hold_s:
            contact.held = True
            self._send(Press(button, held=True))
        elif not contact.down and now - contact.changed >= self._settings.bounce_s:
            contact.pressed = None
            if not contact.held:
                self._send(Press(button))

    def _send(self, key: Key) -> None:
        self._box.post(partial(self._on_key, key))

    def _open(self) -> bool:
        if self._pins is None:
            os.environ.setdefault("GPIOZERO_PIN_FACTORY", "lgpio")  # the only one for a Pi 5
        settings, bounce = self._settings, self._settings.bounce_s or None
        try:
            for name in BUTTONS:
                pin = getattr(settings, "knob_press" if name == KNOB else name)
                button = Button(pin, bounce_time=bounce, pin_factory=self._pins)
                self._devices.append(button)
                button.when_pressed = self._noting(name, True)
                button.when_released = self._noting(name, False)
            knob = RotaryEncoder(
                settings.knob_a, settings.knob_b, max_steps=0, pin_factory=self._pins
            )
            self._devices.append(knob)
            knob.when_rotated_clockwise = lambda: self._edges.append(Turn(1))
            knob.when_rotated_counter_clockwise = lambda: self._edges.append(Turn(-1))
        except Exception as error:  # lgpio's own errors share no base with gpiozero's
            self.close()
            text = "The buttons do not work. Run the doctor."
            self._box.report(Fault(_code(error), self.name, text, cause_of(error)))
            return False
        self._box.mended(self.name)
        return True

    def _noting(self, button: str, down: bool) -> Callable[[], None]:
        # Edge callbacks share one thread that an exception would end, so they only enqueue.
        return lambda: self._edges.append((button, down, self._box.clock()))


def _code(error: Exception) -> str:
    if isinstance(error, ImportError):
        return "buttons.library"
    if isinstance(error, FileNotFoundError):  # of the pipe that lgpio makes as it is imported
        return "buttons.pipe"
    return "buttons.pins"
