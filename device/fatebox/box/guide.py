"""Guided jobs (teaching, calibrating, the doctor), shown alike by the panel and the page.

Each is a generator, so that it reads from top to bottom. It runs on the referee's thread, and is
resumed after every input and tick: anything slow goes to another, and the guide `wait_for`s it.
Backing out closes the generator, so `finally` and `with` do its tidying.
"""

from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeAlias, TypeVar

from fatebox.errors import FateboxError
from fatebox.settings.file import change_setting
from fatebox_vision.errors import VisionError

T = TypeVar("T")

DONE, TRY_AGAIN = "Done", "Try again"
_background = ThreadPoolExecutor(1, "guides")


@dataclass(frozen=True)
class Wanted:
    """What a lesson waits to see in the tray."""

    kind: str  # of die, or "card"
    face: str  # the number on a die, or a card's id
    symbols: bool = False  # the die has symbols in place of numbers
    count: int = 1


@dataclass(frozen=True)
class Taken:
    """What a lesson last learnt, for the page to show."""

    name: str
    picture: str  # a data: address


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
    taken: Taken | None = None


# It yields what to show, and is sent the host's choice, or None each time that it is shown.
Steps: TypeAlias = Generator[Prompt, str | None, T]
Script: TypeAlias = Steps[None]


class Guide:
    """A script that is being shown."""

    def __init__(self, script: Script) -> None:
        self._script = script

    def prompt(self) -> Prompt | None:
        """The step to show, or None once the job is over."""
        return next(self._script, None)

    def choose(self, option: str) -> None:
        if (shown := self.prompt()) and option in shown.options:
            with suppress(StopIteration):
                self._script.send(option)

    def close(self) -> None:
        self._script.close()


@dataclass(frozen=True)
class Tool:
    """An entry of the set-up menu."""

    id: str
    label: str
    start: Callable[[], Script]


def ask(prompt: Prompt) -> Steps[str]:
    while (choice := (yield prompt)) is None:
        pass
    return choice


def tell(title: str, text: str, *options: str) -> Steps[str]:
    """Plain text, until the host picks one of the options, or else Done."""
    return ask(Prompt(title, text=text, options=options or (DONE,)))


def attempt(steps: Steps[T], title: str, *options: str) -> Steps[T | str]:
    """Their result. Where they fail, the host is told why, and it is the option that was picked."""
    try:
        return (yield from steps)
    except (FateboxError, VisionError) as error:
        return (yield from tell(title, str(error), *options))


def wait_until(ready: Callable[[], object], meanwhile: Prompt) -> Steps[str | None]:
    """The host's choice, if that comes first."""
    while not ready():
        if choice := (yield meanwhile):
            return choice
    return None


def wait_for(work: "Future[T]", meanwhile: Prompt) -> Steps[T]:
    """The result of slow work; whatever it raised is raised here."""
    while not work.done():
        yield meanwhile
    return work.result()


def in_background(job: Callable[[], T]) -> "Future[T]":
    """For slow work that belongs to no part's own thread."""
    return _background.submit(job)


def store_settings(folder: Path, section: str, **values: object) -> Script:
    for key, value in values.items():
        change = partial(change_setting, folder, f"{section}.{key}", value)
        yield from wait_for(in_background(change), Prompt("Settings", text="Saving."))
