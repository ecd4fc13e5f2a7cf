"""A box in real time, until it is told to stop."""

import logging
import os
import signal
import stat
import sys
import threading
import time
import webbrowser
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from fatebox.app.assembly import Installed, assemble
from fatebox.app.first_start import FirstStart
from fatebox.box.loop import Box
from fatebox.box.parts import Threads
from fatebox.camera.source import Camera
from fatebox.errors import FateboxError
from fatebox.kept.log import keep_log
from fatebox.settings.file import Settings
from fatebox.upkeep.power import shutdown_tool
from fatebox.upkeep.watchdog import Watchdog

if TYPE_CHECKING:
    from fatebox.sim.simulation import Simulation


def run_box(folder: Path, settings: Settings, source: str | None, browse: bool) -> None:
    """`source` names photographs, a video or a webcam to use as the camera."""
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("fatebox").setLevel(logging.INFO)
    camera = None
    if source is not None:
        from fatebox.camera.stand_ins import open_camera

        camera = open_camera(source, time.monotonic)
    made = assemble(folder, settings, camera=camera, installed=Installed.from_environment())
    simulation = made.simulation
    keep_log(folder)  # once the folder is this box's own
    with closing(made.box):
        # A real box plays on with no page; a simulated one may have no other way in.
        if simulation and made.page and made.page.fault:
            raise FateboxError(f"{made.page.fault} Or add --port 0 to take any free one.")
        url, link = (made.page.url, made.page.link) if made.page else ("", "")
        threads = Threads(made.box, made.parts)
        stop = threads.stopping.set
        watchdog = Watchdog()
        restart = stop if watchdog.supervised else None
        first_start = FirstStart(made.box, settings, folder, made.parts, restart)
        if not (simulation or camera):
            first_start.offer()
        made.box.add_tool(shutdown_tool(stop, watchdog.supervised))
        for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(ending, lambda *_: stop())
        print(_greeting(url, link), flush=True)
        if browse and link:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        if simulation and sys.stdin.isatty() and sys.stdout.isatty():
            _run_in_terminal(threads, made.box, simulation, link, camera)
        else:
            threads.run(watchdog.feed)
    if not threads.all_stopped:
        # All is stored. Python's own exit would abort a thread that is inside OpenCV.
        logging.shutdown()
        os._exit(0)


def _greeting(url: str, link: str) -> str:
    """The key is for a terminal or a pipe. A file, or systemd's socket, is a log."""
    if not url:
        return "Fatebox is running"
    if sys.stdout.isatty() or stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode):
        return f"Fatebox is running; its page is at {link}"
    return f"Fatebox is running; `fatebox key` prints the ?key= for its page at {url}"


def _run_in_terminal(
    threads: Threads, box: Box, simulation: "Simulation", url: str, camera: Camera | None
) -> None:
    from fatebox.app.terminal import Terminal

    logging.getLogger("fatebox").setLevel(logging.ERROR)  # it shows the faults itself
    terminal = Terminal(box, simulation, url, getattr(camera, "throw", None))

    def referee() -> None:
        threads.run()
        terminal.stop()

    (running := threading.Thread(target=referee, name="referee")).start()
    try:
        terminal.run()
    finally:
        threads.stopping.set()
        running.join()
