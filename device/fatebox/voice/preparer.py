"""Has Piper prepare new names and phrases in a process of its own, at the lowest priority."""

import json
import logging
import subprocess
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from itertools import islice

from fatebox.voice.phrasebook import Phrasebook

_AT_A_TIME = 50

log = logging.getLogger(__name__)


class Preparer:
    def __init__(self, book: Phrasebook) -> None:
        self._book = book
        self._wanted: dict[str, None] = {}
        self._tried: set[str] = set()
        self._working: subprocess.Popen[bytes] | None = None

    def want(self, phrases: Iterable[str]) -> None:
        new = [phrase for phrase in phrases if phrase not in self._tried]
        self._tried.update(new)
        self._wanted |= dict.fromkeys(self._book.lacking(new))

    def work(self) -> None:
        """Returns at once."""
        if self._working and self._working.poll() is None:
            return
        if self._working and self._working.returncode:
            log.warning("Piper could not prepare some phrases; espeak-ng speaks them")
        self._working = None
        if self._wanted and self._book.model.exists() and find_spec("piper"):
            batch = list(islice(self._wanted, _AT_A_TIME))
            self._wanted = dict.fromkeys(islice(self._wanted, _AT_A_TIME, None))
            worker = [sys.executable, "-m", "fatebox.voice.piper", str(self._book.folder)]
            self._working = subprocess.Popen(["nice", "-n", "19", *worker, json.dumps(batch)])

    def close(self) -> None:
        if self._working:
            self._working.kill()
            self._working.wait()
