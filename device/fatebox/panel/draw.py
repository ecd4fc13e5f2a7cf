"""A pure function from a screen to its 128 by 64 picture."""

from functools import lru_cache
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw

from fatebox.panel.lettering import HEIGHT, LINE, WIDTH, large, small, width, wrapped
from fatebox.panel.screens import Banner, Code, Footer, Listing, Row, Screen, Slot, Spelling

BODY = 13  # the first line of pixels under the header
BESIDE_A_CODE = WIDTH - HEIGHT - 3
_NAME = 14
_GAP = 4  # between a row's two ends
_LISTED = WIDTH - 3  # the room beside a scroll bar
_SMALLEST_SLOT, _LARGEST_SLOT = 13, 29
_PIPS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}


def visible_rows(footer: bool) -> int:
    rows = (HEIGHT - BODY) // LINE
    return rows - 1 if footer else rows


def lines_of(row: Row, room: int = _LISTED) -> tuple[Row, ...]:
    """A row on as many lines as it takes; those after its first are indented."""
    if _fits(row, room):
        return (row,)
    first, *rest = wrapped(row.left, room - _GAP) or ("",)
    *lines, last = [Row(first), *(Row(f" {line}") for line in rest)]
    if _fits(joined := Row(last.left, row.right), room):
        return (*lines, joined)
    ends = (Row("", line) for line in wrapped(row.right, room))
    return (*lines, last, *ends) if row.left else tuple(ends)


def _fits(row: Row, room: int) -> bool:
    return width(row.left) + width(row.right) + (_GAP if row.left and row.right else 0) <= room


@lru_cache(8)
def draw(screen: Screen) -> Image.Image:
    page = _Page()
    match screen:
        case Banner():
            _banner(page, screen)
        case Listing():
            _listing(page, screen)
        case Spelling():
            _spelling(page, screen)
        case Code():
            _code(page, screen)
    return page.picture


