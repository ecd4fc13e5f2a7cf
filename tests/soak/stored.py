"""A data folder with a bit of everything in it, and a box that shows what it makes of one."""

import shutil
from pathlib import Path
from random import Random

import numpy as np

from fatebox.app.assembly import assemble
from fatebox.app.random_play import answer_all, open_sample_table, random_step
from fatebox.bowls.counter import Memory
from fatebox.bowls.stored import save_memories
from fatebox.box.parts import SimulatedClock, Stepper
from fatebox.camera.source import Camera
from fatebox.camera.table_file import TableFile
from fatebox.errors import FateboxError
from fatebox.page.keys import Keys
from fatebox.panel.keys import Press
from fatebox.referee.referee import Referee
from fatebox.roster.roster import all_saved
from fatebox.settings.file import read_settings
from fatebox.sim.simulation import Simulation
from fatebox.store.backups import make_backup
from fatebox.taught.camera_file import change_camera_file
from fatebox.taught.decks import UNTAUGHT, deck_shelf
from fatebox.taught.dice import dice_shelf
from fatebox.typed.as_json import as_json
from fatebox.typed.session import Session
from fatebox_rules.viewers import HOST
from fatebox_vision.dice import TaughtDie
from fatebox_vision.errors import VisionError
from tests.host import read_story

NOISE = np.random.default_rng(0).integers(0, 255, (120, 72, 3), np.uint8)
SETTINGS = "[oled]\ncontrast = 120\n\n[buttons]\nleft = 12\n"
SESSIONS = ("end-session", "start-session")


def fill(folder, seed=0):
    """Left as a kill would leave it: with play since the last backup, and some in the log."""
    rng, live = Random(seed), folder.with_name(f"{folder.name}-live")
    with Referee(live) as referee:
        for game in ("fate", "dread-fate"):
            open_sample_table(referee, game, rng)
            for _ in range(25):
                random_step(referee, rng, SESSIONS)
            answer_all(referee, rng)
            make_backup(live)
        assert not Session(referee).send(f'save "{referee.playing.table.seats[0].name}"').error
        for number in range(12):
            referee.move("note", {"text": f"After the backup {number}"})
        while not (live / "campaigns.sqlite-wal").stat().st_size > 50_000:
            referee.move("note", {"text": "In the log"})
        _fill_the_rest(live)
        shutil.copytree(live, folder)
    shutil.rmtree(live)
    return folder


def _fill_the_rest(folder):
    (folder / "settings.toml").write_text(SETTINGS)
    save_memories(folder, [Memory(8600, 10, 1000, 9600, 1)] * 2)
    for name, card in (("Old", "death"), ("New", "the-tower")):
        deck_shelf(folder).save(name, UNTAUGHT.with_card(card, NOISE))
    dice_shelf(folder).save("Skulls", TaughtDie("d6").with_example("1", NOISE, (10, 10, 40, 40)))
    change_camera_file(folder, controls={"ExposureTime": 10_000}, dice={"d6": "Skulls"})
    table = TableFile(folder, lambda fault: None)
    table.unsaved = True
    table.save()
    keys = Keys(folder, lambda: 0)
    keys.open("host")
    keys.pair(keys.offer.code, "Ann's phone")
    keys.table_key()


class NoPicture(Camera):
    pause_s = 0.5

    def capture(self):
        return None


class Started:
    """The box as `fatebox run` puts it together, on simulated time. It reads every real file."""

    def __init__(self, folder):
        self.folder, self.clock = Path(folder), SimulatedClock()
        self.settings = read_settings(self.folder).settings
        fitted = self.settings.simulated().changed(
            camera={"part": "real"},
            bowls={"part": "real", "port": str(self.folder / "no-board")},
            page={"port": 0, "network": False, "enabled": True},
        )
        self.hardware = Simulation(fitted, 0, self.clock)
        made = assemble(self.folder, fitted, self.hardware, NoPicture(), self.clock)
        self.box, self.panel, self._page = made.box, made.panel, made.page
        self._parts = {part.name: part for part in made.parts}
        running = [part for part in made.parts if part is not made.page]
        self._stepper = Stepper(self.box, running, self.clock)
        self.wait(1.5)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for part in (*self._parts.values(), self.box):
            part.close()

    def wait(self, seconds):
        self._stepper.run(seconds)

    def choose(self, option):
        self.box.post(lambda: self.box.choose_in_guide(option))
        self.wait(1.5)

    def press(self, button):
        self.box.post(lambda: self.panel.key(Press(button)))
        self.wait(0.5)

    @property
    def is_lit(self):
        return bool(self.hardware.oled.picture().getbbox())

    @property
    def faults(self):
        """By code, but for the board that is not plugged in."""
        return {f.code: f.text for f in self.box.state.fault_list if f.part != "bowls"}

    @property
    def has(self):
        """What it would play with."""
        in_use = self._parts["camera"].watch.in_use
        view, decks = self.box.state.view, in_use.deck_shelf
        return {
            "table": view and as_json(view),
            "stories": _or_nothing(self._stories),
            "settings": self.settings,
            "bowls": [s.counter and s.counter.memory for s in self._parts["bowls"].sensors],
            "camera": in_use.stored,
            "decks": (in_use.deck_name, _or_nothing(lambda: _faces(decks))),
            "dice": (in_use.die_names, {name: d.faces for name, d in in_use.all_dice.items()}),
            "phones": self._page.keys._stored,
            "characters": _or_nothing(lambda: all_saved(self.folder)),
        }

    def _stories(self):
        return {
            campaign: read_story(self.folder, str(campaign.id), None, HOST).moves
            for campaign in self.box.referee.campaigns()
        }


def _faces(shelf):
    return {name: [f.jpeg for f in shelf.load(name).faces.values()] for name in shelf.names()}


def _or_nothing(read):
    try:
        return read()
    except (FateboxError, VisionError):
        return None
