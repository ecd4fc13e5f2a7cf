"""The referee owns the table. Each change is stored before anyone can see it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from random import Random, SystemRandom
from typing import Any

from fatebox.games.catalogue import find_game
from fatebox.games.slips import blamed
from fatebox.referee.awaiting import asked, awaited
from fatebox.referee.box_throws import asks_the_box, thrown
from fatebox.referee.change import Change, Kind
from fatebox.referee.effects import GO_ON
from fatebox.referee.own_moves import Busy, is_theirs
from fatebox.referee.remembering import remembered
from fatebox.referee.replaying import Replayer
from fatebox.referee.taking_back import TakingBack, hosts_alone
from fatebox.referee.view import View
from fatebox.store.campaigns import free_name
from fatebox.store.records import Entry, Played
from fatebox_rules import Answer, Call, Event, Move, Odds, Refused, Result, Table, Text
from fatebox_rules.errors import Forbidden
from fatebox_rules.records import BOX
from fatebox_rules.replay import Progress, odds
from fatebox_rules.viewers import HOST, Viewer

_REMEMBERED_MOVES = 100
_MOST_THROWS = 200  # in one change
_CAMPAIGN_NAME = Text("name", "Name", longest=60)

Args = Mapping[str, Any] | None


class Referee(TakingBack):
    """One thread at a time may use it. A method that raises has changed nothing.

    Each input says whom it is made `by`. The host may do anything.
    """

    luck: Random = SystemRandom()  # for what the box throws
    _latest_replayer: Replayer | None = None
    _passes: tuple[object, tuple[str, ...]] = (None, ())

    def start(self, game: str, name: str = "", *, by: Viewer = HOST) -> None:
        """Open a new campaign and its first session."""
        hosts_alone(by, "start a campaign")
        rules = find_game(game)
        table = rules.new_table()
        name = free_name(_CAMPAIGN_NAME.read(name, table, {}), rules, self.campaigns(put_away=True))
        events = (Event("session", "Session 1 begins"),)
        opening = Played(Call("game", {"game": rules.id}), rules.title, (), events, Result(), 1)
        with self._transaction():
            campaign = self._journal.add_campaign(rules.id, name)
            move = self._journal.add_move(opening, rules.dump(table))
            stored = self._store("start", Entry(campaign, move))
        self._publish(*stored)

    def resume(self, campaign: int, *, by: Viewer = HOST) -> None:
        hosts_alone(by, "resume a campaign")
        self._commit("resume", self._journal.head(self._journal.campaign(campaign).id))

    def rename(self, name: str, campaign: int | None = None, *, by: Viewer = HOST) -> None:
        """Rename a stored campaign, or else the open one."""
        hosts_alone(by, "rename the campaign")
        old = self.playing.campaign if campaign is None else self._journal.campaign(campaign)
        new = replace(old, name=_CAMPAIGN_NAME.read(name, Table(), {}))
        if not new.name:
            raise Refused("A campaign needs a name. Give it one.")
        if any(each.name == new.name for each in self.campaigns(put_away=True) if each != old):
            raise Refused(f"Another campaign is called {new.name}. Pick another name.")
        with self._transaction():
            self._journal.rename_campaign(new)
        if (view := self.view) and view.campaign.id == new.id:
            self._publish(self._entry, replace(view, campaign=new, change=Change("rename")))

    def move(
        self, name: str, args: Args = None, *, by: Viewer = HOST, allowed: bool = False
    ) -> None:
        """Make a move, declining any offers still open.

        An aside joins the open move, and so does a move that it lets cut in, such as a reaction.
        A seat makes only its own moves, and those that the host has `allowed`.
        """
        view = self.playing
        move = view.game.move(name)
        if view.in_play and move.anytime:
            call = _call(view, move, view.table, args, by, allowed=allowed)
            self._add("aside", [self._replayer.after(view.in_play, call)])
            return
        if view.open and (cut_in := _cut_in(view, move, args, by)):
            self._go_on(self._replayer.after(view.open, cut_in))
            return
        made = [] if move.anytime else self._finished(by)
        table = made[-1].table if made else view.table
        call = _call(view, move, table, args, by, allowed=allowed)
        progress = Replayer(view.game, table).play(call, ref=self._new_ref)
        self._add("aside" if move.anytime else "move", [*made, progress])

    def amend(self, args: Mapping[str, Any], *, by: Viewer = HOST) -> None:
        """Give the open move other arguments, which can be done until its first answer."""
        view = self.playing
        if not view.open or not view.unanswered:
            raise Refused("Only a move that has no answer yet can be changed.")
        old = view.open.call
        if not (by.seat and by.seat == old.by):
            hosts_alone(by, "change another's move")
        # It is still the same call, so whatever it has brought to the table keeps its id.
        call = _call(view, view.game.move(old.move), view.settled, args, by, allowed=False)
        made = self._replayer.play(replace(call, stamp=old.stamp), view.open.steps, view.ref)
        # One undo takes back a check with all its presses, but never an aside with it.
        undo_to = view.seq if view.open.steps else self._entry.undo_to
        self._commit("amend", Entry(view.campaign.id, view.last.id, None, undo_to), [made])

    def answer(
        self,
        question: int,
        kind: str,
        value: object,
        source: str = "",
        *,
        insist: bool = False,
        by: Viewer = HOST,
    ) -> None:
        """Answer the question whose id is `question`; a value of None skips it.

        An answer that only fits the question behind some offers declines them. With `insist`, a
        card that the ledger has as drawn is first put back in the deck. For dice or a card, a
        value of "auto" has the box throw.
        """
        view, progress, replayer = self.playing, self._asked(question), self._replayer
        assert progress.question
        if view.rewriting and view.proposed:
            if progress.question.read_from(by, kind, value).value == GO_ON:
                self._go_ahead(view.proposed)
            else:
                self._give_up(view.rewriting)
            return
        if insist and (correction := view.game.admit(str(value))):
            hosts_alone(by, "put a card back")
            progress = replayer.after(progress, correction)

        def read(move: Progress) -> Answer:
            assert move.question
            if move.question.kind == kind and asks_the_box(kind, value):
                return self._boxs_answer(move, by)
            return move.question.read_from(by, kind, value, source)

        try:
            answer = read(progress)
        except Refused:
            progress = replayer.declined(progress, partial(_may_skip, by))
            if not progress.question or progress.question.kind != kind:
                raise
            answer = read(progress)
        answer = self.illustrate(question, answer)
        self._go_on(replayer.after(progress, answer), answer)

    def throw_for_those_set(self) -> None:
        """Where `box_is_due`: answer up to someone else's question, or a chance to cut in."""
        view = self.playing
        progress = self._asked(view.seq)
        for _ in range(_MOST_THROWS):
            answer = self._boxs_answer(progress)
            progress = self._replayer.after(progress, answer)
            if view.rewriting:  # answers that it holds may fit from here on
                self._go_on(progress, answer)
                return
            if progress.cut_ins or not view.is_for_the_box(progress):
                break
        # Nobody did anything, so one undo takes it back with whatever called for it.
        called_for = view.change.kind in ("move", "amend", "answer")
        undo_to = self._entry.undo_to if called_for else view.seq
        entry = Entry(view.campaign.id, view.last.id, None, undo_to)
        self._commit("answer", entry, [progress])

    def decline(self, question: int, *, by: Viewer = HOST) -> None:
        """Skip this optional question and all that follow it, as far as they are `by`'s."""
        progress, replayer = self._asked(question), self._replayer
        assert progress.question
        skipped = replayer.after(progress, progress.question.read_from(by, "", None))
        self._go_on(replayer.declined(skipped, partial(_may_skip, by)))

    def pass_up(self, question: int, *, by: Viewer) -> None:
        """A player wants none of their offers. The last to say so skips it, if no foe could act."""
        progress, passed = self._asked(question), (*self.passed, by.seat)
        assert progress.question
        if by.seat not in asked(progress):
            raise Forbidden("That is for someone else to answer. Wait for them, or ask the host.")
        skip = replace(progress.question.read("", None), by=by.seat)
        if progress.question.is_only_for(passed):
            self._go_on(self._replayer.after(progress, skip), skip)
        else:
            self._passes = (_place_of(self.playing), tuple(dict.fromkeys(passed)))

    @property
    def passed(self) -> tuple[str, ...]:
        """The seats that have passed up the open offer. Taking anything back asks them afresh."""
        place, seats = self._passes
        return seats if self.view and place == _place_of(self.view) else ()

    def _publish(self, entry: Entry, view: View) -> None:
        if not view.change.onward:
            self._passes = (None, ())
        super()._publish(entry, view)

    def odds(self, name: str, args: Args = None) -> Odds:
        view = self.playing
        with blamed(view.game, "its odds"):
            return odds(view.game, view.table, name, args or {})

    def story(self) -> Iterator[Played]:
        """The finished moves that stand, newest first."""
        return self._journal.story(self.playing.last.id)

    def last_used(self, name: str, who: str | None) -> Mapping[str, Any]:
        """The arguments of this character's own last such move; nobody inherits another's."""
        view = self.playing
        opened = [view.open.call] if view.open and not view.is_secret else []
        played = islice(self.story(), _REMEMBERED_MOVES)
        recent = chain(opened, (each.call for each in played if not each.result.secret))
        return remembered(view.game.move(name), view.table, who, recent)

    def _boxs_answer(self, move: Progress, by: Viewer = HOST) -> Answer:
        view, question = self.playing, move.question
        assert question
        tried = self._journal.tried(view.campaign.id, view.last.id)
        return question.read_from(by, question.kind, thrown(move, tried, self.luck), BOX)

    def _asked(self, question: int) -> Progress:
        view = self.playing
        if not view.open:
            raise Refused("Nothing is being asked. Make a move first.")
        if question != view.seq:
            raise Refused("That question is no longer open. Look at the one that is.")
        return view.open

    @property
    def _replayer(self) -> Replayer:
        """For the open move."""
        view = self.playing
        if not self._latest_replayer or self._latest_replayer.table is not view.settled:
            self._latest_replayer = Replayer(view.game, view.settled)
        return self._latest_replayer

    def _finished(self, by: Viewer) -> list[Progress]:
        """The open move with its offers declined, and any that waited for it."""
        view = self.playing
        if not view.open:
            return []

        def may_skip(progress: Progress) -> bool:
            done = [by.seat, *(self.passed if progress is view.open else ())]
            return by == HOST or bool(asked(progress) and not awaited(progress, done))

        made = self._replayer.declined(view.open, may_skip)
        if question := made.question:
            if by != HOST:  # what is asked may be a secret
                raise Busy("The table is waiting for an answer. Try again once it has one.")
            raise Refused(f"{question.holding_up}. Answer it, or cancel the move.")
        if not view.rewriting:
            return [made]
        rewrite = self._played_on(made)
        if rewrite.effects or rewrite.lapsed or rewrite.made[-1].question:
            raise Refused("Later moves wait to be played again. Take or skip this offer first.")
        return rewrite.made

    def _go_on(self, progress: Progress, *given: Answer) -> None:
        view = self.playing
        if view.rewriting:
            self._finish("answer", view.last.id, self._played_on(progress), given)
        else:
            self._add("answer", [progress])

    def _add(self, kind: Kind, made: Sequence[Progress]) -> None:
        view = self.playing
        rewriting = view.rewriting if kind == "aside" else None
        entry = Entry(view.campaign.id, view.last.id, None, view.seq, rewriting=rewriting)
        self._commit(kind, entry, made)


def _call(view: View, move: Move, table: Table[Any], args: Args, by: Viewer, allowed: bool) -> Call:
    with blamed(view.game, move.name):
        call = replace(move.call(table, args or {}), stamp=str(view.seq), by=by.seat)
        if not (allowed or by == HOST or is_theirs(view.game, table, call, by.seat)):
            raise Forbidden(f"{move.label} is not yours to make. Ask the host.")
    return call


def _may_skip(by: Viewer, progress: Progress) -> bool:
    return bool(progress.question and progress.question.allows(by, None))


def _place_of(view: View) -> object:
    """Names the open question, as `seq` does, but outlasts a note or an edit."""
    steps = view.open.steps if view.open else ()
    return view.ref, sum(isinstance(step, Answer) for step in steps), view.question


def _cut_in(view: View, move: Move, args: Args, by: Viewer) -> Call | None:
    assert view.open
    if not any(cut_in.call.move == move.name for cut_in in view.open.openings):
        return None
    call = _call(view, move, view.table, args, by, allowed=True)
    if not view.open.admits(call):
        return None
    if call.given.get("who") != by.seat:
        hosts_alone(by, "cut in for another")
    return call
