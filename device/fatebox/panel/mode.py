"""A mode is what the knob and buttons mean for now. Modes stack, and Back leaves the top one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from fatebox.box.loop import Box
from fatebox.panel.draw import visible_rows
from fatebox.panel.lettering import wrapped
from fatebox.panel.screens import Listing, Row, Screen


class Stack:
    """The modes that lie over the table's own screen."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self.modes: list[Mode] = []

    def push(self, mode: "Mode") -> None:
        self.modes.append(mode)

    def pop(self) -> None:
        self.modes.pop()

    def clear(self) -> None:
        self.modes.clear()


class Mode:
    question: int | None = None  # a mode that answers a question goes when that question does

    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        self.box = stack.box

    def screen(self) -> Screen:
        raise NotImplementedError

    def turn(self, steps: int) -> None:
        raise NotImplementedError

    def press(self) -> None:
        self.stack.pop()

    def back(self) -> None:
        self.stack.pop()

    def button(self, place: int) -> bool:
        """Whether the mode uses this check button; if not, it makes its check as ever."""
        return False


@dataclass(frozen=True)
class Item:
    label: str
    act: Callable[[], object]
    note: str = ""


class Menu(Mode):
    def __init__(
        self, stack: Stack, title: str, items: Sequence[Item], question: int | None = None
    ):
        super().__init__(stack)
        self.question = question
        self._title, self._items, self._cursor = title, items, 0

    def screen(self) -> Screen:
        rows = tuple(Row(item.label, item.note) for item in self._items)
        return Listing(Row(self._title), rows, self._cursor)

    def turn(self, steps: int) -> None:
        self._cursor = (self._cursor + steps) % len(self._items)

    def press(self) -> None:
        self._items[self._cursor].act()


class Reader(Mode):
    """Rows to scroll through."""

    def __init__(self, stack: Stack, header: Row, rows: Callable[[], Iterable[Row]]) -> None:
        super().__init__(stack)
        self._header, self._rows, self._top = header, rows, 0

    def screen(self) -> Screen:
        return Listing(self._header, tuple(self._rows()), top=self._top)

    def turn(self, steps: int) -> None:
        self._top = scrolled(self._top, steps, len(tuple(self._rows())))


def scrolled(top: int, steps: int, rows: int) -> int:
    return max(0, min(top + 2 * steps, rows - visible_rows(footer=False)))


def prose(*texts: str) -> tuple[Row, ...]:
    return tuple(Row(line) for text in texts if text for line in wrapped(text))
