"""Joins what the camera saw to what is being asked. All of it runs on the referee's thread,
so no question can change between the two."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Protocol

from fatebox.box.loop import EXPECTED, Box
from fatebox.box.state import Proposal
from fatebox.camera.asked import Asked, awaited, given
from fatebox.referee.view import View
from fatebox_rules import Answer

SOURCE = "camera"


class Caution(Enum):
    """Why something needs a press, however plain it is to read."""

    EARLY = auto()  # it came before it was asked for
    UNSEEN = auto()  # it came while the camera was blind
    TAKEN_BACK = auto()


@dataclass(frozen=True)
class Guess:
    """An answer that is sure where its proposal has no `why`."""

    proposal: Proposal
    landed: float


class Unused(Protocol):
    """The dice, or the cards, that have been seen and not yet used."""

    def asked(self, asked: Asked | None) -> None:
        """The view has changed; None where none of these is wanted."""

    def guess(self, asked: Asked) -> Guess | None: ...

    def spend(self, asked: Asked, answer: Answer) -> None:
        """The question was answered, by whatever means."""

    def take_back(self, answer: Answer) -> None: ...


class Answers:
    def __init__(self, box: Box, dice: Unused, cards: Unused) -> None:
        self.asked: Asked | None = None  # any thread may read it
        self._box, self._unused = box, {"dice": dice, "card": cards}
        self._view: View | None = None
        self._move: tuple[object, float] = (None, 0)
        self._refused: Guess | None = None

    def follow(self) -> None:
        """Must be called after every input, so that no view is missed."""
        before, view = self._view, self._box.referee.view
        if view is before:
            return
        self._view, was = view, self.asked
        answer, undone = given(before, view), given(view, before)
        if answer and was and answer.kind == was.question.kind:
            self._unused[answer.kind].spend(was, answer)
        elif undone:
            self._unused[undone.kind].take_back(undone)
        self.asked = self._now_asked(view, None if answer or undone else was)
        for kind, unused in self._unused.items():
            unused.asked(self.asked if self.asked and self.asked.question.kind == kind else None)
        self._box.post(self._review)

    def saw(self, note: Callable[[], object]) -> None:
        """Take note of something seen, and answer if that is now possible."""
        self.follow()
        note()
        self._review()

    def _now_asked(self, view: View | None, was: Asked | None) -> Asked | None:
        now = self._box.clock()
        move = (view.campaign.id, view.last.id) if view and view.open else None
        if move != self._move[0]:
            self._move, was = (move, now), None
        if not view or not (question := awaited(view)):
            return None
        same = was and (was.question.kind, was.question.die) == (question.kind, question.die)
        confirming = None if question is view.question else now
        return Asked(
            view.seq, question, was.since if was and same else now, self._move[1], confirming
        )

    def _review(self) -> None:
        self.follow()
        if not (asked := self.asked):
            return
        guess = self._unused[asked.question.kind].guess(asked)
        if guess and guess == self._refused:
            self._propose(asked, replace(guess.proposal, why="not stored; try again"))
        elif guess and not guess.proposal.why and asked.may_answer(guess.landed):
            self._answer(asked, guess)
        else:
            self._propose(asked, guess.proposal if guess else None)

    def _answer(self, asked: Asked, guess: Guess) -> None:
        kind, values = asked.question.kind, guess.proposal.values
        try:
            self._box.referee.answer(
                asked.id, kind, values if kind == "dice" else values[0], SOURCE
            )
        except EXPECTED:
            self._refused = guess
            self._review()
            raise

    def _propose(self, asked: Asked, proposal: Proposal | None) -> None:
        if proposal and asked.confirming_since is None:
            why = proposal.why
            self._box.proposal = replace(proposal, why=why[:1].upper() + why[1:])
        else:
            self._box.proposal = None
