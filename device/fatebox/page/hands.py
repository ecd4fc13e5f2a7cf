"""A visitor at the simulated hardware: what they see of it, and their one finger."""

import asyncio
import base64
import json

from fatebox.sim.bowls import SimulatedBowls
from fatebox.sim.oled import SimulatedOled
from fatebox.sim.simulation import Simulation
from fatebox.sim.tray import SimulatedTray
from fatebox_rules import Refused

_CONTACT_S = 0.06  # well over any bounce


class Hands:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._finger = asyncio.Lock()
        self.touched = 0  # counts changes to the tray that involve no motion
        self.in_tray = False
        parts = {"camera": simulation.tray, "bowls": simulation.bowls, "oled": simulation.oled}
        self.cables: dict[str, SimulatedTray | SimulatedBowls | SimulatedOled] = {
            name: part
            for name, part in parts.items()
            if part and getattr(simulation.settings, name).part == "sim"
        }

    @property
    def tray(self) -> SimulatedTray:
        if "camera" not in self.cables:
            raise Refused("The camera is not simulated. Use its own tray.")
        return self._simulation.tray

    def free_tray(self) -> SimulatedTray:
        """An impatient second tap must not queue a throw that answers the next question."""
        if self.tray.busy:
            raise Refused("Something is still moving in the tray. Wait for it to land.")
        if self.in_tray:
            raise Refused("A hand is in the tray. Take it out first.")
        return self.tray

    async def press(self, button: str, held: bool) -> None:
        pins, buttons = self._simulation.pins, self._simulation.settings.buttons
        async with self._finger:
            pins.down(button)
            try:
                await asyncio.sleep(_CONTACT_S + (buttons.hold_s if held else 0))
            finally:
                pins.up(button)
            await asyncio.sleep(buttons.bounce_s * 2)

    def seen(self) -> bytes:
        oled, bowls, tray = self._simulation.oled, self._simulation.bowls, self._simulation.tray
        hardware = {
            "pixels": base64.b64encode(oled.picture().tobytes()).decode(),
            "contrast": oled.contrast,
            "held": bowls.held if bowls else [],
            "busy": tray.busy,
            "touched": self.touched,
            "hand": self.in_tray,
            "plugged": {name: part.plugged for name, part in self.cables.items()},
        }
        return json.dumps(hardware).encode()
