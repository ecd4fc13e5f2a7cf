"""Dropping one move or correcting one answer, while everything else that was saved stays.

The named move is played again from the table before it, and then all that came after it. Where
one needs an answer that nobody has given, it stays open and the rest wait.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from fatebox.referee.effects import differences, effect
from fatebox.referee.replaying import Replayer
from fatebox.referee.standing import Asked, detail, gist, is_aside
from fatebox.store.rewriting import Effect, Held, Waiting
from fatebox_rules import Answer, Call, Refused
from fatebox_rules.replay import Progress


class Rewrite:
    """Plays moves one after another from a table. Nothing here stores anything."""

    def __init__(self, start: Replayer, ref: str, later: Sequence[Waiting] = ()) -> None:
        """An aside that comes to stand alone is named after `ref`."""
        self.made: list[Progress] = []
        self.current: Waiting | None = None  # the open move, while the rewrite is not finished
        self.later = list(later)
        self.effects: list[Effect] = []  # for the host to agree to
        self.lapsed: list[Effect] = []  # asides that meant nothing any more
        self._replayer, self._game, self._ref = start, start.game, ref

    def drop(self, named: Waiting) -> None:
        self._keep_asides(named.held, named.at)
        self._play_later()

    def reopen(self, named: Waiting, asked: Asked) -> None:
        self.made.append(replace(asked.before, ref=named.ref, at=named.at))
        following = named.held[len(asked.before.steps) :]
        self._keep_asides(following, named.at)
        rest = [held for held in following[1:] if not is_aside(self._game, held.call)]
        self._go_past(replace(named, held=_unmistakable(rest)), declining=False)

    def correct(self, named: Waiting, asked: Asked, answer: Answer) -> None:
        corrected = replace(self._replayer.after(asked.before, answer), ref=named.ref, at=named.at)
        # Skips are not kept: with other dice, an offer may be wanted after all.
        following = [h for h in named.held[len(corrected.steps) :] if not _is_skip(h)]
        start, self.made = self._replayer, [corrected]
        rest = self._in_order(following, named.at)
        if rest:  # The move has gone another way, so a like question may be for another roll.
            self._replayer, self.made, self.lapsed = start, [corrected], []
            rest = self._where_they_fit(_unmistakable(following), named.at)
        self._go_past(replace(named, held=rest), declining=True)

    def go_on(self, made: Progress, current: Waiting) -> None:
        """After the open move was given what it asked for."""
        self.made.append(replace(made, at=current.at))
        rest = self._where_they_fit(current.held, current.at)
        self._go_past(replace(current, held=rest), declining=False)

    def add_asides(self, opened: Progress | None, held: Sequence[Held]) -> None:
        self.made += [opened] if opened else []
        self._keep_asides(held, 0)

    def _go_past(self, move: Waiting, *, declining: bool) -> None:
        if self._settle(move, declining=declining):
            self._play_later()

    def _settle(self, move: Waiting, *, declining: bool) -> bool:
        """For a move that has had all the answers that fit. Returns whether to play on."""
        place = next(n for n, made in enumerate(self.made) if made.ref == move.ref)
        moves_wait = not all(is_aside(self._game, each.call) for each in self.later)
        if self._is_open and declining and (moves_wait or (move.finished and not move.named)):
            declined = self._replayer.declined(self.made[-1])
            if not (move.named and declined.question):  # else its offers come first, as ever
                self.made[-1] = declined
        whole = not self._is_open or not move.finished
        if not move.named:
            self.effects += differences(self._game, move, self.made[place], whole=whole)
            if whole and move.held:
                self.effects.append(effect(move, "an answer no longer stands"))
        if self._is_open and (moves_wait or not (whole or move.named) or not self._join_later()):
            self.current = move
        return self.current is None

    def _join_later(self) -> bool:
        """Asides join the open move. Returns False where one must wait for what it yet brings."""
        while self.later:
            try:
                self.made[-1] = self._replayer.after(self.made[-1], self.later[0].call)
            except Refused:
                return self._replayer.declined(self.made[-1]).question is None
            del self.later[0]
        return True

    def _play_later(self) -> None:
        while self.later and not self.current:
            move = self.later.pop(0)
            try:
                self._add(move.call, move.ref, move.at)
            except Refused:
                self.effects.append(effect(move, "no longer stands"))
                self._lapse(Held(call=move.call, secret=move.secret))
                self._keep_asides(move.held, move.at)
                continue
            if not is_aside(self._game, move.call):
                rest = _unmistakable(self._in_order(move.held, move.at), loosely=not move.named)
                rest = self._where_they_fit(rest, move.at)
                self._settle(replace(move, held=rest), declining=True)

    def _in_order(self, held: Sequence[Held], at: float) -> tuple[Held, ...]:
        """Returns the steps from the first that does not fit."""
        for place, each in enumerate(held):
            if not self._take(replace(each, detail=""), at) and not _is_skip(each):
                return tuple(held[place:])
        return ()

    def _where_they_fit(self, held: Sequence[Held], at: float) -> tuple[Held, ...]:
        """Returns the steps that no question has wanted yet."""
        while len(rest := tuple(each for each in held if not self._take(each, at))) < len(held):
            held = rest
        return rest

    def _take(self, held: Held, at: float) -> bool:
        """Take a step again, declining offers on the way to its question."""
        if is_aside(self._game, held.call):
            self._keep_asides([held], at)
            return True
        step, progress = held.answer or held.call, self.made[-1]
        assert step
        while question := progress.question:
            if held.asked in ("", gist(question)) and held.detail in ("", detail(question)):
                with suppress(Refused):
                    self.made[-1] = self._replayer.after(progress, step)
                    return True
            if not question.optional or _is_skip(held):
                break
            progress = self._replayer.after(progress, question.read("", None))
        return False

    def _keep_asides(self, steps: Iterable[Held], at: float) -> None:
        for held in steps:
            if held.call and is_aside(self._game, held.call):
                try:
                    self._add(held.call, f"{self._ref}.{len(self.made)}", at)
                except Refused:
                    self._lapse(held)

    def _lapse(self, held: Held) -> None:
        assert held.call
        move = self._game.moves.get(held.call.move)
        self.lapsed.append(Effect(move.label if move else held.call.move, held.secret))

    def _add(self, call: Call, ref: str, at: float) -> None:
        """Only an aside comes while a move is open, and it joins that."""
        if self._is_open:
            self.made[-1] = self._replayer.after(self.made[-1], call)
            return
        replayer = Replayer(self._game, self.made[-1].table) if self.made else self._replayer
        self.made.append(replayer.play(call, (), ref, at))
        self._replayer = replayer

    @property
    def _is_open(self) -> bool:
        return bool(self.made and self.made[-1].question)


def _is_skip(held: Held) -> bool:
    """Offers come and go with the tokens that could pay for them, so a skip binds nothing."""
    return held.answer is not None and held.answer.value is None


def _unmistakable(steps: Sequence[Held], *, loosely: bool = False) -> tuple[Held, ...]:
    """Without throws that answered like questions, of which either might be meant.

    `loosely`, an answer with no rival may go to its question though the numbers in that differ.
    """
    given = [held for held in steps if not _is_skip(held)]
    alike = Counter((h.asked, h.answer.who) for h in given if h.answer)
    same = Counter((h.asked, h.detail, h.answer.who) for h in given if h.answer)
    kept = []
    for held in given:
        if not (answer := held.answer):
            kept.append(held)
        elif loosely and alike[held.asked, answer.who] == 1:
            kept.append(replace(held, detail=""))
        elif answer.kind != "dice" or same[held.asked, held.detail, answer.who] == 1:
            kept.append(held)
    return tuple(kept)
