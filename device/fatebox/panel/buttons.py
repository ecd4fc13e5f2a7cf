"""The buttons and the knob, on gpiozero."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gpiozero import DigitalInputDevice

from fatebox.box.loop import Box
from fatebox.errors import Fault, cause_of
from fatebox.panel.header import NoHeader, header_pins
from fatebox.panel.keys import BUTTONS, KNOB, Key, Press, Turn
from fatebox.panel.knob import Knob
from fatebox.settings.sections import ButtonSettings

_POLL_S = 0.01
_RETRY_S = 2.0
_KNOB_CONTACTS = ("knob_a", "knob_b")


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
        self._box, self.settings, self.on_key, self._pins = box, settings, on_key, pins
        self.knob = Knob()
        self._devices: list[Any] = []
        self._edges: deque[tuple[str, bool, float]] = deque()
        self._contacts = {button: _Contact() for button in BUTTONS}

    @property
    def working(self) -> bool:
        return len(self._devices) == len(self.settings.pins)

    def step(self) -> float:
        if not self._devices and not self._open():
            return _RETRY_S
        now = self._box.clock()
        while self._edges:
            name, down, at = self._edges.popleft()
            if name in BUTTONS:
                self._note(name, down, at)
            elif click := self.knob.change(name, down, self.settings):
                self._send(Turn(click))
        for button in BUTTONS:
            self._settle(button, now)
        return _POLL_S

    def close(self) -> None:
        while self._devices:
            self._devices.pop().close()

    def _note(self, button: str, down: bool, at: float) -> None:
        self._settle(button, at)
        contact = self._contacts[button]
        contact.down, contact.changed = down, at
        if down and contact.pressed is None:
            contact.pressed, contact.held = at, False

    def _settle(self, button: str, now: float) -> None:
        contact = self._contacts[button]
        if contact.pressed is None:
            return
        if contact.down and not contact.held and now - contact.pressed >= self.settings.hold_s:
            contact.held = True
            self._send(Press(button, held=True))
        elif not contact.down and now - contact.changed >= self.settings.bounce_s:
            contact.pressed = None
            if not contact.held:
                self._send(Press(button))

    def _send(self, key: Key) -> None:
        self._box.post(lambda: self.on_key(key))  # looked up late: the doctor takes some keys

    def _open(self) -> bool:
        settings, bounce = self.settings, self.settings.bounce_s or None
        try:
            pins = self._pins or header_pins(settings.chip)
            for name in BUTTONS:
                self._listen(name, "knob_press" if name == KNOB else name, bounce, pins)
            self.knob = Knob(*(self._listen(name, name, None, pins) for name in _KNOB_CONTACTS))
        except Exception as error:  # lgpio's own errors share no base with gpiozero's
            self.close()
            text = "The buttons do not work. Run the doctor."
            self._box.report(Fault(_code(error), self.name, text, cause_of(error)))
            return False
        self._box.mended(self.name)
        return True

    def _listen(self, name: str, setting: str, bounce_s: float | None, pins: Any) -> bool:
        """Returns whether the contact is closed now."""
        pin = getattr(self.settings, setting)
        contact = DigitalInputDevice(pin, pull_up=True, bounce_time=bounce_s, pin_factory=pins)
        self._devices.append(contact)
        # Edge callbacks share one thread that an exception would end, so they only enqueue.
        contact.when_activated = lambda: self._edges.append((name, True, self._box.clock()))
        contact.when_deactivated = lambda: self._edges.append((name, False, self._box.clock()))
        return bool(contact.is_active)


def _code(error: Exception) -> str:
    match error:
        case ImportError():
            return "buttons.library"
        case FileNotFoundError():  # of the pipe that lgpio makes as it is imported
            return "buttons.pipe"
        case NoHeader():
            return "buttons.header"
    return "buttons.pins"
