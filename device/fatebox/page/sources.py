"""What whoever puts the box together hands to the page. Importing this loads no FastAPI."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fastapi import APIRouter

    from fatebox.camera.keeper import Keeper
    from fatebox.doctor.findings import Finding
    from fatebox.page.routing import Served
    from fatebox.wifi.part import Wifi


@dataclass(frozen=True)
class Addition:
    """Further routes and pages, such as the virtual table's."""

    routes: "APIRouter"
    pages: Mapping[str, str]  # a path to the name of its folder in static/js/


@dataclass(frozen=True)
class PageSources:
    """What the page shows of the other parts. The server's threads call these."""

    camera: Callable[[], bytes | None] = lambda: None  # the tray as a JPEG
    doctor: "Callable[[], Sequence[Finding]]" = lambda: ()
    speech: Callable[[int], bytes | None] = lambda number: None  # as a WAV file
    keeper: "Keeper | None" = None  # of the camera's pictures
    wifi: "Wifi | None" = None  # where the installer has allowed it
    addition: "Callable[[Served], Addition] | None" = None
