"""The referee owns the table. Each change is stored before anyone can see it."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self

from fatebox.games.catalogue import find_game
from fatebox.games.slips import AnyGame, GameFailed, blamed, guarded
from fatebox.referee.change import Change, Kind, change_between
from fatebox.referee.view import View
from fatebox.store.database import StoreError
from fatebox.store.journal import Campaign, Entry, Journal, Played
from fatebox.store.lock import FolderLock
from fatebox_rules import (
    Call,
    Event,
    Move,
    Odds,
    Progress,
    Refused,
    Result,
    Step,
    Table,
    Text,
    odds,
    replay,
    replay_what_fits,
)

_MOST_OFFERS = 100  # declined in a row, before the referee gives up on a game that never stops
_REMEMBERED_MOVES = 100
_STORED_AS = {"aside": "correct", "drop": "cancel"}  # the journal's words for kinds of change
_CAMPAIGN_NAME = Text("name", "Name", longest=60)


class Referee:
    """One thread at a time may use it. A method that raises has changed nothing."""

    def __init__(
        self,
        folder: Path,
        *,
        command: str = "a program",
        clock: Callable[[], float] = time.time,
        patient: bool = False,
    ) -> None:
        """A `patient` referee starts even where the store cannot be opened, and keeps trying."""
        self.folder = folder
        self.lock = FolderLock(folder, command)
        self.view: View | None = None  # None until there is a campaign
        self.on_change: Callable[[View], object] = lambda view: None  # must not raise
        self.trouble = ""  # what is the matter with a game; play goes on as far as it can
        self.waiting = ""  # why the campaign that was played last could not be opened
        self._games: dict[str, AnyGame] = {}
        self._clock = clock
        self._opened: Journal | None = None
        try:
            self.reopen()
        except BaseException as error:
            if not (patient and isinstance(error, StoreError)):
                self.lock.release()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._shut()
        self.lock.release()

    def reopen(self, meanwhile: Callable[[], object] = lambda: None) -> None:
        """Read the store afresh. `meanwhile` runs while it is shut, and may replace its file."""
        self._shut()
        self.view = None
        self.lock.acquire()
        meanwhile()
        self._opened = Journal(self.folder, writing=True, clock=self._clock)
        try:
            self._open_latest()
        except BaseException:
            self._shut()
            raise

    @property
    def playing(self) -> View:
        """The view, for whatever needs a campaign."""
        if self.view is None:
            raise Refused("No campaign is open. Start one, as with `game dread-fate`.")
        return self.view

    def campaigns(self) -> list[Campaign]:
        return self._journal.campaigns()

    def start(self, game: str, name: str = "") -> None:
        """Open a new campaign and its first session."""
        rules = find_game(game)
        table = rules.new_table()
        number = 1 + sum(campaign.game == rules.id for campaign in self.campaigns())
        name = _CAMPAIGN_NAME.read(name, table, {}) or f"{rules.title} {number}"
        events = (Event("session", "Session 1 begins"),)
        opening = Played(Call("game", {"game": rules.id}), rules.title, (), events, Result(), 1)
        with self._journal.transaction():
            campaign = Campaign(self._journal.add_campaign(rules.id, name), rules.id, name)
            move = self._journal.add_move(opening, rules.dump(table))
            stored = self._store("start", Entry(campaign.id, move), campaign)
        self._publish(*stored)

    def resume(self, campaign: int) -> None:
        found = next((each for each in self.campaigns() if each.id == campaign), None)
        if found is None:
            raise Refused(f"There is no campaign {campaign}. List the campaigns to find it.")
        self._go("resume", self._journal.head(campaign), found)

    def rename(self, name: str) -> None:
        """Rename the open campaign."""
        view = self.playing
        campaign = replace(view.campaign, name=_CAMPAIGN_NAME.read(name, view.table, {}))
        if not campaign.name:
            raise Refused("A campaign needs a name. Give it one.")
        with self._journal.transaction():
            self._journal.rename_campaign(campaign.id, campaign.name)
        self._publish(self._entry, replace(view, campaign=campaign, change=Change("rename")))

    def move(self, name: str, args: Mapping[str, Any] | None = None) -> None:
        """Make a move, declining any offers still open; a correction joins the open move."""
        view = self.playing
        move = view.game.move(name)
        if view.open and move.anytime:
            self._commit("aside", self._after(view.open, _call(view, move, view.table, args)))
            return
        declined = [self._declined(view.open)] if view.open else []
        if declined and (question := declined[0].question):
            raise Refused(
                f"{question.label} is waiting for {question.wanted}. Answer it, or cancel the move."
            )
        table = declined[0].table if declined else view.table
        progress = _replay(view.game, table, _call(view, move, table, args))
        self._commit("aside" if move.anytime else "move", *declined, progress)

    def amend(self, args: Mapping[str, Any]) -> None:
        """Give the open move other arguments, which can be done until its first answer."""
        view = self.playing
        if not view.open or not view.unanswered:
            raise Refused("Only a move that has no answer yet can be changed.")
        call = _call(view, view.game.move(view.open.call.move), view.settled, args)
        progress = _replay(view.game, view.settled, call, view.open.steps)
        self._commit("amend", progress, merge=not view.open.steps)

    def answer(
        self, question: int, kind: str, value: object, source: str = "", *, insist: bool = False
    ) -> None:
        """Answer the question whose id is `question`; a value of None skips it.

        An answer that only fits the question behind some offers declines them. With `insist`, a
        card that the ledger has as drawn is first put back in the deck.
        """
        progress = self._asked(question)
        if insist and (correction := self.playing.game.admit(str(value))):
            progress = self._after(progress, correction)
        assert progress.question
        try:
            answer = progress.question.read(kind, value, source)
        except Refused:
            progress = self._declined(progress)
            if not progress.question or progress.question.kind != kind:
                raise
            answer = progress.question.read(kind, value, source)
        self._commit("answer", self._after(progress, answer))

    def decline(self, question: int) -> None:
        """Skip this optional question and all that follow it."""
        progress = self._asked(question)
        assert progress.question
        self._commit(
            "answer", self._declined(self._after(progress, progress.question.read("", None)))
        )

    def undo(self) -> None:
        """Take back the last change; if it finished a move, its question is open again."""
        if not self.playing.can_undo or self._entry.undo_to is None:
            raise Refused("There is nothing to undo in this campaign.")
        self._go("undo", replace(self._journal.entry(self._entry.undo_to), redo_to=self._entry.seq))

    def redo(self) -> None:
        if not self.playing.can_redo or self._entry.redo_to is None:
            raise Refused("There is nothing to redo.")
        self._go("redo", self._journal.entry(self._entry.redo_to))

    def cancel(self) -> None:
        """Take back the whole open move or, where none is open, the last one."""
        view = self.playing
        move = view.last.id if view.open else view.last.previous
        if move is None:
            raise Refused("There is no move to cancel in this campaign.")
        self._go("drop", Entry(view.campaign.id, move, undo_to=self._entry.seq))

    def odds(self, name: str, args: Mapping[str, Any] | None = None) -> Odds:
        view = self.playing
        with blamed(view.game, "its odds"):
            return odds(view.game, view.table, name, args or {})

    def story(self) -> Iterator[Played]:
        """The finished moves that stand, newest first."""
        return self._journal.story(self.playing.last.id)

    def last_used(self, name: str, who: str | None) -> Mapping[str, Any]:
        """The arguments of this character's last such move, or else of anyone's."""
        opened = [self.playing.open.call] if self.playing.open else []
        recent = chain(opened, (played.call for played in islice(self.story(), _REMEMBERED_MOVES)))
        used: Mapping[str, Any] = {}
        for call in (call for call in recent if call.move == name):
            if call.args.get("who") == who:
                used = call.args
                break
            used = used or call.args
        kept = {param.name for param in self.playing.game.move(name).params if param.remembered}
        return {key: value for key, value in used.items() if key in kept}

    @property
    def _journal(self) -> Journal:
        if self._opened is None:
            self.reopen()
        assert self._opened
        return self._opened

    def _open_latest(self) -> None:
        """A campaign whose game is missing, broken or too old waits for it, untouched."""
        self.waiting = ""
        for campaign in self.campaigns():
            entry = self._journal.head(campaign.id)
            try:
                self._publish(entry, self._view_of(entry, campaign))
            except (Refused, GameFailed) as error:
                self.waiting = self.waiting or f"{campaign.name} waits. {error}"
            else:
                return

    def _shut(self) -> None:
        if self._opened:
            self._opened.close()
        self._opened = None

    def _asked(self, question: int) -> Progress:
        view = self.playing
        if not view.open:
            raise Refused("Nothing is being asked. Make a move first.")
        if question != view.seq:
            raise Refused("That question is no longer open. Look at the one that is.")
        return view.open

    def _after(self, progress: Progress, step: Step) -> Progress:
        view = self.playing
        return _replay(view.game, view.settled, progress.call, (*progress.steps, step))

    def _declined(self, progress: Progress) -> Progress:
        for _ in range(_MOST_OFFERS):
            if not (progress.question and progress.question.optional):
                break
            progress = self._after(progress, progress.question.read("", None))
        return progress

    def _commit(self, kind: Kind, *moves: Progress, merge: bool = False) -> None:
        """Store moves as one change. Only the last may be open; `merge` shares the last undo."""
        view = self.playing
        entry = Entry(view.campaign.id, view.last.id, undo_to=view.seq)
        if merge:
            entry = replace(entry, undo_to=self._entry.undo_to)
        with self._journal.transaction():
            for move in moves:
                if move.question:
                    entry = replace(entry, open=(move.call, move.steps))
                else:
                    played, after = _played(move, entry.move), view.game.dump(move.table)
                    entry = replace(entry, move=self._journal.add_move(played, after))
            stored = self._store(kind, entry, view.campaign, moves[-1:])
        self._publish(*stored)

    def _go(self, kind: Kind, entry: Entry, campaign: Campaign | None = None) -> None:
        with self._journal.transaction():
            stored = self._store(kind, entry, campaign or self.playing.campaign)
        self._publish(*stored)

    def _store(
        self, kind: Kind, entry: Entry, campaign: Campaign, known: Sequence[Progress] = ()
    ) -> tuple[Entry, View]:
        entry = replace(entry, seq=self._journal.add_entry(_STORED_AS.get(kind, kind), entry))
        view = self._view_of(entry, campaign, known)
        return entry, replace(view, change=self._change(kind, view))

    def _publish(self, entry: Entry, view: View) -> None:
        if self.view and self.view.campaign.id != view.campaign.id:
            self.trouble = self.waiting = ""
        self._entry, self.view = entry, view
        self.on_change(view)

    def _change(self, kind: Kind, after: View) -> Change:
        if (before := self.view) is None or Change(kind).new_table:
            return Change(kind)
        gone, come = self._journal.fork(before.last.id, after.last.id)
        return change_between(
            kind, [*gone, *filter(None, [before.open])], [*come, *filter(None, [after.open])]
        )

    def _view_of(self, entry: Entry, campaign: Campaign, known: Sequence[Progress] = ()) -> View:
        """Built from what is stored, so that a restart can show nothing different."""
        game = self._game(campaign.game)
        with blamed(game, "opening its table"):
            settled = game.load(self._journal.table_after(entry.move))
        opened = None
        if entry.open:
            opened = known[0] if known else self._reopened(game, settled, *entry.open)
        last = self._journal.move(entry.move)
        can_undo, can_redo = entry.undo_to is not None, entry.redo_to is not None
        return View(entry.seq, campaign, game, settled, last, opened, can_undo, can_redo)

    def _reopened(
        self, game: AnyGame, table: Table[Any], call: Call, steps: Sequence[Step]
    ) -> Progress | None:
        try:
            with blamed(game, call.move):
                return replay_what_fits(game, table, call, steps)
        except GameFailed as slip:
            self._note_slip(slip)
            return None

    def _game(self, id: str) -> AnyGame:
        if id not in self._games:
            self._games[id] = guarded(find_game(id), self._note_slip)
        return self._games[id]

    def _note_slip(self, slip: GameFailed) -> None:
        self.trouble = str(slip)


def _call(view: View, move: Move, table: Table[Any], args: Mapping[str, Any] | None) -> Call:
    with blamed(view.game, move.name):
        return move.call(table, args or {})


def _replay(game: AnyGame, table: Table[Any], call: Call, steps: Sequence[Step] = ()) -> Progress:
    with blamed(game, call.move):
        return replay(game, table, call, steps)


def _played(move: Progress, previous: int) -> Played:
    assert move.result
    session = move.table.session
    return Played(
        move.call, move.title, move.steps, move.events, move.result, session, move.fresh,
        previous=previous,
    )  # fmt: skip
