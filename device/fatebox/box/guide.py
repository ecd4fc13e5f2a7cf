"""Guided jobs (teaching, calibrating, the doctor), shown alike by the panel and the page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Wanted:
    """What a lesson waits to see in the tray."""

    kind: str  # of die, or "card"
    face: str  # the number on a die, or a card's id
    symbols: bool = False  # the die has symbols in place of numbers
    count: int = 1


@dataclass(frozen=True)
class Prompt:
    """One step. The OLED fits about 21 characters a line, and scrolls longer text."""

    title: str
    headline: str = ""  # drawn large: "The Tower", "Add 10"
    text: str = ""
    options: tuple[str, ...] = ()  # short labels; the knob starts on the first
    progress: tuple[int, int] | None = None
    qr: str = ""  # drawn as a QR code beside the text
    wants: Wanted | None = None


class Guide(Protocol):
    """Called on the referee's thread, so nothing here may be slow.

    A guide that waits on a sensor is fed by that sensor's part, and `prompt` is asked again
    after every input and tick.
    """

    def prompt(self) -> Prompt | None:
        """The step to show, or None once the job is over."""

    def choose(self, option: str) -> None:
        """The host picked one of the prompt's options."""

    def close(self) -> None:
        """The job ended or the host backed out; keep what was learnt so far."""


@dataclass(frozen=True)
class Tool:
    """An entry of the set-up menu."""

    id: str
    label: str
    start: Callable[[], Guide]
