"""Putting a box together from its settings. Any part can be real, simulated or absent."""

import os
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from fatebox.bowls.driver import usb_ports
from fatebox.bowls.part import Bowls
from fatebox.box.calendar import Calendar, has_internet_time
from fatebox.box.guide import Tool
from fatebox.box.loop import Box
from fatebox.box.parts import Part, StartUpJob
from fatebox.camera.part import CameraPart
from fatebox.camera.source import Camera
from fatebox.doctor.part import Doctor
from fatebox.games.catalogue import broken_games
from fatebox.page import joining, pairing
from fatebox.page.part import Page, fit_page
from fatebox.page.sources import PageSources
from fatebox.panel.buttons import Buttons
from fatebox.panel.keys import Key, Press
from fatebox.panel.oled import Oled
from fatebox.panel.panel import Panel
from fatebox.referee.referee import Referee
from fatebox.settings.file import PARTS, Settings
from fatebox.upkeep.backups import BackupPart
from fatebox.upkeep.file_watch import FileWatch
from fatebox.upkeep.voltage import Voltage
from fatebox.voice.guide import TITLE, adjust
from fatebox.voice.part import Voice
from fatebox.voice.speaker import AlsaSpeaker, Speaker
from fatebox.wifi.guide import WifiGuide
from fatebox.wifi.part import Wifi

if TYPE_CHECKING:
    from fatebox.page.routing import Served
    from fatebox.page.sources import Addition
    from fatebox.sim.simulation import Simulation

_HEAD_START_S = 1.0  # for the OLED's first screen, which the games' imports would compete with


@dataclass(frozen=True)
class Installed:
    """What the installer has allowed this box to do to its machine, which the unit tells it."""

    box: bool = False  # the machine is there for the box: its mixer, and its time
    wifi_bus: str = ""  # where it may work NetworkManager; with none, no network is touched

    @classmethod
    def from_environment(cls) -> Self:
        box, wifi = (os.environ.get(f"FATEBOX_{name}") == "1" for name in ("INSTALLED", "WIFI"))
        return cls(box, "SYSTEM" if box and wifi else "")


NOT_INSTALLED = Installed()


@dataclass(frozen=True)
class Assembly:
    box: Box
    panel: Panel
    parts: list[Part]
    page: Page | None
    doctor: Doctor
    simulation: "Simulation | None"


def assemble(
    folder: Path,
    settings: Settings,
    simulation: "Simulation | None" = None,
    camera: Camera | None = None,
    clock: Callable[[], float] = time.monotonic,
    installed: Installed = NOT_INSTALLED,
) -> Assembly:
    """`simulation` stands in for each part that the settings call `sim`; else a new one."""
    if not simulation and any(getattr(settings, part).part == "sim" for part in PARTS):
        from fatebox.sim.simulation import Simulation  # it needs OpenCV

        simulation = Simulation(settings, random.randrange(2**32))
    calendar = Calendar(has_internet_time) if installed.box else Calendar()
    box = Box(Referee(folder, command="fatebox run", patient=True, clock=calendar), clock, calendar)
    panel = Panel(box, settings.oled.blank_after_s, has_screen=settings.oled.part != "absent")
    parts: list[Part] = []
    doctor = Doctor(box, settings, folder, parts)
    if settings.oled.part != "absent":
        bus = simulation.oled.bus if simulation and settings.oled.part == "sim" else None
        parts.append(Oled(box, settings, panel, bus))
    voice = Voice(box, settings.voice, folder, _speaker(settings, simulation, installed))
    box.add_tool(Tool("voice", TITLE, partial(adjust, voice, folder)))
    if settings.buttons.part != "absent":
        pins = simulation.pins.factory if simulation and settings.buttons.part == "sim" else None
        parts.append(Buttons(box, settings.buttons, partial(_take_key, panel, voice), pins))
    if simulation and settings.camera.part == "sim":
        camera = simulation.tray
        parts.append(StartUpJob("drawn deck", partial(simulation.teach_deck, folder)))
    sources = PageSources(speech=voice.wav, doctor=doctor.examine)
    if camera or settings.camera.part != "absent":
        parts.append(camera_part := CameraPart(box, settings.camera, folder, camera))
        parts.append(camera_part.keeper)
        sources = replace(sources, camera=camera_part.preview, keeper=camera_part.keeper)
    if simulation and simulation.bowls:
        parts += [simulation.bowls, simulation.bowls.fit(box, settings.bowls)]
    elif settings.bowls.part != "absent":
        parts.append(Bowls(box, settings.bowls, partial(usb_ports, settings.bowls.port), folder))
    if simulation:
        virtual = partial(_virtual_table, simulation, panel, sources.camera)
        sources = replace(sources, addition=virtual)
    wifi = None
    if installed.wifi_bus and settings.page.enabled:
        wifi = Wifi(box, settings.wifi.mode, folder, installed.wifi_bus, lambda: pages[0].address())
    pages: list[Page] = fit_page(box, settings.page, folder, replace(sources, wifi=wifi))
    if wifi:
        WifiGuide(box, wifi, box.tools[pairing.TOOL], box.tools[joining.TOOL])
        parts.append(wifi)
    if simulation and pages:
        sensors = [sensor for part in parts if isinstance(part, Bowls) for sensor in part.sensors]
        box.on_change(partial(simulation.set_table, sensors))
    games = StartUpJob("games", partial(_load_games, box), _HEAD_START_S)
    parts += [*pages, BackupPart(box), FileWatch(box, folder), games, voice, Voltage(box)]
    return Assembly(box, panel, parts, pages[0] if pages else None, doctor, simulation)


def _speaker(
    settings: Settings, simulation: "Simulation | None", installed: Installed
) -> Speaker | None:
    """With none there is still a voice, for the table view to play."""
    if settings.voice.part == "real":
        return AlsaSpeaker(settings.voice.device, owned=installed.box)
    return simulation.speaker if simulation and settings.voice.part == "sim" else None


def _load_games(box: Box) -> None:
    """Off the referee's thread, so that New campaign opens at once."""
    box.reporter("games", "game.broken")(" ".join(map(str, broken_games().values())))


def _take_key(panel: Panel, voice: Voice, key: Key) -> None:
    if isinstance(key, Press):
        voice.hush()
    panel.key(key)


def _virtual_table(
    simulation: "Simulation", panel: Panel, camera: Callable[[], object], served: "Served"
) -> "Addition":
    from fatebox.app.virtual_routes import virtual_table  # FastAPI loads on the page's own thread

    return virtual_table(simulation, panel, camera, served)
