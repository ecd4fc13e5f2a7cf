"""Text as one-bit pictures, small and large."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

import font_roboto
from PIL import Image, ImageDraw, ImageFont

from fatebox.panel.glyphs import ACCENTS, GLYPHS, TAILS

WIDTH, HEIGHT = 128, 64
LINE = 10  # from one small line to the next
ASCENT = 10  # a small line's picture has its baseline here, leaving room for accents

_SMALL, _CAPITAL, _SPACE = 9, 7, 2
_WORD = re.compile(r"\([^()]{1,14}\)\S*|\S+")  # a short bracket stays on one line
_NARROWEST = 0.72  # how far large words are squeezed before they are made smaller


@cache
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    path = font_roboto.font_files["RobotoBold" if bold else "Roboto"]
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(1024)
def _glyph(char: str) -> Image.Image:
    """The box's own letter, with any accent; other scripts fall back on the font."""
    base, *marks = list(unicodedata.normalize("NFD", char))
    above = [ACCENTS[mark] for mark in marks if mark in ACCENTS]
    below = [TAILS[mark] for mark in marks if mark in TAILS]
    rows = GLYPHS.get("ı" if base == "i" and above else base)
    if rows is None:
        picture = Image.new("1", (20, ASCENT + 3))
        ImageDraw.Draw(picture).text((4, ASCENT), char, 1, _font(_SMALL, bold=False), "ls")
        left, _, right, _ = picture.getbbox() or (0, 0, _SPACE, 0)
        return picture.crop((left, 0, right, picture.height))
    picture = Image.new("1", (max(map(len, rows)), ASCENT + 3))
    top = ASCENT - _CAPITAL
    pieces: list[tuple[int, Sequence[str]]] = [(top, rows), *((ASCENT, tail) for tail in below)]
    if above:
        pieces.append((top - 1 if rows[0] == "-" else top - 2, above[-1]))
    for first, piece in pieces:
        for y, row in enumerate(piece, first):
            for x in (x for x, dot in enumerate(row) if dot == "#"):
                picture.putpixel((min(x, picture.width - 1), y), 255)
    return picture


@lru_cache(1024)
def width(text: str) -> int:
    return max(0, sum(_glyph(char).width + 1 for char in text) - 1)


def shortened(text: str, room: int) -> str:
    """The middle gives way, since a line's end is often its point."""
    text = unicodedata.normalize("NFC", text)
    if width(text) <= room:
        return text
    for kept in range(min(len(text), room // 2), 1, -1):
        short = f"{text[: kept // 2].rstrip()}…{text[kept // 2 - kept :].lstrip()}"
        if width(short) <= room:
            return short
    return "…"


@lru_cache(256)
def small(text: str, room: int = WIDTH) -> Image.Image:
    text = shortened(text, room)
    picture, x = Image.new("1", (width(text), ASCENT + 3)), 0
    for glyph in map(_glyph, text):
        picture.paste(glyph, (x, 0))
        x += glyph.width + 1
    return picture


@lru_cache(256)
def wrapped(text: str, room: int = WIDTH - 4) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.splitlines():
        line = ""
        for word in _WORD.findall(paragraph):
            if line and width(f"{line} {word}") > room:
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
            while width(line) > room:
                fits = max(n for n in range(1, min(len(line), room)) if width(line[:n]) <= room)
                lines.append(line[:fits])
                line = line[fits:]
        lines.append(line)
    return tuple(lines)


@lru_cache(128)
def large(text: str, room: int, height: int, most: int = 28) -> Image.Image:
    """As big as fits: squeezed, then smaller, then on two lines, and only then cut short."""
    words = text.split()
    for size in range(min(most, height + 4), 12, -1):
        if fitted := _squeezed(text, size, room, height):
            return fitted
        if len(words) > 1 and size <= height * 0.55:
            cut = min(
                range(1, len(words)), key=lambda n: abs(2 * len(" ".join(words[:n])) - len(text))
            )
            halves = (" ".join(words[:cut]), " ".join(words[cut:]))
            if fitted := _squeezed("\n".join(halves), size, room, height):
                return fitted
    if fitted := _squeezed(text, 12, room, height):
        return fitted
    picture = small(text, room)
    return picture.crop(picture.getbbox() or (0, 0, 1, 1))


def _squeezed(text: str, size: int, room: int, height: int) -> Image.Image | None:
    font = _font(size, bold=True)
    if max(map(font.getlength, text.split("\n")), default=0) * _NARROWEST > room:
        return None
    grey = Image.new("L", (2 * room + 8, 3 * size))
    ImageDraw.Draw(grey).text((room + 4, 4), text, 255, font, "ma", spacing=0, align="center")
    grey = grey.crop(grey.point(lambda level: 255 if level > 127 else 0).getbbox() or (0, 0, 1, 1))
    if grey.height > height:
        return None
    grey = grey.resize((min(grey.width, room), grey.height), Image.Resampling.BILINEAR)
    return grey.point(lambda level: 255 if level > 135 else 0, "1")
