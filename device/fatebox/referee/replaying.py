"""Running a game's moves for the referee. Nothing here stores anything."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from fatebox.games.slips import AnyGame, blamed
from fatebox_rules import Call, Table, replay
from fatebox_rules.replay import Progress, Running, Step

_MOST_OFFERS = 100  # declined in a row, before the referee gives up on a game that never stops


class Replayer:
    """Plays moves from one table."""

    def __init__(self, game: AnyGame, table: Table[Any]) -> None:
        self.game, self.table = game, table
        self._live: tuple[tuple[Step, ...], Running] | None = None

    def play(
        self, call: Call, steps: Sequence[Step] = (), ref: str = "", at: float = 0
    ) -> Progress:
        with blamed(self.game, call.move):
            return replace(replay(self.game, self.table, call, steps), ref=ref, at=at)

    def after(self, progress: Progress, step: Step) -> Progress:
        """After a call the move is kept running, so that many notes need no replay each."""
        if not isinstance(step, Call):
            return self.play(progress.call, (*progress.steps, step), progress.ref, progress.at)
        live, self._live = self._live, None
        with blamed(self.game, progress.call.move):
            if live and live[0] is progress.steps:
                running = live[1]
            else:
                running = Running(self.game, self.table, progress.call)
                for earlier in progress.steps:
                    running.take(earlier)
            running.take(step)
            progress = replace(running.progress(), ref=progress.ref, at=progress.at)
            progress = replace(progress, table=copy.deepcopy(progress.table))
        self._live = progress.steps, running
        return progress

    def declined(
        self, progress: Progress, may: Callable[[Progress], bool] = lambda progress: True
    ) -> Progress:
        """With every offer skipped, up to the end or the next question that `may` not be."""
        for _ in range(_MOST_OFFERS):
            question = progress.question
            if not (question and question.optional and may(progress)):
                break
            progress = self.after(progress, question.read("", None))
        return progress
