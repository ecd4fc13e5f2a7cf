"""What the referee publishes with each view, so that nobody compares views to guess."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from fatebox.store.records import AnyMove, Played
from fatebox_rules import Answer, Event
from fatebox_rules.viewers import HOST, TABLE, Viewer

Kind = Literal[
    "opened", "start", "resume", "rename",
    "move", "amend", "answer", "aside",
    "correct", "reopen", "drop", "undo", "redo",
]  # fmt: skip
WayBack = Literal["undo", "redo", ""]

T = TypeVar("T")


@dataclass(frozen=True)
class Change:
    """An `aside` is a note or a sheet edit: a move that can be made in the middle of another."""

    kind: Kind = "opened"
    events: tuple[Event, ...] = ()  # that stand now, and did not before
    withdrawn: tuple[Event, ...] = ()  # that stood before, and no longer do
    answers: tuple[Answer, ...] = ()
    withdrawn_answers: tuple[Answer, ...] = ()
    began: bool = False  # the move shown is not the one that was shown before
    finished: bool = False  # the move shown has just got its result
    new_result: bool = False  # it, or the one that stands under an offer, is not as it was
    new_turn: bool = False  # someone else is up; this and the next are not in `others`
    new_question: bool = False
    moves: tuple[AnyMove, ...] = ()  # that it made or altered, oldest first
    said: str = ""  # what was taken back or brought back, in words
    way_back: WayBack = ""  # what brings back the last thing that was taken back
    # What the table has of it, and each seat that has more. Empty where all have the whole.
    others: Mapping[Viewer, "Change"] = field(default_factory=dict)
    is_old: bool = False  # of one of those: they noticed nothing, so this is the last that they did

    def as_seen_by(self, viewer: Viewer) -> "Change":
        if viewer == HOST or not self.others:
            return self
        return self.others.get(viewer) or self.others[TABLE]

    @property
    def onward(self) -> bool:
        """Play went on, rather than back."""
        return self.kind in ("move", "amend", "answer", "aside")

    @property
    def new_table(self) -> bool:
        """Nothing that was known of the table before still holds."""
        return self.kind in ("opened", "start", "resume")


def change_between(kind: Kind, before: Sequence[AnyMove], after: Sequence[AnyMove]) -> Change:
    """From the moves that only stood before, and those that only stand after; oldest first."""
    events, withdrawn = _difference(_events(before), _events(after), _gist)
    answers, withdrawn_answers = _difference(_answers(before), _answers(after), lambda a: a)
    finished = bool(after) and isinstance(after[-1], Played)
    change = Change(kind, events, withdrawn, answers, withdrawn_answers, finished=finished)
    return replace(change, new_result=_result(before) != _result(after), moves=tuple(after))


def _result(moves: Sequence[AnyMove]) -> object:
    return (result.word, result.detail) if moves and (result := moves[-1].result) else None


def _events(moves: Sequence[AnyMove]) -> list[Event]:
    return [event for move in moves for event in move.events]


def _answers(moves: Sequence[AnyMove]) -> list[Answer]:
    return [step for move in moves for step in move.steps if isinstance(step, Answer)]


def _gist(event: Event) -> object:
    """Not its data, whose tuples are lists once it has been stored."""
    return event.kind, event.text, event.who


def _difference(
    before: Sequence[T], after: Sequence[T], gist: Callable[[T], object]
) -> tuple[tuple[T, ...], tuple[T, ...]]:
    """What was added and what was lost. Equal things count once each."""
    added, lost = list(after), []
    for old in before:
        place = next((n for n, new in enumerate(added) if gist(new) == gist(old)), None)
        if place is None:
            lost.append(old)
        else:
            del added[place]
    return tuple(added), tuple(lost)
