"""Spelling a name with the knob."""

from collections.abc import Callable
from string import ascii_lowercase

from fatebox.panel.mode import Mode, Stack
from fatebox.panel.screens import Footer, Row, Screen, Spelling

_DONE, _SPACE = "✓", "_"
_ACCENTS = "àáâãäåæçčèéêëěìíîïłñńòóôõöøőřšśßùúûüýžż"
_SETS = {"abc": ascii_lowercase + _SPACE, "éüñ": _ACCENTS, "1-'": "1234567890-'." + _SPACE}
_AROUND = 4


class Speller(Mode):
    """Each word starts with a capital. The check buttons change letters and case, and finish."""

    advice = "Turn the knob to a letter, and press it. The right button finishes."

    def __init__(
        self, stack: Stack, title: str, text: str, longest: int, done: Callable[[str], object]
    ) -> None:
        super().__init__(stack)
        self._title, self._text, self._longest, self._done = title, text, longest, done
        self._set, self._other_case, self._cursor = 0, False, 0

    def screen(self) -> Screen:
        ring = self._ring()
        near = (ring[(self._cursor + step) % len(ring)] for step in range(-_AROUND, _AROUND + 1))
        following = list(_SETS)[(self._set + 1) % len(_SETS)]
        footer = Footer((following, "A/a", "Done"))
        return Spelling(Row(self._title, "Back deletes"), self._text, tuple(near), footer)

    def turn(self, steps: int) -> None:
        self._cursor = (self._cursor + steps) % len(self._ring())

    def press(self) -> None:
        letter = self._ring()[self._cursor]
        if letter == _DONE:
            self._finish()
        elif len(self._text) < self._longest:
            self._text += " " if letter == _SPACE else letter
            self._other_case = False

    def back(self) -> None:
        if self._text:
            self._text = self._text[:-1]
        else:
            self.stack.pop()

    def button(self, place: int) -> bool:
        if place == 0:
            self._set, self._cursor = (self._set + 1) % len(_SETS), 0
        elif place == 1:
            self._other_case = not self._other_case
        else:
            self._finish()
        return True

    def _ring(self) -> list[str]:
        capitals = (self._text[-1:] in ("", " ")) != self._other_case
        letters = list(_SETS.values())[self._set]
        return [*(c.upper() if capitals and c != "ß" else c for c in letters), _DONE]

    def _finish(self) -> None:
        self._done(self._text.strip())
        if self in self.stack.modes:
            self.stack.pop()
