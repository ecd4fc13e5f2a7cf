"""Undo, redo, drops and corrections, all of which are the host's."""

from collections.abc import Sequence
from dataclasses import replace

from fatebox.referee.change import Change, Kind
from fatebox.referee.recorder import MOST_REWRITTEN, Recorder, standing
from fatebox.referee.replaying import Replayer
from fatebox.referee.rewrite import Rewrite
from fatebox.referee.saying import with_lapsed
from fatebox.referee.standing import Asked, asked, is_aside, taken_apart
from fatebox.store.journal import PROPOSED
from fatebox.store.records import AnyMove, Entry, Played
from fatebox.store.rewriting import Held, Proposed, Rewriting, Waiting
from fatebox_rules import Answer, Refused
from fatebox_rules.errors import Forbidden
from fatebox_rules.replay import Progress
from fatebox_rules.viewers import HOST, Viewer

_PLAYED_AGAIN, _GIVEN_UP = "Played the later moves again", "Left everything as it was"
_KINDS: dict[str, Kind] = {"drop": "drop", "reopen": "reopen"}


class TakingBack(Recorder):
    def undo(self, *, by: Viewer = HOST) -> None:
        """Take back the last change; if it finished a move, its question is open again."""
        hosts_alone(by, "undo")
        self._commit("undo", replace(self._before_last_change(), redo_to=self._entry.seq))

    def redo(self, *, by: Viewer = HOST) -> None:
        hosts_alone(by, "redo")
        if not self.playing.can_redo or self._entry.redo_to is None:
            raise Refused("There is nothing to redo.")
        self._commit("redo", self._journal.entry(self._entry.redo_to))

    def bring_back(self, *, by: Viewer = HOST) -> None:
        """Whatever was last taken back; and, each time after, what was taken back before that."""
        hosts_alone(by, "redo")
        if self.playing.change.way_back == "undo":
            self._commit("undo", self._before_last_change())  # with its own way forward
        else:
            self.redo()

    def cancel(self, move: str | None = None, *, by: Viewer = HOST) -> None:
        """Drop the move with this `ref`; else the open move or, where none is open, the last.

        Notes and sheet edits that were saved during it stay, and so do later moves. While a
        correction or a drop is not finished, dropping the open move gives that up instead.
        """
        hosts_alone(by, "drop a move")
        view = self.playing
        if view.rewriting and move in (None, view.ref):
            self._give_up(view.rewriting)
            return
        base, named, rewrite = self._rewrite(view.ref if move is None else move)
        rewrite.drop(named)
        self._finish("drop", base, rewrite)

    def correct(
        self, move: str, place: int, value: object, source: str = "", *, by: Viewer = HOST
    ) -> None:
        """Replace one answer of the move with this `ref`. What still fits after it stands."""
        hosts_alone(by, "correct an answer")
        (base, named, rewrite), old = self._rewrite(move), self.answered(move, place)
        answer = old.question.read(old.question.kind, value, source)
        rewrite.correct(named, old, answer.pictured_as(old.answer))
        self._finish("correct", base, rewrite)

    def reopen_answer(self, move: str, place: int, *, by: Viewer = HOST) -> None:
        """Ask an answered question again. Notes, sheet edits and moves that came after it stay."""
        hosts_alone(by, "correct an answer")
        base, named, rewrite = self._rewrite(move)
        rewrite.reopen(named, self.answered(move, place))
        self._finish("reopen", base, rewrite)

    def answered(self, move: str, place: int) -> Asked:
        """An answer that stands, with its question."""
        stood = self._since(move)[0]
        return asked(self._before(stood), stood, place)

    @property
    def _new_ref(self) -> str:
        """No two changes start from one `seq`."""
        return str(self.playing.seq)

    def _before_last_change(self) -> Entry:
        if not self.playing.can_undo or self._entry.undo_to is None:
            raise Refused("There is nothing to undo in this campaign.")
        return self._journal.entry(self._entry.undo_to)

    def _since(self, ref: str) -> list[AnyMove]:
        """The named move, and those that stand after it."""
        view, moves = self.playing, list[AnyMove]()
        if view.proposed:
            raise Refused("The box asks whether to go on. Answer that first.")
        for stood in self._recent(view):
            moves.insert(0, stood)
            if stood.ref == ref:
                return moves
        if any(move.ref == ref for move in view.waiting):
            raise Refused("That move waits to be played again. Answer the open question first.")
        raise Refused(
            f"That move was taken back already, or is over {MOST_REWRITTEN} moves old. "
            "Look at the table again."
        )

    def _base(self, stood: AnyMove) -> int:
        """The finished move that it follows."""
        base = stood.previous if isinstance(stood, Played) else self.playing.last.id
        if base is None:
            raise Refused("There is no move to cancel in this campaign.")
        return base

    def _before(self, stood: AnyMove) -> Replayer:
        game = self.playing.game
        return Replayer(game, self._table(game, self._base(stood)))

    def _rewrite(self, ref: str) -> tuple[int, Waiting, Rewrite]:
        view, stood = self.playing, self._since(ref)
        moves = [taken_apart(self._before(each), each) for each in stood]
        if view.rewriting and (current := view.rewriting.current):
            moves[-1] = replace(current, held=moves[-1].held + current.held)
        if not (view.rewriting and len(moves) == 1):  # a later move's verdict is still the host's
            moves[0] = replace(moves[0], named=True)
        rewrite = Rewrite(self._before(stood[0]), self._new_ref, [*moves[1:], *view.waiting])
        return self._base(stood[0]), moves[0], rewrite

    def _played_on(self, made: Progress) -> Rewrite:
        """The open move of an unfinished rewrite, with a new answer, and what can follow it."""
        view = self.playing
        assert view.rewriting and view.rewriting.current
        rewrite = Rewrite(Replayer(view.game, view.settled), self._new_ref, view.waiting)
        rewrite.go_on(made, view.rewriting.current)
        return rewrite

    def _finish(
        self, kind: Kind, base: int, rewrite: Rewrite, given: Sequence[Answer] = ()
    ) -> None:
        """Store a rewrite as far as it got, or else first ask the host about its effects."""
        view, words = self.playing, ""
        so_far = view.rewriting or Rewriting(view.seq)
        effects = tuple(each for each in rewrite.effects if each not in so_far.accepted)
        rest = Rewriting(
            so_far.origin, rewrite.current, tuple(rewrite.later), so_far.accepted + effects
        )
        if kind == "answer" and len(rewrite.later) < len(view.waiting):
            kind, words = "correct", _PLAYED_AGAIN
        # One undo takes back all of it, but never an aside with it.
        alone = not (view.rewriting and self._asides_since(so_far.origin))
        entry = Entry(view.campaign.id, base, None, so_far.origin if alone else view.seq)
        entry = replace(entry, rewriting=rest if rest.current else None)
        words = with_lapsed(words, rewrite.lapsed)
        if not effects:
            self._commit(kind, entry, rewrite.made, words)
            return
        with self._transaction():
            aside = self._journal.add_entry(PROPOSED, self._with_moves(entry, rewrite.made)[0])
            proposed = Proposed(aside, kind, effects, words)
            asking = replace(
                self._entry, undo_to=entry.undo_to, redo_to=None,
                rewriting=replace(so_far, proposed=proposed),
            )  # fmt: skip
            asking, view = self._store("move", asking, view.in_play)
        self._publish(asking, replace(view, change=Change("move", answers=tuple(given))))

    def _go_ahead(self, proposed: Proposed) -> None:
        self._return_to(_KINDS.get(proposed.kind, "correct"), proposed.entry, proposed.said)

    def _give_up(self, rewriting: Rewriting) -> None:
        self._return_to("drop", rewriting.origin, _GIVEN_UP, undo_to=self.playing.seq)

    def _return_to(self, kind: Kind, seq: int, words: str, undo_to: int | None = None) -> None:
        """Stand where that entry does, with the notes and edits that were made since."""
        view, entry = self.playing, self._journal.entry(seq)
        there, asides = self._view_of(entry), self._asides_since(seq)
        rewrite = Rewrite(Replayer(view.game, there.settled), self._new_ref)
        rewrite.add_asides(there.open, asides)
        undo_to = view.seq if asides else undo_to or entry.undo_to
        entry = Entry(entry.campaign, entry.move, None, undo_to, rewriting=entry.rewriting)
        self._commit(kind, entry, rewrite.made, with_lapsed(words, rewrite.lapsed))

    def _asides_since(self, seq: int) -> list[Held]:
        """A call's stamp is the `seq` that it was made at."""
        view = self.playing
        finished = self._journal.fork(self._journal.entry(seq).move, view.last.id)[1]
        steps = [s for each in standing(finished, view) for s in (each.call, *each.steps)]
        calls = [step for step in steps if not isinstance(step, Answer)]
        calls += [c for m in view.waiting for c in (m.call, *(h.call for h in m.held)) if c]
        new = [c for c in calls if is_aside(view.game, c) and int(c.stamp or 0) >= seq]
        # What they said is not at hand, so one that lapses is not named to the table.
        return [Held(call=call, secret=True) for call in sorted(new, key=lambda c: int(c.stamp))]


def hosts_alone(by: Viewer, what: str) -> None:
    if by != HOST:
        raise Forbidden(f"Only the host can {what}. Ask them.")
