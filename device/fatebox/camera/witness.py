"""Follows each reading to its answer, and has its picture, its clip and its count kept.

All of it runs on the referee's thread, and none of it touches a pixel or the disk.
"""

import secrets
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from fatebox.camera.asked import Asked, Guess
from fatebox.camera.faces import sign
from fatebox.camera.keeper import CORRECTABLE, Keeper
from fatebox.camera.takes import Take, Thing
from fatebox.kept.clip import About, Wanted
from fatebox.referee.change import Change
from fatebox_rules import Answer
from fatebox_rules.questions import Question
from fatebox_rules.records import BOX

_HELD_TAKES = 5  # each holds a full frame or two


@dataclass(eq=False)
class _Case:
    """One reading, as it stood when it was answered or given up."""

    question: Question
    guess: Guess
    takes: list[Take]  # until they are handed to the keeper
    unasked: bool
    # Nobody can guess it, so only those who are told of a picture can fetch it.
    name: str = field(default_factory=lambda: secrets.token_hex(8))
    answer: Answer | None = None
    reopened: bool = False
    wrong: bool = False


class Witness:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._takes: deque[Take] = deque(maxlen=_HELD_TAKES)
        self._open: tuple[int, _Case] | None = None  # the reading on offer, by its question's id
        self._giving: _Case | None = None  # whose answer is being stored
        self._cases: deque[_Case] = deque(maxlen=CORRECTABLE)
        self._secret: set[Thing] = set()  # dice and cards of secret answers

    def saw(self, take: Take) -> None:
        if self._keeper.on:
            self._takes.append(take)
        else:
            self._takes.clear()

    def guessed(self, asked: Asked, guess: Guess | None, unasked: bool) -> None:
        was = self._open[1] if self._open else None
        if not guess:
            if was:  # its dice may only be hidden, so it is not given up yet
                self._open = -1, was
            return
        if was and was.guess.things != guess.things:
            self._give_up()
        reopened = (c for c in self._cases if c.reopened and c.guess.things == guess.things)
        case = next(reopened, None) or _Case(asked.question, guess, self._of(guess), unasked)
        self._open = asked.id, case

    def illustrate(self, question: int, answer: Answer) -> Answer:
        """The answer, with the name of its picture if the camera had a reading for it."""
        self._giving = None
        if not self._open or self._open[0] != question or answer.source == BOX:
            return answer
        case = self._open[1]
        if answer.kind != case.question.kind or not answer.value or _is_passed_over(case, answer):
            return answer
        self._giving = case
        if case.answer:
            return answer.pictured_as(case.answer)
        if not (pictured := _pictured(case)):
            return answer
        others = self._secret - case.guess.things
        secret = case.question.audience.secret or any(others & t.lying.keys() for t in pictured)
        return replace(answer, picture=case.name, picture_secret=secret)

    def follow(self, change: Change, given: Sequence[Answer], withdrawn: Sequence[Answer]) -> None:
        """For each of the referee's changes, with those of its answers that are dice or cards."""
        case, self._giving = self._giving, None
        if case and given and change.kind == "answer":
            self._open = None
            answer = next((each for each in given if each.picture == case.name), given[0])
            hidden = any(e.secret for e in change.events if e.kind == answer.kind)
            if hidden or answer.secret or case.question.audience.secret:
                self._secret |= case.guess.things
            else:
                self._secret -= case.guess.things
            self._settle(case, answer)
        elif given and withdrawn:
            if case := self._case_of(withdrawn[0]):
                self._settle(case, given[0])
            elif withdrawn[0].source == "camera":  # too long ago for its frames to be held
                self._keeper.tally = self._keeper.tally.plus(corrected=1)
        else:
            for case in filter(None, map(self._case_of, withdrawn)):
                case.reopened = change.kind != "drop"
            for case in filter(None, map(self._case_of, given)):
                case.reopened = False
            if given or change.new_table or change.kind == "drop":
                self._give_up()

    def _case_of(self, answer: Answer) -> _Case | None:
        same = (c for c in reversed(self._cases) if c.answer and c.answer.picture == answer.picture)
        return next((case for case in same if case.answer == answer), None)

    def _of(self, guess: Guess) -> list[Take]:
        """The rests in which the reading's dice or card moved; with none seen, the last."""
        takes = [take for take in self._takes if take.moved & guess.things]
        if not takes:
            takes = [take for take in self._takes if guess.things <= take.lying.keys()][-1:]
        is_card = any(isinstance(thing, str) for thing in guess.things)  # a name can come again
        return [take for take in (takes[-1:] if is_card else takes) if take.window]

    def _give_up(self) -> None:
        """A doubted reading that was thrown again, or dropped, is kept with no answer."""
        opened, self._open = self._open, None
        if opened and not opened[1].answer and _is_doubted(opened[1].guess):
            self._hand_over(opened[1], pictured=[])
            self._keep_clip(opened[1])

    def _settle(self, case: _Case, answer: Answer) -> None:
        if not case.answer:
            self._hand_over(case, _pictured(case))
            self._cases.append(case)
        was_wrong, asked = case.wrong, bool(case.guess.proposal.why)
        case.answer, case.reopened, case.wrong = answer, False, _differing(case, answer) > 0
        more = case.wrong - was_wrong
        tally = self._keeper.tally
        self._keeper.tally = tally.plus(corrected=more, sure_and_wrong=0 if asked else more)
        if asked or case.wrong or was_wrong:
            self._keep_clip(case)

    def _hand_over(self, case: _Case, pictured: list[Take]) -> None:
        self._keeper.tally = self._keeper.tally.plus(seen=1, asked=bool(case.guess.proposal.why))
        if case.takes and self._keeper.on:
            self._keeper.add(case.name, case.takes, pictured)
        case.takes = []

    def _keep_clip(self, case: _Case) -> None:
        question, proposal = case.question, case.guess.proposal
        wanted = Wanted(
            kind="dice" if question.dice else "card",
            dice=list(question.dice),
            faces=dict(question.faces),
            counted=not case.unasked,
        )
        answer: list[str | None] | None = [*case.answer.values] if case.answer else None
        # Not validated: these are the box's own values, and nothing here may refuse an answer.
        about = About.model_construct(
            wanted=wanted, guess=list(proposal.values), why=proposal.why, answer=answer
        )
        self._keeper.add_clip(case.name, about)


