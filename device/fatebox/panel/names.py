"""Where a line is too long, its names give way, so that its end is never what is lost."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from fatebox.panel.lettering import WIDTH, width
from fatebox.panel.screens import Code, Row, Screen
from fatebox.referee.view import View

_LONG_NAME = 14
_LETTERS = (_LONG_NAME, 8, 5, 3)  # of a first word, in ever shorter forms
_GAP = 4  # pixels between a row's two ends, and round a lit footer


class Names:
    """The table's names in ever shorter forms, each of which still tells them apart."""

    def __init__(self, names: Sequence[str]) -> None:
        longest_first = sorted(names, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")
        self._forms: list[dict[str, str]] = []
        forms = {name: name for name in names}
        for letters in _LETTERS:
            forms = _shorter(forms, letters)
            self._forms.append(forms)

    def forms(self, text: str) -> Iterator[str]:
        """The text with shorter and shorter names. A very long one never goes in full."""
        pieces = self._pattern.split(text)
        return ("".join(forms.get(piece, piece) for piece in pieces) for forms in self._forms)

    def brief(self, text: str) -> str:
        return next(self.forms(text))

    def fit(self, text: str, room: int = WIDTH) -> str:
        """The longest form that fits a line, or else the shortest."""
        forms = list(self.forms(text))
        return next((form for form in forms if width(form) <= room), forms[-1])


_names = lru_cache(2)(Names)


def names_at(view: View) -> Names:
    return _names(tuple(sheet.name for sheet in view.table.seats))


def fitted(screen: Screen, names: Names) -> Screen:
    """With the names in its header and its footer made to fit."""
    if isinstance(screen, Code):
        return screen
    left, right = screen.header.left, names.fit(screen.header.right, WIDTH // 2)
    screen = replace(screen, header=Row(names.fit(left, WIDTH - _GAP - width(right)), right))
    if screen.footer and len(screen.footer.texts) == 1:
        text = names.fit(screen.footer.texts[0], WIDTH - _GAP)
        screen = replace(screen, footer=replace(screen.footer, texts=(text,)))
    return screen


def _shorter(forms: dict[str, str], letters: int) -> dict[str, str]:
    """Each name that is longer than this takes its first short form that is nobody else's."""
    shorter = dict(forms)
    for name in (name for name in forms if len(name) > letters):
        others = [other for other in forms if other != name]
        taken = {form.casefold() for other in others for form in _short_forms(other, letters)}
        free = (form for form in _short_forms(name, letters) if form.casefold() not in taken)
        shorter[name] = min(next(free, name), forms[name], key=len)
    return shorter


def _short_forms(name: str, letters: int) -> list[str]:
    """`Cultist of the Deep 3` keeps its number, and two Alexandras their initials."""
    first, *rest = name.split()
    start = first[:letters]
    if not rest:
        return [start, f"{start}…{first[-2:]}"]
    if rest[-1].isdecimal():
        return [f"{start} {rest[-1]}", f"{start} {rest[0][0]} {rest[-1]}"]
    return [start, f"{start} {rest[-1][0]}", f"{start} {rest[-1][:letters]}"]
