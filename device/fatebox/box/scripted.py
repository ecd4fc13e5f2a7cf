"""Guides written as generators, which then read from top to bottom."""

from collections.abc import Generator
from contextlib import suppress

from fatebox.box.guide import Prompt

# A script yields what to show, and is sent the host's choice, or None each time that it is shown.
Script = Generator[Prompt, str | None, None]


class Scripted:
    def __init__(self, script: Script) -> None:
        self._script = script

    def prompt(self) -> Prompt | None:
        return next(self._script, None)

    def choose(self, option: str) -> None:
        with suppress(StopIteration):
            self._script.send(option)

    def close(self) -> None:
        self._script.close()


def ask(prompt: Prompt) -> Generator[Prompt, str | None, str]:
    while (choice := (yield prompt)) is None:
        pass
    return choice
