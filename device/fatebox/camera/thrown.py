"""Dice that have landed and not yet answered anything."""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from fatebox.box.state import Proposal
from fatebox.camera.answers import EARLY, TAKEN_BACK, Guess
from fatebox.camera.asked import Asked
from fatebox.camera.faces import accepted, sign
from fatebox_rules import Answer, Question
from fatebox_vision.dice import KINDS, Die
from fatebox_vision.pictures import Picture
from fatebox_vision.tray import Landing, Lying, Throw, gather
from fatebox_vision.tray.throws import doubt_of

_MOST_LANDINGS = 64
_UNDOS = 20


@dataclass(frozen=True, eq=False)
class Correction:
    question: Question
    face: str
    misread: tuple[Die, ...]
    picture: Picture


@dataclass
class _Unused:
    landings: list[Landing] = field(default_factory=list)
    spent_at: float = float("-inf")
    # Later throws, which wait while an earlier answer is taken back.
    waiting: deque[list[Landing]] = field(default_factory=lambda: deque(maxlen=_UNDOS))


class ThrownDice:
    def __init__(
        self, clock: Callable[[], float], corrected: Callable[[Correction | None], None]
    ) -> None:
        """`corrected` is told None when the last correction no longer stands."""
        self._clock, self._corrected = clock, corrected
        self._kinds: dict[str, _Unused] = defaultdict(_Unused)
        self._spent: deque[tuple[Answer, list[Landing]]] = deque(maxlen=_UNDOS)
        self._pictured: deque[tuple[Landing, Picture]] = deque(maxlen=3)
        self._marked: WeakKeyDictionary[Landing, str] = WeakKeyDictionary()  # why it needs a press
        self._something_came_at = float("-inf")

    def add(self, landing: Landing, picture: Picture, unseen: bool) -> None:
        """`unseen` dice came while the camera was blind, so they may not be one throw."""
        for kind in KINDS:
            unused = self._kinds[kind]
            # The host may have answered by hand while the camera was making up its mind.
            if landing.since >= unused.spent_at and (unused.landings or landing.thrown(kind)):
                unused.landings = [*unused.landings[1 - _MOST_LANDINGS :], landing]
        if thrown := any(map(landing.thrown, KINDS)):
            self._pictured.appendleft((landing, picture))
        self._something_came_at = landing.since if thrown or landing.unread else float("-inf")
        if unseen:
            self._marked[landing] = "the throw was not seen"

    def asked(self, asked: Asked | None) -> None:
        if asked:
            unused = self._kinds[asked.question.die]
            unused.landings = [each for each in unused.landings if asked.remembers(each.since)]

    def guess(self, asked: Asked) -> Guess | None:
        question, unused = asked.question, self._kinds[asked.question.die]
        throw = self._throw(question)
        if not throw.dice:
            if question.die not in KINDS or self._something_came_at <= asked.since:
                return None
            nothing = Proposal(asked.id, (None,) * question.count, why=f"no {question.die} is seen")
            return Guess(nothing, self._something_came_at)
        faces = [accepted(question, each.die.face) for each in throw.dice]
        doubts = {i for i, each in enumerate(throw.dice) if doubt_of(each) or faces[i] is None}
        why = throw.why or ("not a face of this roll" if None in faces else "")
        came_in = [self._landing_of(each, unused) for each in throw.dice]
        marks = [self._marked.get(landing, "") for landing in came_in]
        if any(landing.since < asked.since for landing in came_in):
            marks.append(f"thrown {EARLY}")
        why = TAKEN_BACK if TAKEN_BACK in marks else why or next(filter(None, marks), "")
        if throw.spare:
            doubts = set(range(question.count))
        values = (*faces, *[None] * throw.missing)
        return Guess(Proposal(asked.id, values, frozenset(doubts), why), came_in[0].since)

    def spend(self, asked: Asked, answer: Answer) -> None:
        unused = self._kinds[asked.question.die]
        self._corrected(self._correction(asked.question, answer))
        self._spent.append((answer, unused.landings))
        unused.landings = unused.waiting.pop() if unused.waiting else []
        unused.spent_at = self._clock()

    def take_back(self, answer: Answer) -> None:
        self._corrected(None)
        if self._spent and self._spent[-1][0] == answer:
            unused = self._kinds[answer.die]
            unused.waiting.append(unused.landings)
            unused.landings = [replace(each, since=self._clock()) for each in self._spent.pop()[1]]
            self._marked.update(dict.fromkeys(unused.landings, TAKEN_BACK))

    def _throw(self, question: Question) -> Throw:
        return gather(self._kinds[question.die].landings, question.die, question.count)

    @staticmethod
    def _landing_of(lying: Lying, unused: _Unused) -> Landing:
        """The latest in which this die moved."""
        moved = (
            landing
            for landing in reversed(unused.landings)
            if any(each.id == lying.id and each.came == lying.came for each in landing.dice)
        )
        return next(moved, unused.landings[0])

    def _correction(self, question: Question, answer: Answer) -> Correction | None:
        """Only where there is no doubt which die was which."""
        throw = self._throw(question)
        if throw.missing or throw.spare or not isinstance(answer.value, list):
            return None
        said, misread = list(answer.value), []
        for each in throw.dice:
            meant = sign(question, each.die.face)
            if same := [face for face in said if sign(question, face) == meant]:
                said.remove(same[0])
            else:
                misread.append(each.id)
        if len({sign(question, face) for face in said}) == 1:
            for landing, picture in self._pictured:
                dice = tuple(each.die for each in landing.dice if each.id in misread)
                if len(dice) == len(misread):
                    return Correction(question, said[0], dice, picture)
        return None