class _Page:
    def __init__(self) -> None:
        self.picture = Image.new("1", (WIDTH, HEIGHT))
        self.pen = ImageDraw.Draw(self.picture)

    def stamp(self, ink: Image.Image, x: int, y: int, lit: bool = True) -> None:
        self.picture.paste(255 if lit else 0, (x, y, x + ink.width, y + ink.height), ink)

    def centre(self, ink: Image.Image, box: tuple[int, int, int, int], lit: bool = True) -> None:
        left, top, right, bottom = box
        self.stamp(ink, (left + right - ink.width) // 2, (top + bottom - ink.height) // 2, lit)

    def text(self, text: str, x: int, y: int, room: int = WIDTH, lit: bool = True) -> None:
        if text:
            self.stamp(small(text, room), x, y - 2, lit)

    def row(self, row: Row, y: int, left: int = 0, right: int = WIDTH, lit: bool = True) -> None:
        """Where both do not fit, the longer gives way."""
        room = right - left - (_GAP if row.left and row.right else 0)
        value = min(width(row.right), max(room - width(row.left), room * 3 // 5))
        self.text(row.left, left, y, room - value, lit)
        self.text(row.right, right - small(row.right, value).width, y, value, lit)

    def bar(self, top: int, left: int = 0, right: int = WIDTH) -> None:
        self.pen.rectangle((left, top, right - 1, top + LINE - 1), fill=255)

    def header(self, header: Row, progress: tuple[int, int] | None = None) -> None:
        self.row(header, 1)
        self.pen.point([(x, BODY - 2) for x in range(0, WIDTH, 2)], fill=255)
        if progress and progress[0]:
            done = (WIDTH - 1) * min(progress) // max(progress[1], 1)
            self.pen.rectangle((0, BODY - 2, done, BODY - 1), fill=255)

    def footer(self, footer: Footer) -> None:
        top, left, count = HEIGHT - LINE, 0, len(footer.texts)
        # A long label borrows its neighbours' spare room.
        needs = [max(width(text) + 3, WIDTH // (count + 1)) for text in footer.texts]
        if max(needs) <= WIDTH // count:
            needs = [1] * count
        for place, text in enumerate(footer.texts):
            right = (WIDTH + 1) * sum(needs[: place + 1]) // sum(needs) - 1
            if lit := footer.lit or (count > 1 and bool(text)):
                self.pen.rectangle((left, top, right - 1, HEIGHT), fill=255)
            room = right - left - (2 if lit else 0)
            self.text(text, (left + right - small(text, room).width) // 2, top, room, not lit)
            left = right + 1


def _banner(page: _Page, screen: Banner) -> None:
    top, bottom = 0, HEIGHT
    if screen.header != Row(""):
        page.header(screen.header, screen.progress)
        top = BODY
    if screen.footer:
        page.footer(screen.footer)
        bottom -= LINE + 1
    for row in reversed(screen.lines):
        bottom -= LINE
        page.row(row, bottom)
    if screen.more:
        page.text("▾", WIDTH - 5, bottom - LINE + 1)
    if screen.name:
        wanted = min(width(screen.name.right), WIDTH * 2 // 3)
        name = large(screen.name.left, WIDTH - wanted - _GAP, _NAME, most=14)
        page.centre(name, (0, top, name.width, top + _NAME))
        page.row(Row("", screen.name.right), top + 2, left=name.width + _GAP)
        top += _NAME
    if screen.slots and screen.word:
        share = 40 if len(screen.slots) <= 8 else 30  # per cent of the width, at the most
        word = large(screen.word, WIDTH * share // 100, bottom - top - 2, most=44)
        page.centre(word, (WIDTH - word.width, top, WIDTH, bottom))
        _slots(page, screen.slots, top, bottom, WIDTH - word.width - _GAP)
    elif screen.slots:
        _slots(page, screen.slots, top, bottom, WIDTH)
    elif screen.word:
        room = WIDTH - (14 if screen.more else 4)
        page.centre(large(screen.word, room, bottom - top - 1), (0, top, WIDTH, bottom))


def _slots(page: _Page, slots: tuple[Slot, ...], top: int, bottom: int, room: int) -> None:
    """In as many rows as make them largest. Of too many, the page with the picked one shows."""
    most_down = max(1, (bottom - top) // (_SMALLEST_SLOT + 1))
    most = room // (_SMALLEST_SLOT + 2) * most_down
    picked = next((place for place, slot in enumerate(slots) if slot.picked), 0)
    if len(slots) > most and not slots[picked].picked:
        slots = (*slots[: most - 1], Slot("…"))
    slots = slots[picked // most * most :][:most]

    def size_in(rows: int) -> int:
        return min(_LARGEST_SLOT, room // ceil(len(slots) / rows) - 2, (bottom - top) // rows - 1)

    down = max(range(1, most_down + 1), key=size_in)
    across, size = ceil(len(slots) / down), size_in(down)
    size -= 1 - size % 2  # odd, so that a pip can sit in the middle
    left = (room - across * (size + 2) + 2) // 2
    top += (bottom - top - down * (size + 1) + 1) // 2
    for place, slot in enumerate(slots):
        row, column = divmod(place, across)
        _slot(page, slot, left + column * (size + 2), top + row * (size + 1), size)


def _slot(page: _Page, slot: Slot, x: int, y: int, size: int) -> None:
    """A picked die is lit, a doubted one has a broken edge, and a dropped one is struck out."""
    edge, ink = size - 1, not slot.picked
    page.pen.rounded_rectangle((x, y, x + edge, y + edge), 3, 255 if slot.picked else 0, 255)
    if slot.doubted:
        for step in range(2, edge - 1, 3):
            gaps = [(x + step, y), (x + step, y + edge), (x, y + step), (x + edge, y + step)]
            page.pen.point(gaps, fill=0)
    if slot.pips and slot.face in _PIPS and size >= 17 and not slot.doubted:
        radius, apart = size // 11, size * 2 // 7
        for row, column in (divmod(int(place), 3) for place in _PIPS[slot.face or ""]):
            cx, cy = x + size // 2 + (column - 1) * apart, y + size // 2 + (row - 1) * apart
            pip = (cx - radius, cy - radius, cx + radius, cy + radius)
            page.pen.ellipse(pip, 255 if ink else 0)
    else:
        text = f"{slot.face or ''}?" if slot.doubted or slot.face is None else slot.face
        page.centre(large(text, size - 3, size - 5, most=20), (x, y, x + size, y + size), ink)
    if slot.dropped:
        page.pen.line((x + 1, y + edge - 1, x + edge - 1, y + 1), fill=255)


def _listing(page: _Page, screen: Listing) -> None:
    page.header(screen.header)
    if screen.footer:
        page.footer(screen.footer)
    room, margin = visible_rows(bool(screen.footer)), 0 if screen.cursor is None else 2
    lines, picked = _listed(screen, _LISTED - 2 * margin, room)
    spare = max(0, len(lines) - room)
    first = min(_first_line(screen, picked, room), spare)
    right = _LISTED if spare else WIDTH
    for place, line in enumerate(lines[first : first + room], first):
        y = BODY + (place - first) * LINE
        if place not in picked:
            indent = 0 if place < len(screen.intro) else margin
            page.row(line, y, indent, right - indent)
        elif not screen.editing:
            page.bar(y, 0, right)
            page.row(line, y, margin, right - margin, lit=False)
        else:
            page.text(line.left, margin, y)
            if line.right:
                page.bar(y, right - width(line.right) - 2 * margin, right)
                page.row(Row("", line.right), y, margin, right - margin, lit=False)
    if spare:
        track = room * LINE
        thumb = max(4, track * room // len(lines))
        y = BODY + (track - thumb) * first // spare
        page.pen.line((WIDTH - 1, y, WIDTH - 1, y + thumb - 1), fill=255)


def _listed(screen: Listing, room: int, height: int) -> tuple[list[Row], range]:
    """Every line, and which of them are the picked row's."""
    lines, picked = [Row(line) for line in screen.intro], range(0)
    for place, row in enumerate(screen.rows):
        if place != screen.cursor:
            lines += lines_of(row, room)
            continue
        own = lines_of(Row(row.left, f"‹ {row.right} ›") if screen.editing else row, room)
        if len(own) > height:  # as in a line, the middle gives way
            own = (*own[: height - 3], Row(" …"), *own[-2:])
        picked = range(len(lines), len(lines) + len(own))
        lines += own
    return lines, picked


def _first_line(screen: Listing, picked: range, room: int) -> int:
    """The picked row keeps to the middle, but the intro stays for as long as it can."""
    if screen.cursor is None:
        return screen.top
    if screen.intro:
        return min(picked.start, max(0, picked.stop - room))
    return max(0, picked.start - max(0, room - len(picked) + 1) // 2)


def _spelling(page: _Page, screen: Spelling) -> None:
    page.header(screen.header)
    page.footer(screen.footer)
    page.centre(large(f"{screen.text[-18:]}_", WIDTH, 21, most=17), (0, BODY, WIDTH, 35))
    middle, top = len(screen.ring) // 2, 38
    page.pen.rounded_rectangle((WIDTH // 2 - 8, top - 2, WIDTH // 2 + 7, top + 12), 2, 255)
    for place, letter in enumerate(screen.ring, -middle):
        x = WIDTH // 2 + place * 14 + (2 if place > 0 else -2 if place else 0)
        page.text(letter, x - width(letter) // 2, top, lit=bool(place))


def _code(page: _Page, screen: Code) -> None:
    import segno  # slow to import, and rarely wanted

    code = segno.make(screen.content, error="L", micro=False)
    scale = max(1, (HEIGHT - 4) // len(code.matrix))
    code.save(png := BytesIO(), "png", scale=scale, border=0, dark="white", light="black")
    page.pen.rectangle((0, 0, HEIGHT - 1, HEIGHT - 1), fill=255)
    page.centre(Image.open(png).convert("1"), (0, 0, HEIGHT, HEIGHT), lit=False)
    for place, line in enumerate(wrapped(screen.text, BESIDE_A_CODE)):
        page.text(line, HEIGHT + 3, 2 + place * LINE)
