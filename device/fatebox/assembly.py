"""Putting a box together from its settings. Any part can be real, simulated or absent."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from fatebox.bowls.part import fit_bowls
from fatebox.box import Box
from fatebox.doctor.part import Doctor
from fatebox.eye.camera import Camera
from fatebox.eye.part import Eye, fit_eye
from fatebox.keeper import Keeper
from fatebox.page.part import Page, Windows, fit_page
from fatebox.panel.buttons import Buttons
from fatebox.panel.oled import Oled
from fatebox.panel.panel import Panel
from fatebox.parts import Part
from fatebox.referee import Referee
from fatebox.settings import Settings

if TYPE_CHECKING:
    from fatebox.sim.simulation import Simulation


@dataclass(frozen=True)
class Assembly:
    box: Box
    panel: Panel
    parts: list[Part]
    page: Page | None


def assemble(
    folder: Path,
    settings: Settings,
    simulation: "Simulation | None" = None,
    camera: Camera | None = None,
    clock: Callable[[], float] = time.monotonic,
) -> Assembly:
    """`simulation` stands in for each part that the settings call `sim`."""
    box = Box(Referee(folder, command="fatebox run", patient=True), clock)
    panel = Panel(box, settings.oled.blank_after_s)
    parts: list[Part] = []
    doctor = Doctor(box, settings, folder, parts)
    if settings.oled.part != "absent":
        bus = simulation.oled.bus if simulation and settings.oled.part == "sim" else None
        parts.append(Oled(box, settings.oled, panel, bus))
    if settings.buttons.part != "absent":
        pins = simulation.pins.factory if simulation and settings.buttons.part == "sim" else None
        parts.append(Buttons(box, settings.buttons, doctor.hearing(panel.key), pins))
    if simulation and settings.camera.part == "sim":
        camera = simulation.tray
        parts.append(simulation.deck_teacher(folder))
    parts += fit_eye(box, settings.camera, folder, camera)
    parts += fit_bowls(box, settings.bowls, folder, simulation.bowls if simulation else None)
    windows = Windows(doctor=doctor.examine, simulation=simulation)
    for eye in (part for part in parts if isinstance(part, Eye)):
        windows = replace(windows, camera=eye.preview)
    pages = fit_page(box, settings.page, folder, windows)
    parts += [*pages, doctor, Keeper(box)]
    return Assembly(box, panel, parts, pages[0] if pages else None)