def signs(question: Question, values: Sequence[str | None]) -> Counter[object]:
    """What faces or a card come to, in whatever order and spelling; none for what is not known."""
    known = ((place, value) for place, value in enumerate(values) if value is not None)
    if question.kind == "card":
        return Counter(value for _, value in known)
    return Counter((question.dice[n], sign(question.one(n), value)) for n, value in known)


def _differing(case: _Case, answer: Answer) -> int:
    """How many of the faces that were read are not in the answer."""
    question, said = case.question, answer.values[: len(case.guess.proposal.values)]
    return (signs(question, case.guess.proposal.values) - signs(question, said)).total()


def _is_doubted(guess: Guess) -> bool:
    """And not merely early, or short of a batch."""
    return bool(guess.proposal.doubts or not guess.things)


def _is_passed_over(case: _Case, answer: Answer) -> bool:
    """What lay there before the question, and is little like its answer, is not its throw."""
    early = case.guess.early and not case.answer
    return early and 2 * _differing(case, answer) > len(answer.values)


def _pictured(case: _Case) -> list[Take]:
    """The fewest rests that show every die, as it was read."""
    pictured, unshown = case.takes[-1:], set(case.guess.things)
    for take in reversed(case.takes):
        if take not in pictured and take.moved & unshown:
            pictured.insert(0, take)
        if take in pictured:
            unshown -= take.lying.keys()
    return pictured
