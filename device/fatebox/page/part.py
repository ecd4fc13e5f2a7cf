"""The page as a part of the box. The port is taken at once; FastAPI loads on its own thread."""

import errno
import logging
import socket
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from fatebox.box.loop import Box
from fatebox.errors import Fault, cause_of
from fatebox.page.joining import Door
from fatebox.page.keys import Keys
from fatebox.page.network import lan_address
from fatebox.page.pairing import pairing_tool
from fatebox.page.sources import PageSources
from fatebox.settings.sections import PageSettings

if TYPE_CHECKING:
    from fatebox.page.server import Server

_HEAD_START_S = 0.5  # for the OLED's first screen, which the imports would compete with
_LOOK_S = 2.0
_CLOSING_S = 3.0

log = logging.getLogger(__name__)


def fit_page(box: Box, settings: PageSettings, folder: Path, sources: PageSources) -> "list[Page]":
    return [Page(box, settings, folder, sources)] if settings.enabled else []


class Page:
    """Until the port is had, `url` is empty and `fault` says why."""

    name = "page"

    def __init__(
        self, box: Box, settings: PageSettings, folder: Path, sources: PageSources
    ) -> None:
        self.box, self.folder, self.sources = box, folder, sources
        self.keys = Keys(folder, box.clock, box.reporter("pairings", "pairings.file"))
        box.referee.on_restored.append(self.keys.take_in_restored)
        self.url = self.fault = ""
        self.settings = settings
        self._port = settings.port
        self._socket: socket.socket | None = None
        self._server: Server | None = None
        self._thread: threading.Thread | None = None
        self._stepped = self._closed = False
        box.add_tool(pairing_tool(self.keys, self.address))
        self.door = Door(box, self.keys, self.address)
        self._listen()

    @property
    def link(self) -> str:
        """`url` with the box's own key, which is not for a log."""
        return self.url and f"{self.url}?key={self.keys.own}"

    def address(self) -> str:
        """`host:port` on the home network; empty while the page is closed to it."""
        return f"{lan_address()}:{self._port}" if self.settings.network else ""

    def step(self) -> float:
        if not self._stepped:
            self._stepped = True
            return _HEAD_START_S
        if not self._thread and (listening := self._socket or self._listen()):
            self._thread = threading.Thread(
                target=self._serve, args=(listening,), name="page server", daemon=True
            )
            self._thread.start()
        return _LOOK_S

    def close(self) -> None:
        self._closed = True
        if self._server:
            self._server.stop()
        if self._thread:
            self._thread.join(_CLOSING_S)
        elif self._socket:
            self._socket.close()

    def _listen(self) -> socket.socket | None:
        """Browsers that come before the server is up wait in the socket's queue."""
        host = "0.0.0.0" if self.settings.network else "127.0.0.1"
        try:
            self._socket = socket.create_server((host, self._port))
        except OSError as error:
            why = "is taken" if error.errno == errno.EADDRINUSE else "is not allowed"
            text = f"No page: port {self._port} {why}. Set page.port to another."
            self._report(Fault("page.port", self.name, text, cause_of(error)))
            return None
        # asyncio leaves Nagle's delay on for a socket that it did not make; this is inherited.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._port = self._socket.getsockname()[1]
        self.url = f"http://127.0.0.1:{self._port}/"
        self.box.post(lambda: self.box.referee.lock.announce(self.url))
        self.fault = ""
        self.box.mended(self.name)
        return self._socket

    def _serve(self, listening: socket.socket) -> None:
        with listening:
            try:
                from fatebox.page.feed import Feed
                from fatebox.page.routing import Served
                from fatebox.page.server import Server

                box, proxy = self.box, self.settings.proxy
                served = Served(
                    box, self.folder, self.keys, Feed(box), self.address, self.door, proxy
                )
                self._server = Server(served, self.sources)
                if not self._closed:
                    self._server.run(listening)
            except Exception:
                log.exception("The page failed")
                text = "The page failed. See the log, and start the box again."
                self._report(Fault("page.crashed", self.name, text))

    def _report(self, fault: Fault) -> None:
        self.fault = fault.text
        self.box.report(fault)
