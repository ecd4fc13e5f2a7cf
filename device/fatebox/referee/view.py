"""The table as it stands: what the referee shows to every display. Never change one."""

from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from fatebox.games.slips import GameFailed, blamed
from fatebox.referee.change import Change
from fatebox.store.records import Campaign, Played
from fatebox.store.rewriting import Proposed, Rewriting, Waiting
from fatebox.telling.recap import Recap
from fatebox_rules import EVERYONE, Answer, Call, Event, Game, Move, Refused, Result, Sheet, Table
from fatebox_rules.auto import covers, setting
from fatebox_rules.questions import Question
from fatebox_rules.replay import Progress, replay
from fatebox_rules.viewers import PUBLIC, Audience


@dataclass(frozen=True)
class AnswerName:
    move: str  # its `ref`
    place: int  # among the move's answers


@dataclass(frozen=True, eq=False)
class View:
    seq: int  # rises with every change, and names the open question
    campaign: Campaign
    game: Game[Any, Any]
    settled: Table[Any]  # after the last finished move
    last: Played
    open: Progress | None
    can_undo: bool
    can_redo: bool
    change: Change = field(default_factory=Change)  # what led here
    last_answer: AnswerName | None = None  # what "Correct the last answer" means
    last_known: tuple[Played, ...] = ()  # the last moves that the table and the seats know of
    rewriting: Rewriting | None = None  # a correction or a drop that is not finished
    in_play: Progress | None = None  # `open`, but never the question whether to go on
    asked_again: bool = False  # the question is open because its answer was taken back
    recap: Recap | None = None  # while the table's latest move is one that ends or begins a session
    # Tells the campaign from one of another backup, which may have its id and its characters' ids.
    campaign_mark: str = ""

    @property
    def proposed(self) -> Proposed | None:
        """What the host is being asked to go on with."""
        return self.rewriting.proposed if self.rewriting else None

    @property
    def waiting(self) -> tuple[Waiting, ...]:
        """The moves that are played again once the open one is finished."""
        return self.rewriting.later if self.rewriting else ()

    @property
    def shown_waiting(self) -> list[str]:
        """The titles of those that the whole table knows of."""
        return [move.title for move in self.waiting if not move.secret]

    @property
    def table(self) -> Table[Any]:
        return self.open.table if self.open else self.settled

    @property
    def ref(self) -> str:
        """Names the open move or, with none open, the last."""
        return (self.open or self.last).ref

    @property
    def question(self) -> Question | None:
        return self.open.question if self.open else None

    @property
    def is_secret(self) -> bool:
        """A question is open that the table does not know of."""
        return bool(self.question and self.question.audience.secret)

    @property
    def box_is_due(self) -> bool:
        """Whether the box answers by itself. What the host took back waits for the host."""
        return bool(self.open and self.is_for_the_box(self.open)) and not self.asked_again

    def is_for_the_box(self, move: Progress) -> bool:
        """The host's dice go with the NPCs', but for a free throw. A handful is real already."""
        question, name = move.question, move.call.move
        if not question or name == self.game.unasked:
            return False
        what = setting(move.table, move.table.seated(question.who_id), npc=name != "throw")
        return covers(what, question.kind)

    @property
    def result(self) -> Result | None:
        """The last finished move's."""
        return None if self.last.previous is None else self.last.result

    @property
    def events(self) -> tuple[Event, ...]:
        """Those of the open move or, with none open, of the last."""
        return (self.open or self.last).events

    @property
    def unanswered(self) -> bool:
        """A move is open and still at its first question, and is not being played again."""
        if not self.open or self.rewriting:
            return False
        return not any(isinstance(step, Answer) for step in self.open.steps)

    @cached_property
    def odds(self) -> Fraction | None:
        """The whole move's before its first answer; then, and in a group check, the question's."""
        if not self.open or not self.question or self.proposed or not self.table.options["odds"]:
            return None
        move = self.game.move(self.open.call.move)
        given = self.open.call.args
        if move.odds and self.unanswered and given.get("who") != EVERYONE and not given.get("also"):
            with suppress(Refused, GameFailed), blamed(self.game, "its odds"):
                if self._is_as_begun(self.open):
                    args = move.bind(self.settled, self.open.call)
                    return move.odds(self.settled, **args).success
        return self.question.odds

    @cached_property
    def odds_for(self) -> Audience:
        """Those who may read every sheet that the odds may come from."""
        if not self.open or not self.question:
            return PUBLIC
        audience = self.question.privy & self.question.odds_for
        if self.game.odds_tell_of_foes and self.odds is not self.question.odds:
            with suppress(Refused, GameFailed), blamed(self.game, "its odds"):
                call = self.open.call
                audience &= readers_of(self.game.move(call.move), self.settled, call)
        return audience

    def _is_as_begun(self, move: Progress) -> bool:
        """Nothing has cut in, and no aside has touched the question."""
        if not move.steps:
            return True
        calls = (step for step in move.steps if not isinstance(step, Answer))
        if not all(self.game.move(call.move).anytime for call in calls):
            return False
        return replay(self.game, self.settled, move.call).question == move.question


def readers_of(move: Move, table: Table[Any], call: Call) -> Audience:
    """Those who may read every sheet that the call's odds may tell of."""
    audience = PUBLIC
    args = move.bind(table, call)
    for named in (args.get(param.name) for param in move.params if param.in_odds):
        for each in named if isinstance(named, list | dict) else [named]:
            audience &= each.audience if isinstance(each, Sheet) else PUBLIC
    return audience
