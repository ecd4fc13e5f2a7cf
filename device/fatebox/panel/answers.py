"""Answering with the knob: entering or correcting dice, and picking a card."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

from fatebox.panel.mode import Act, Item, Mode, Stack
from fatebox.panel.screens import Banner, Footer, Row, Screen, Slot
from fatebox.referee.box_throws import AUTO
from fatebox.referee.view import View
from fatebox_rules import tarot
from fatebox_rules.dice_kinds import HUNDRED, PERCENTILE
from fatebox_rules.questions import Question
from fatebox_rules.words import find

SOURCE = "knob"
_BOX_BUTTON = 2  # the check button that has the box throw, until a die is set
_TENS, _UNITS = [f"{tens}0" for tens in range(10)], [str(units) for units in range(10)]


def faces_of(question: Question) -> list[str]:
    if question.fudge or question.die == PERCENTILE:
        return list(dict.fromkeys(question.faces.values()))
    return [str(number) for number in range(1, question.sides + 1)]


def on_the_knob(question: Question, face: str | None) -> str | None:
    """The entry of `faces_of` for a face, which may be a name such as `skull`."""
    if face is None or face in faces_of(question):
        return face
    names = set(question.faces.values())
    if name := find(face, names) or find(f"the {face}", names):
        return str(question.number(name))
    return question.faces.get(int(face)) if face.isdecimal() else None


def slots(
    question: Question, values: Sequence[str | None], doubts: Collection[int]
) -> tuple[Slot, ...]:
    dice = (question.one(place) for place in range(question.count))
    return tuple(
        Slot(on_the_knob(die, face), die.die == "d6", place in doubts)
        for place, (die, face) in enumerate(zip(dice, values, strict=False))
    )


def face_name(question: Question, face: str | None) -> str:
    face = on_the_knob(question, face)
    name = question.faces.get(int(face), "") if face and not question.fudge else ""
    return name[:1].upper() + name[1:]


def as_thrown(kind: str, face: str | None) -> list[str | None]:
    """A d100 lies in the tray as two dice, and is set as those: ten clicks at the most."""
    if kind != HUNDRED:
        return [face]
    if face is None or not face.isdecimal():
        return [None, None]
    tens, units = divmod(int(face) % 100, 10)
    return [f"{tens}0", str(units)]


@dataclass
class _Die:
    """One die on the knob."""

    asked: Question  # about this die alone
    faces: Sequence[str]
    face: str | None
    doubted: bool
    role: str

    @property
    def shown(self) -> str | None:
        return self.face if self.face in self.faces else on_the_knob(self.asked, self.face)


def _dice(question: Question, values: Sequence[str | None], doubts: Collection[int]) -> list[_Die]:
    dice = []
    for place, kind in enumerate(question.dice):
        asked = question.one(place)
        rings = (_TENS, _UNITS) if kind == HUNDRED else (faces_of(asked),)
        faces = as_thrown(kind, values[place] if place < len(values) else None)
        role = question.roles[place] if question.roles else ""
        dice += [_Die(asked, *die, place in doubts, role) for die in zip(rings, faces, strict=True)]
    return dice


class DiceEditor(Mode):
    """The knob sets a die and its press goes to the next; a blank die needs a turn first."""

    answers = True
    advice = "Turn the knob to set the lit die, and press it for the next. Or throw again."

    def __init__(
        self,
        stack: Stack,
        view: View,
        values: Sequence[str | None] = (),
        doubts: Collection[int] = (),
        leave: Act | None = None,
        then: Act = lambda: None,
    ) -> None:
        super().__init__(stack)
        assert view.question
        self.question, self._asked, self._leave = view.seq, view.question, leave or stack.pop
        self._dice = _dice(view.question, values, doubts)
        unsure = {place for place, die in enumerate(self._dice) if die.doubted or not die.face}
        # Where the camera named its doubts, the other dice need no press.
        self._to_visit = unsure or set(range(len(self._dice)))
        self._cursor, self._then = min(self._to_visit), then

    def screen(self) -> Screen:
        asked, die = self._asked, self._dice[self._cursor]
        last = max(self._to_visit) <= self._cursor
        hint = f"Press: {'done' if last else 'next'}" if die.face else "Turn to set this die"
        kind = die.role or (die.asked.die if asked.mixed or die.asked.die == HUNDRED else "")
        words = " · ".join(filter(None, [kind or face_name(asked, die.face), hint]))
        return Banner(
            Row(f"{asked.who}: {asked.label}" if asked.who else asked.label),
            slots=tuple(
                Slot(each.shown, each.asked.die == "d6", each.doubted, each is die)
                for each in self._dice
            ),
            lines=(Row(words),) if self._is_blank else (),
            footer=Footer(("", "", "Box roll") if self._is_blank else (words,)),
        )

    @property
    def _is_blank(self) -> bool:
        return not any(die.face for die in self._dice)

    def button(self, place: int) -> bool:
        if taken := place == _BOX_BUTTON and self._is_blank:
            self._answer(AUTO)
        return taken

    def _answer(self, value: object) -> None:
        assert self.question is not None
        self.box.referee.answer(self.question, "dice", value, SOURCE)
        self._then()

    def turn(self, steps: int) -> None:
        die = self._dice[self._cursor]
        place = die.faces.index(die.shown) if die.shown else -1 if steps > 0 else 0
        place += self.spun(steps, len(die.faces))
        die.face, die.doubted = die.faces[place % len(die.faces)], False

    def press(self) -> None:
        die = self._dice[self._cursor]
        if die.face is None:
            return
        die.doubted = False
        if later := [place for place in self._to_visit if place > self._cursor]:
            self._cursor = min(later)
        else:
            self._answer([each.face for each in self._dice])

    def back(self) -> None:
        if self._cursor:
            self._cursor -= 1
            self._to_visit.add(self._cursor)
        else:
            self._leave()


def answer_with_a_card(stack: Stack, view: View) -> None:
    """For the open question, whose card the box can draw too."""

    def answer(card: str) -> None:
        stack.box.referee.answer(stack.box.referee.playing.seq, "card", card, SOURCE)

    assert view.question
    pick_a_card(stack, view.question.options, answer, view.seq)


def pick_a_card(
    stack: Stack, cards: Collection[str], picked: Callable[[str], object], asked: int | None = None
) -> None:
    """A suit, then a card of it. `asked` is the question that it answers, if any."""

    def show(title: str, items: Sequence[Item]) -> None:
        stack.menu(title, items, asked)
        stack.modes[-1].answers = asked is not None

    groups: dict[str, list[Item]] = {}
    for card in (card for card in tarot.CARDS if card in cards):
        numeral = tarot.NUMERALS[tarot.MAJORS.index(card)] if card in tarot.MAJORS else ""
        group = groups.setdefault(group_of(card), [])
        group.append(Item(tarot.title(card), partial(picked, card), numeral))
    draw = {} if asked is None else {_BOX_BUTTON: Item("Box draw", partial(picked, AUTO))}
    show("Which card?", [Item(each[0], partial(show, *each), "›", draw) for each in groups.items()])


def group_of(card: str) -> str:
    return "Major Arcana" if card in tarot.MAJORS else card.rpartition("-")[2].title()
