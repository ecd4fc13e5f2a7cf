"""Dice that have landed and not yet answered anything."""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from fatebox.box.state import Proposal
from fatebox.camera.answers import Caution, Guess
from fatebox.camera.asked import Asked
from fatebox.camera.faces import accepted, sign
from fatebox_rules import Answer, Question
from fatebox_vision.dice import KINDS, Die
from fatebox_vision.pictures import Picture
from fatebox_vision.tray import Followed, Landing, Throw, gather
from fatebox_vision.tray.throws import doubt_of

_MOST_LANDINGS = 64
_UNDOS = 20
_CAUTIONS = {
    Caution.EARLY: "thrown before it was asked",
    Caution.UNSEEN: "the throw was not seen",
    Caution.TAKEN_BACK: "taken back",
}


@dataclass(frozen=True, eq=False)
class Correction:
    question: Question
    face: str
    misread: tuple[Die, ...]
    picture: Picture


@dataclass
class _Waiting:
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
        self._kinds: dict[str, _Waiting] = defaultdict(_Waiting)
        self._spent: deque[tuple[Answer, list[Landing]]] = deque(maxlen=_UNDOS)
        self._pictured: deque[tuple[Landing, Picture]] = deque(maxlen=3)
        self._cautions: WeakKeyDictionary[Landing, Caution] = WeakKeyDictionary()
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
            self._cautions[landing] = Caution.UNSEEN

    def asked(self, asked: Asked | None) -> None:
        if asked:
            unused = self._kinds[asked.question.die]
            unused.landings = [each for each in unused.landings if asked.remembers(each.since)]

    def guess(self, asked: Asked) -> Guess | None:
        question, unused = asked.question, self._kinds[asked.question.die]
        throw = self._throw(question)
        if not throw.dice:
            return self._none_seen(asked)
        faces = [accepted(question, each.die.face) for each in throw.dice]
        came_in = [self._landing_of(each, unused) for each in throw.dice]
        why = _why(throw, faces, self._caution(came_in, asked))
        values = (*faces, *[None] * throw.missing)
        return Guess(Proposal(asked.id, values, _doubts(throw, faces), why), came_in[0].since)

    def _none_seen(self, asked: Asked) -> Guess | None:
        question = asked.question
        if question.die not in KINDS or self._something_came_at <= asked.since:
            return None
        nothing = Proposal(asked.id, (None,) * question.count, why=f"no {question.die} is seen")
        return Guess(nothing, self._something_came_at)

    def _caution(self, came_in: list[Landing], asked: Asked) -> Caution | None:
        cautions = {self._cautions.get(landing) for landing in came_in}
        for gravest in (Caution.TAKEN_BACK, Caution.UNSEEN):
            if gravest in cautions:
                return gravest
        return Caution.EARLY if any(each.since < asked.since for each in came_in) else None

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
            self._cautions.update(dict.fromkeys(unused.landings, Caution.TAKEN_BACK))

    def _throw(self, question: Question) -> Throw:
        return gather(self._kinds[question.die].landings, question.die, question.count)

    @staticmethod
    def _landing_of(followed: Followed, unused: _Waiting) -> Landing:
        """The latest in which this die moved."""
        moved = (
            landing
            for landing in reversed(unused.landings)
            if any(each.id == followed.id and each.came == followed.came for each in landing.dice)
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


def _why(throw: Throw, faces: list[str | None], caution: Caution | None) -> str:
    """Why the throw needs a press; empty where it is sure."""
    if caution is Caution.TAKEN_BACK:
        return _CAUTIONS[caution]
    if throw.why:
        return throw.why
    if None in faces:
        return "not a face of this roll"
    return _CAUTIONS[caution] if caution else ""


def _doubts(throw: Throw, faces: list[str | None]) -> frozenset[int]:
    if throw.spare:
        return frozenset(range(throw.count))
    return frozenset(i for i, each in enumerate(throw.dice) if doubt_of(each) or faces[i] is None)
