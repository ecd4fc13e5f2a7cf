"""Answering with the knob: entering or correcting dice, and picking a card."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from fatebox.panel.mode import Item, Menu, Mode, Stack
from fatebox.panel.screens import Banner, Footer, Row, Screen, Slot
from fatebox.referee.view import View
from fatebox_rules import Question, tarot
from fatebox_rules.words import find

SOURCE = "knob"


def faces_of(question: Question) -> list[str]:
    if question.fudge:
        return list(dict.fromkeys(question.faces.values()))
    return [str(number) for number in range(1, question.sides + 1)]


def on_the_knob(question: Question, face: str | None) -> str | None:
    """The entry of `faces_of` for a face, which may be a name such as `skull`."""
    if face is None or face in faces_of(question):
        return face
    if name := find(face, set(question.faces.values())) or find(
        f"the {face}", set(question.faces.values())
    ):
        return str(question.number(name))
    return question.faces.get(int(face)) if face.isdecimal() else None


def slots(
    question: Question, values: Sequence[str | None], doubts: Collection[int], picked: int = -1
) -> tuple[Slot, ...]:
    pips = question.die == "d6"
    return tuple(
        Slot(on_the_knob(question, face), pips, place in doubts, place == picked)
        for place, face in enumerate(values)
    )


def face_name(question: Question, face: str | None) -> str:
    face = on_the_knob(question, face)
    name = question.faces.get(int(face), "") if face and not question.fudge else ""
    return name[:1].upper() + name[1:]


class DiceEditor(Mode):
    """The knob sets a die and its press goes to the next; a blank die needs a turn first."""

    def __init__(
        self,
        stack: Stack,
        view: View,
        values: Sequence[str | None] = (),
        doubts: Collection[int] = (),
        leave: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(stack)
        assert view.question
        self.question, self._asked, self._leave = view.seq, view.question, leave or stack.pop
        self._values = list(values) or [None] * view.question.count
        self._doubts = set(doubts)
        blank = {place for place, face in enumerate(self._values) if face is None}
        # Where the camera named its doubts, the other dice need no press.
        self._to_visit = (self._doubts | blank) or set(range(len(self._values)))
        self._cursor = min(self._to_visit)

    def screen(self) -> Screen:
        face = self._values[self._cursor]
        last = max(self._to_visit) <= self._cursor
        hint = "Turn to set this die" if face is None else f"Press: {'done' if last else 'next'}"
        return Banner(
            Row(f"{self._asked.who or 'Host'}: {self._asked.label}"),
            slots=slots(self._asked, self._values, self._doubts, self._cursor),
            footer=Footer((" · ".join(filter(None, [face_name(self._asked, face), hint])),)),
        )

    def turn(self, steps: int) -> None:
        faces, face = faces_of(self._asked), on_the_knob(self._asked, self._values[self._cursor])
        place = faces.index(face) if face else -1 if steps > 0 else 0
        self._values[self._cursor] = faces[(place + steps) % len(faces)]
        self._doubts.discard(self._cursor)

    def press(self) -> None:
        if self._values[self._cursor] is None:
            return
        self._doubts.discard(self._cursor)
        if later := [place for place in self._to_visit if place > self._cursor]:
            self._cursor = min(later)
        else:
            assert self.question is not None
            self.box.referee.answer(self.question, "dice", self._values, SOURCE)

    def back(self) -> None:
        if self._cursor:
            self._cursor -= 1
            self._to_visit.add(self._cursor)
        else:
            self._leave()


def card_picker(
    stack: Stack,
    cards: Collection[str],
    picked: Callable[[str], object],
    question: int | None = None,
) -> Menu:
    """A suit, then a card of it."""

    def open_group(title: str, group: Sequence[str]) -> None:
        items = [Item(tarot.title(card), partial(picked, card), _numeral(card)) for card in group]
        stack.push(Menu(stack, title, items, question))

    groups = {"Major Arcana": [card for card in tarot.MAJORS if card in cards]}
    for suit in tarot.SUITS:
        groups[suit.title()] = [c for c in tarot.CARDS if c.endswith(suit) and c in cards]
    items = [
        Item(name, partial(open_group, name, each), "›") for name, each in groups.items() if each
    ]
    return Menu(stack, "Which card?", items, question)


def _numeral(card: str) -> str:
    return tarot.NUMERALS[tarot.MAJORS.index(card)] if card in tarot.MAJORS else ""
