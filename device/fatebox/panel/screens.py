"""Screens as values. Modes decide which to show, and `draw` turns one into pixels."""

from collections.abc import Mapping
from dataclasses import dataclass

OLED = "OLED"  # the part that shows them


@dataclass(frozen=True)
class Row:
    left: str
    right: str = ""


@dataclass(frozen=True)
class Slot:
    """One die."""

    face: str | None  # None is not known yet
    pips: bool = False
    doubted: bool = False
    picked: bool = False
    dropped: bool = False  # it does not count


@dataclass(frozen=True)
class Footer:
    """One text is centred; three stand over the check buttons."""

    texts: tuple[str, ...]
    lit: bool = False  # the knob's press acts on it


def over_buttons(labels: Mapping[int, str]) -> Footer | None:
    return Footer(tuple(labels.get(place, "") for place in range(3))) if labels else None


@dataclass(frozen=True)
class Banner:
    """For across the table: the word and the dice take all the room that is left.

    A blank header gives its room up too.
    """

    header: Row
    word: str = ""
    name: Row | None = None
    slots: tuple[Slot, ...] = ()
    lines: tuple[Row, ...] = ()
    footer: Footer | None = None
    more: bool = False  # the menu has the rest
    progress: tuple[int, int] | None = None


@dataclass(frozen=True)
class Listing:
    """Rows that scroll. With no cursor they are plain text, starting at the line `top`.

    A row that is too long takes more lines.
    """

    header: Row
    rows: tuple[Row, ...]
    cursor: int | None = None
    editing: bool = False  # the knob changes the picked row's value
    top: int = 0
    intro: tuple[str, ...] = ()
    footer: Footer | None = None


@dataclass(frozen=True)
class Spelling:
    header: Row
    text: str
    ring: tuple[str, ...]  # the picked letter is the middle one
    footer: Footer


@dataclass(frozen=True)
class Code:
    """A QR code with a few words beside it."""

    content: str
    text: str


Screen = Banner | Listing | Spelling | Code
