"""Every guide is a generator, so that it reads from top to bottom.

It runs on the referee's thread: anything slow goes to another, and the guide `wait_for`s it.
Backing out closes the generator, so `finally` and `with` do its tidying.
"""

from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TypeAlias, TypeVar

from fatebox.box.guide import Prompt

T = TypeVar("T")

# It yields what to show, and is sent the host's choice, or None each time that it is shown.
Steps: TypeAlias = Generator[Prompt, str | None, T]
Script: TypeAlias = Steps[None]

_background = ThreadPoolExecutor(1, "guides")


class Scripted:
    def __init__(self, script: Script) -> None:
        self._script = script

    def prompt(self) -> Prompt | None:
        return next(self._script, None)

    def choose(self, option: str) -> None:
        if (shown := self.prompt()) and option in shown.options:
            with suppress(StopIteration):
                self._script.send(option)

    def close(self) -> None:
        self._script.close()


def ask(prompt: Prompt) -> Steps[str]:
    while (choice := (yield prompt)) is None:
        pass
    return choice


def wait_for(work: "Future[T]", meanwhile: Prompt) -> Steps[T]:
    """The result of slow work; whatever it raised is raised here."""
    while not work.done():
        yield meanwhile
    return work.result()


def in_background(job: Callable[[], T]) -> "Future[T]":
    """For slow work that belongs to no part's own thread."""
    return _background.submit(job)
