"""The referee's dealings with the journal: each change is stored, and then published."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self

from fatebox.games.catalogue import stored_game
from fatebox.games.slips import AnyGame, GameFailed, blamed, guarded
from fatebox.referee.change import Change, Kind, WayBack, change_between
from fatebox.referee.effects import asking
from fatebox.referee.recall import for_each_viewer, last_known, recalled
from fatebox.referee.saying import said, waiting_words
from fatebox.referee.view import AnswerName, View
from fatebox.store.database import Lost, StoreError
from fatebox.store.journal import Journal
from fatebox.store.lock import FolderLock
from fatebox.store.records import AnyMove, Applied, Campaign, Entry, Played
from fatebox.store.repair import make_ready
from fatebox_rules import Answer, Call, Refused, Table
from fatebox_rules.replay import Progress, Step, replay_what_fits

MOST_REWRITTEN = 30  # how far back a drop or a correction reaches; each move is played again
_STORED_AS = {"aside": "correct", "correct": "replace", "drop": "cancel"}  # the journal's words
_STEPS_BACK = ("cancel", "reopen")  # in those words


class Recorder:
    """Holds the data folder and the view. It can store a change, and knows no rule."""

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
        self.on_change: list[Callable[[View], object]] = []  # none may raise
        self.on_restored: list[Callable[[], object]] = []  # for whatever holds a file in memory
        # Given each new answer with its question's id, to name the camera's picture of it.
        self.illustrate: Callable[[int, Answer], Answer] = lambda question, answer: answer
        self.trouble = ""  # what is the matter with a game; play goes on as far as it can
        self.waiting = ""  # why the campaign that was played last could not be opened
        self._games: dict[str, AnyGame] = {}
        self._request: Applied | None = None
        self._clock = clock
        self._opened: Journal | None = None
        try:
            self.reopen()
        except BaseException as error:
            if not (patient and isinstance(error, StoreError)):
                self.lock.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._shut()
        self.lock.close()

    def reopen(self, meanwhile: Callable[[], object] = lambda: None) -> None:
        """Read the store afresh. `meanwhile` runs while it is shut, and may replace its file."""
        self._shut()
        self.view = None
        self.lock.acquire()
        meanwhile()
        make_ready(self.folder)
        self._opened = Journal(self.folder, writing=True, clock=self._clock)
        try:
            self._open_latest()
        except BaseException:
            self._shut()
            raise

    def restore(self, swap: Callable[[], object]) -> None:
        """As `reopen`, where `swap` may replace any file of the data folder."""
        try:
            self.reopen(swap)
        finally:
            for listener in self.on_restored:
                listener()

    @property
    def playing(self) -> View:
        """The view, for whatever needs a campaign."""
        if self.view is None:
            raise Refused("No campaign is open. Start one, as with `game dread-fate`.")
        return self.view

    def campaigns(self, *, put_away: bool = False) -> list[Campaign]:
        return self._journal.campaigns(put_away=put_away)

    def put_away(self, campaign: int) -> None:
        """Take it out of the lists until it is resumed. If it is open, the next one opens."""
        with self._journal.transaction():
            self._journal.put_away(campaign)
        if self.view and self.view.campaign.id == campaign:
            self.reopen()

    def delete(self, campaign: int) -> None:
        """For one that is put away, and has been copied aside."""
        with self._journal.transaction():
            self._journal.delete(campaign)

    @contextmanager
    def serving(self, request: Applied | None) -> Iterator[None]:
        """A change made inside is stored in one transaction with the request that made it."""
        self._request = request
        try:
            yield
        finally:
            self._request = None

    def applied(self, key: str) -> Applied | None:
        return self._journal.request(key)

    def remember(self, request: Applied) -> None:
        """For a request that changed something other than a campaign."""
        with self._journal.transaction():
            self._journal.add_request(request)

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
            try:
                entry = self._journal.head(campaign.id)
                self._publish(entry, self._view_of(entry))
            except (Refused, GameFailed) as error:
                self.waiting = self.waiting or f"{campaign.name} waits. {error}"
            else:
                return

    def _shut(self) -> None:
        if self._opened:
            self._opened.close()
        self._opened = None

    def _recent(self, view: View) -> Iterator[AnyMove]:
        """The moves that can still be dropped or corrected, newest first."""
        yield from standing([view.last], view)[::-1]
        yield from islice(self._journal.story(view.last.previous), MOST_REWRITTEN - 1)

    def _last_answer(self, view: View) -> AnswerName | None:
        for move in self._recent(view):
            answers = [step for step in move.steps if isinstance(step, Answer)]
            if given := [n for n, answer in enumerate(answers) if answer.value is not None]:
                return AnswerName(move.ref, given[-1])
        return None

    def _commit(
        self, kind: Kind, entry: Entry, moves: Sequence[Progress] = (), words: str = ""
    ) -> None:
        """Store the entry with the moves that follow it, as one change. The last may be open."""
        with self._transaction():
            entry, opened = self._with_moves(entry, moves)
            stored = self._store(kind, entry, opened, words)
        self._publish(*stored)

    def _with_moves(self, entry: Entry, moves: Sequence[Progress]) -> tuple[Entry, Progress | None]:
        for move in moves:
            if move.question:
                return replace(entry, open=(move.call, move.steps), open_ref=move.ref), move
            played, after = _played(move, entry.move), self.playing.game.dump(move.table)
            entry = replace(entry, move=self._journal.add_move(played, after))
        return entry, None

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._journal.transaction():
            yield
            if self._request:
                self._journal.add_request(self._request)

    def _store(
        self, kind: Kind, entry: Entry, opened: Progress | None = None, words: str = ""
    ) -> tuple[Entry, View]:
        earlier = entry if entry.seq else self._entry if self.view else None
        seq = self._journal.add_entry(_STORED_AS.get(kind, kind), entry, earlier)
        entry = replace(entry, seq=seq)
        view = self._view_of(entry, opened, same_answers=kind == "aside")
        change = self._change(kind, entry, view, words)
        if before := self.view:
            new_turn = before.game.up_id(before.table) != view.game.up_id(view.table)
            asks = before.question != view.question
            change = replace(change, new_turn=new_turn, new_question=asks)
        return entry, replace(view, change=change)

    def _publish(self, entry: Entry, view: View) -> None:
        if self.view and self.view.campaign.id != view.campaign.id:
            self.trouble = self.waiting = ""
        if _is_asked_again(view, self.view):
            view = replace(view, asked_again=True)
        self._entry, self.view = entry, view
        for listener in self.on_change:
            listener(view)

    def _change(self, kind: Kind, entry: Entry, after: View, words: str) -> Change:
        if (before := self.view) is None or Change(kind).new_table:
            return Change(kind)
        if kind == "aside" and before.in_play and after.in_play:
            # Only what it adds is looked at, however many notes the move holds.
            events = after.in_play.events[len(before.in_play.events) :]
            was = replace(before.in_play, steps=(), events=())
            now = replace(after.in_play, steps=(), events=events)
            return for_each_viewer(Change(kind, events, moves=(now,)), [was], [now], before.change)
        if after.last.previous == before.last.id:
            ends = list[Played](), [after.last]
        else:
            ends = self._journal.fork(before.last.id, after.last.id)
        gone, come = standing(ends[0], before), standing(ends[1], after)
        change = replace(change_between(kind, gone, come), began=after.ref != before.ref)
        if not change.onward:
            change = replace(change, way_back=self._way_back(kind, entry))

        def saying(change: Change, gone: Sequence[AnyMove], come: Sequence[AnyMove]) -> str:
            own = said(after.game, change, gone, come) if words[:1] in ("", ".") else ""
            return ". ".join(filter(None, [own + words, waiting_words(len(after.shown_waiting))]))

        is_plain = before.proposed != after.proposed  # everyone sees the box ask whether to go on
        return for_each_viewer(change, gone, come, before.change, saying, is_plain=is_plain)

    def _way_back(self, kind: Kind, entry: Entry) -> WayBack:
        """Never a redo that would drop a move again; after one drop is undone, the one before."""
        if kind not in ("undo", "redo"):
            return "undo"
        forward = self._journal.entry_row(entry.redo_to) if entry.redo_to else None
        if forward and self._journal.first_kind(forward) not in _STEPS_BACK:
            return "redo" if kind == "undo" else ""
        return "undo" if self._journal.first_kind(entry) in _STEPS_BACK else ""

    def _view_of(
        self, entry: Entry, opened: Progress | None = None, *, same_answers: bool = False
    ) -> View:
        """Built from what is stored, so that a restart can show nothing different."""
        now = self.view
        campaign, mark = self._campaign_of(entry)
        game = self._game(campaign.game)
        if now and now.last.id == entry.move:
            settled, last = now.settled, now.last
        else:
            settled, last = self._table(game, entry.move), self._journal.move(entry.move)
        if entry.open and not opened:
            opened = self._reopened(game, settled, *entry.open)
        opened = opened and replace(opened, ref=entry.open_ref, at=0)
        view = View(
            entry.seq, campaign, game, settled, last, opened,
            can_undo=entry.undo_to is not None, can_redo=entry.redo_to is not None,
            rewriting=entry.rewriting, in_play=opened, campaign_mark=mark,
        )  # fmt: skip
        view = replace(view, last_known=self._known(view))
        view = replace(view, recap=recalled(view, self._journal.story(last.id)))
        if proposed := view.proposed:
            asks = asking(proposed.effects, settled, opened)
            return replace(view, open=replace(asks, ref=entry.open_ref or f"ask-{proposed.entry}"))
        if same_answers and now and opened:
            return replace(view, last_answer=now.last_answer)
        return replace(view, last_answer=self._last_answer(view))

    def _campaign_of(self, entry: Entry) -> tuple[Campaign, str]:
        """With its mark."""
        if self.view and self.view.campaign.id == entry.campaign:
            return self.view.campaign, self.view.campaign_mark
        campaign = self._journal.campaign(entry.campaign)
        with suppress(StoreError, Lost):  # damage there costs the players their seats, and no more
            began = self._journal.move(self._journal.first_move(campaign.id)).at
            return campaign, f"{campaign.id}@{began}"
        return campaign, str(campaign.id)

    def _known(self, view: View) -> tuple[Played, ...]:
        """Going on from the view before spares reading a long run of secret moves each time."""
        before, last = self.view, view.last
        if before and before.last.id in (last.id, last.previous):
            return last_known([last, *before.last_known], view.table)
        return last_known(chain([last], self._journal.story(last.previous)), view.table)

    def _table(self, game: AnyGame, after: int) -> Table[Any]:
        with blamed(game, "opening its table"):
            table: Table[Any] = game.load(self._journal.table_after(after))
        return table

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
            self._games[id] = guarded(stored_game(id), self._note_slip)
        return self._games[id]

    def _note_slip(self, slip: GameFailed) -> None:
        self.trouble = str(slip)


def standing(finished: Sequence[Played], view: View) -> list[AnyMove]:
    """These moves, and then the view's open one."""
    return [*finished, *filter(None, [view.in_play])]


def _is_asked_again(view: View, before: View | None) -> bool:
    change = view.change
    if change.kind in ("aside", "rename"):
        return bool(before and before.asked_again) and all(e.kind != "auto" for e in change.events)
    return change.kind in ("undo", "reopen") or (change.new_table and view.can_redo)


def _played(move: Progress, previous: int) -> Played:
    assert move.result
    return Played(
        move.call, move.title, move.steps, move.events, move.result, move.table.session, move.fresh,
        move.at, previous=previous, ref=move.ref,
    )  # fmt: skip
