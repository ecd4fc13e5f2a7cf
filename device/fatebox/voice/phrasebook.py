"""A Piper voice in the data folder, and the phrases that have been prepared in it.

Piper takes seconds a line on a Pi, so the box only ever joins clips that were made ahead.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from fatebox.files import VOICES
from fatebox.voice import ear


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

    def lacking(self, phrases: Iterable[str]) -> list[str]:
        return [phrase for phrase in dict.fromkeys(phrases) if not self.clips(phrase)]
