"""A pure function from a screen to its 128 by 64 picture."""

from functools import lru_cache

from PIL import Image, ImageDraw

from fatebox.panel.lettering import HEIGHT, LINE, WIDTH, large, small, width, wrapped
from fatebox.panel.screens import Banner, Code, Footer, Listing, Row, Screen, Slot, Spelling

BODY = 13  # the first line of pixels under the header
_NAME = 14
_SMALLEST_SLOT, _LARGEST_SLOT = 13, 29
_PIPS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}


def visible_rows(footer: bool) -> int:
    rows = (HEIGHT - BODY) // LINE
    return rows - 1 if footer else rows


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
        self.stamp(small(text, room), x, y - 2, lit)

    def row(self, row: Row, y: int, left: int = 0, right: int = WIDTH, lit: bool = True) -> None:
        """Where both do not fit, the longer gives way."""
        room = right - left - (4 if row.left and row.right else 0)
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
    page.header(screen.header, screen.progress)
    top, bottom = BODY, HEIGHT
    if screen.footer:
        page.footer(screen.footer)
        bottom -= LINE + 1
    if screen.more:
        page.text("▾", WIDTH - 5, bottom - LINE + 1)
    for row in reversed(screen.lines):
        bottom -= LINE
        page.row(row, bottom, right=WIDTH - 7 if screen.more else WIDTH)
    if screen.name:
        name = large(screen.name.left, WIDTH - width(screen.name.right) - 4, _NAME, most=14)
        page.centre(name, (0, top, name.width, top + _NAME))
        page.row(Row("", screen.name.right), top + 2)
        top += _NAME
    if screen.slots:
        _slots(page, screen.slots, top, bottom)
    elif screen.word:
        page.centre(large(screen.word, WIDTH - 4, bottom - top - 1), (0, top, WIDTH, bottom))


def _slots(page: _Page, slots: tuple[Slot, ...], top: int, bottom: int) -> None:
    most = WIDTH // (_SMALLEST_SLOT + 2)
    picked = next((place for place, slot in enumerate(slots) if slot.picked), 0)
    slots = slots[picked // (2 * most) * 2 * most :][: 2 * most]
    across = len(slots) if len(slots) <= most else (len(slots) + 1) // 2
    down = -(-len(slots) // across)
    size = min(_LARGEST_SLOT, WIDTH // across - 2, (bottom - top) // down - 1)
    size -= 1 - size % 2  # odd, so that a pip can sit in the middle
    left = (WIDTH - across * (size + 2) + 2) // 2
    top += (bottom - top - down * (size + 1) + 1) // 2
    for place, slot in enumerate(slots):
        row, column = divmod(place, across)
        _slot(page, slot, left + column * (size + 2), top + row * (size + 1), size)


def _slot(page: _Page, slot: Slot, x: int, y: int, size: int) -> None:
    """The picked die is lit, and a doubted one has a broken edge and a question mark."""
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


def _listing(page: _Page, screen: Listing) -> None:
    page.header(screen.header)
    if screen.footer:
        page.footer(screen.footer)
    for place, line in enumerate(screen.intro):
        page.text(line, 0, BODY + place * LINE)
    top, room = (
        BODY + len(screen.intro) * LINE,
        visible_rows(bool(screen.footer)) - len(screen.intro),
    )
    spare = max(0, len(screen.rows) - room)
    first = min(screen.top if screen.cursor is None else max(0, screen.cursor - room // 2), spare)
    right = WIDTH - 3 if spare else WIDTH
    if screen.cursor is not None:
        y, value = top + (screen.cursor - first) * LINE, screen.rows[screen.cursor].right
        start = max(0, right - width(f"‹ {value} ›") - 4) if screen.editing else 0
        page.bar(y, start, right)
    for place, row in enumerate(screen.rows[first : first + room], first):
        y, margin = top + (place - first) * LINE, 0 if screen.cursor is None else 2
        if place == screen.cursor and screen.editing:
            page.text(row.left, margin, y, start - 4)
            page.row(Row("", f"‹ {row.right} ›"), y, margin, right - margin, lit=False)
        else:
            page.row(row, y, margin, right - margin, lit=place != screen.cursor)
    if spare:
        track = room * LINE
        thumb = max(4, track * room // len(screen.rows))
        y = top + (track - thumb) * first // spare
        page.pen.line((WIDTH - 1, y, WIDTH - 1, y + thumb - 1), fill=255)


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

    matrix = segno.make(screen.content, error="L", micro=False).matrix
    scale = max(1, (HEIGHT - 4) // len(matrix))
    margin = (HEIGHT - scale * len(matrix)) // 2
    page.pen.rectangle((0, 0, HEIGHT - 1, HEIGHT - 1), fill=255)
    for y, row in enumerate(matrix):
        for x in (x for x, dark in enumerate(row) if dark):
            left, top = margin + x * scale, margin + y * scale
            page.pen.rectangle((left, top, left + scale - 1, top + scale - 1), fill=0)
    for place, line in enumerate(wrapped(screen.text, WIDTH - HEIGHT - 3)):
        page.text(line, HEIGHT + 3, 2 + place * LINE)
