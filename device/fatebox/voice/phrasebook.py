"""A Piper voice in the data folder, and the phrases that have been prepared in it.

Piper takes seconds a line on a Pi, so the box only ever joins clips that were made ahead.
"""

import hashlib
import json
import logging
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from fatebox.files import VOICES
from fatebox.voice import ear

_AT_A_TIME = 50

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Phrasebook:
    folder: Path

    @classmethod
    def named(cls, data: Path, name: str) -> "Phrasebook":
        return cls(data / VOICES / name)

    @property
    def model(self) -> Path:
        """Its description lies beside it, with `.json` added."""
        return self.folder / f"{self.folder.name}.onnx"

    def clip(self, phrase: str) -> Path:
        return self.folder / "phrases" / f"{hashlib.sha256(phrase.encode()).hexdigest()[:24]}.wav"

    def clips(self, phrase: str) -> list[Path] | None:
        """The phrase whole, or else in pieces; None where it is not prepared."""
        for pieces in ([phrase], ear.around_numbers(phrase)):
            if all(self.clip(piece).exists() for piece in pieces):
                return [self.clip(piece) for piece in pieces]
        return None


class Preparer:
    """Has Piper prepare new names and phrases in a process of its own, at the lowest priority."""

    def __init__(self, book: Phrasebook) -> None:
        self._book, self._wanted, self._tried = book, list[str](), set[str]()
        self._working: subprocess.Popen[bytes] | None = None

    def want(self, phrases: Iterable[str]) -> None:
        for phrase in phrases:
            if phrase not in self._tried and not self._book.clips(phrase):
                self._wanted.append(phrase)
            self._tried.add(phrase)

    def work(self) -> None:
        """Returns at once."""
        if self._working and self._working.poll() is None:
            return
        if self._working and self._working.returncode:
            log.warning("Piper could not prepare some phrases; espeak-ng speaks them")
        self._working = None
        if self._wanted and self._book.model.exists() and find_spec("piper"):
            batch, self._wanted = self._wanted[:_AT_A_TIME], self._wanted[_AT_A_TIME:]
            worker = [sys.executable, "-m", "fatebox.voice.piper", str(self._book.folder)]
            self._working = subprocess.Popen(["nice", "-n", "19", *worker, json.dumps(batch)])

    def close(self) -> None:
        if self._working:
            self._working.kill()
            self._working.wait()
