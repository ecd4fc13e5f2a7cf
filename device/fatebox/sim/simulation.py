"""All the simulated hardware of one box."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from fatebox.bowls.sensor import Sensor
from fatebox.referee.view import View
from fatebox.render.deck import drawn_deck
from fatebox.settings.file import Settings
from fatebox.sim.bowls import SimulatedBowls
from fatebox.sim.oled import SimulatedOled
from fatebox.sim.pins import SimulatedPins
from fatebox.sim.scale import BAG
from fatebox.sim.speaker import SimulatedSpeaker
from fatebox.sim.tray import SimulatedTray
from fatebox.taught.decks import deck_shelf


class Simulation:
    def __init__(
        self, settings: Settings, seed: int = 0, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.settings = settings
        self.pins = SimulatedPins(settings.buttons)
        self.speaker = SimulatedSpeaker()
        self.oled = SimulatedOled(settings.oled)
        self.tray = SimulatedTray(clock, seed)
        self.bowls = SimulatedBowls(clock, seed) if settings.bowls.part == "sim" else None

    @staticmethod
    def teach_deck(folder: Path) -> None:
        """The simulated player's, where the box has none of its own."""
        if not (shelf := deck_shelf(folder)).names():
            shelf.save("Drawn deck", drawn_deck())

    def set_table(self, sensors: Sequence[Sensor], view: View) -> None:
        """Once a campaign opens, the tray is bare and each bowl holds what the ledger says.

        Where the game keeps no count, its bowl holds the whole bag.
        """
        if not view.change.new_table:
            return
        self.tray.sweep()
        if self.bowls:
            for place, bowl in enumerate(view.game.bowls):
                tokens = bowl.holds(view.table) if bowl.holds else BAG
                sensors[place].calibrate(self.bowls.fill(place, tokens))

    def pay(self, view: View) -> float:
        """Move the tokens that the table owes. Returns how long the hands take."""
        owed = [(n, b.holds(view.table)) for n, b in enumerate(view.game.bowls) if b.holds]
        if not (scales := self.bowls):
            return 0
        moves = [(n, count - scales.held[n]) for n, count in owed]
        return max((scales.move(n, tokens) for n, tokens in moves if tokens), default=0)
