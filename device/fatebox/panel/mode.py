"""A mode is what the knob and buttons mean for now. Modes stack, and Back leaves the top one."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from fatebox.box.loop import Box
from fatebox.panel.draw import lines_of, visible_rows
from fatebox.panel.lettering import wrapped
from fatebox.panel.screens import Listing, Row, Screen, over_buttons

FOR_THE_HOST = "host only ›"
_SPUN_S, _SPUN_RANGE, _SPUN_STEP = 0.04, 40, 5

Act = Callable[[], object]


@dataclass(frozen=True)
class Item:
    """A row of a menu. Once it has acted the menus close, unless it opened or left a mode."""

    label: str
    act: Act
    note: str = ""
    buttons: Mapping[int, "Item"] = field(default_factory=dict)  # by place, while it is picked
    stays: bool = False  # its menu stays open


class Stack:
    """The modes that lie over the table's own screen, and the usual ways to open one."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self.modes: list[Mode] = []
        self.push, self.pop, self.clear = self.modes.append, self.modes.pop, self.modes.clear

    def menu(self, title: str, items: Sequence[Item], question: int | None = None) -> None:
        self.push(Menu(self, title, items, question))

    def read(self, header: Row, rows: Sequence[Row]) -> None:
        self.push(Reader(self, header, lambda: rows))

    def warn(self, title: str, show: Act, question: int | None = None) -> None:
        """The OLED faces the table, so what is the host's comes only after this."""

        def go_on() -> None:
            self.pop()
            show()

        items = [Item("Not now", self.pop), Item("Shield it, and show", go_on)]
        self.menu(f"{title}: host only", items, question)

    def more(self, title: str, items: Callable[[], Sequence[Item]]) -> Item:
        return Item(title, lambda: self.menu(title, items()), "›")

    def reader(self, title: str, rows: Callable[[], Iterable[Row]]) -> Item:
        """The rows follow the table while they are open."""
        return Item(title, lambda: self.push(Reader(self, Row(title), rows)))

    def host_only(self, item: Item) -> Item:
        return Item(item.label, lambda: self.warn(item.label, item.act), FOR_THE_HOST)


class Mode:
    question: int | None = None  # a mode that is about a question goes when that question does
    answers = False  # it stands in for the camera
    advice = ""  # for someone who has never seen it
    _turned_at = -math.inf

    def __init__(self, stack: Stack) -> None:
        self.stack, self.box = stack, stack.box

    def screen(self) -> Screen:
        raise NotImplementedError

    def turn(self, steps: int) -> None:
        raise NotImplementedError

    def press(self) -> None:
        self.stack.pop()

    def back(self) -> None:
        self.stack.pop()

    def button(self, place: int) -> bool:
        """Returns whether it took this check button, which otherwise makes its check as ever."""
        return False

    def spun(self, clicks: int, span: int) -> int:
        """Over a long range, a fast knob takes larger steps."""
        since, self._turned_at = self.box.clock() - self._turned_at, self.box.clock()
        return clicks * _SPUN_STEP if 0 < since < _SPUN_S and span > _SPUN_RANGE else clicks


class Menu(Mode):
    advice = "A menu. Turn the knob to choose, and press it or a lit button. Back leaves."

    def __init__(
        self, stack: Stack, title: str, items: Sequence[Item], question: int | None = None
    ):
        super().__init__(stack)
        self.question, self._title, self._cursor = question, title, 0
        self._items = items or [Item("None yet", stack.pop)]

    def screen(self) -> Screen:
        rows = tuple(Row(item.label, item.note) for item in self._items)
        labels = {place: each.label for place, each in self._items[self._cursor].buttons.items()}
        return Listing(Row(self._title), rows, self._cursor, footer=over_buttons(labels))

    def turn(self, steps: int) -> None:
        self._cursor = (self._cursor + steps) % len(self._items)

    def press(self) -> None:
        self._take(self._items[self._cursor])

    def button(self, place: int) -> bool:
        if item := self._items[self._cursor].buttons.get(place):
            self._take(item)
        return bool(item)

    def _take(self, item: Item) -> None:
        item.act()
        if self.stack.modes[-1:] == [self] and not item.stays:
            self.stack.clear()


class Reader(Mode):
    """Rows to scroll through."""

    advice = "Turn the knob to read on, and press it to leave."

    def __init__(self, stack: Stack, header: Row, rows: Callable[[], Iterable[Row]]) -> None:
        super().__init__(stack)
        self._header, self._rows, self._top = header, rows, 0

    def screen(self) -> Screen:
        return Listing(self._header, tuple(self._rows()), top=self._top)

    def turn(self, steps: int) -> None:
        lines = sum(len(lines_of(row)) for row in self._rows())
        self._top = max(0, min(self._top + 2 * steps, lines - visible_rows(footer=False)))


def prose(*texts: str) -> tuple[Row, ...]:
    return tuple(Row(line) for text in texts if text for line in wrapped(text))
