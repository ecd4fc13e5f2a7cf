"""Carrying out typed lines."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice
from typing import Any

from fatebox.errors import FateboxError
from fatebox.games.catalogue import game_ids
from fatebox.referee.referee import Referee
from fatebox.referee.sight import sight
from fatebox.referee.view import View
from fatebox.store.campaigns import pick_campaign
from fatebox.typed import characters, help, scenarios
from fatebox.typed.as_json import as_json
from fatebox.typed.lines import arguments, split
from fatebox_rules import Malformed, Odds, Refused, Section
from fatebox_rules.codec import encode
from fatebox_rules.lookup import look_up
from fatebox_rules.scene_moves import SCENE
from fatebox_rules.viewers import HOST
from fatebox_rules.words import find, fold, listed, pick, quoted

SOURCE = "typed"
_RECAP_MOVES = 10
_MOST_RUNS = 200  # of the box's throws, for one line
_ROLL = ("roll", "/roll", "/r")  # as other rollers say `throw`

Sheets = dict[str, list[Section]]  # whole, by name
Outcome = Odds | Sheets | str | None


@dataclass(frozen=True)
class Reply:
    verb: str
    view: View | None
    error: str = ""
    odds: Odds | None = None
    text: str = ""  # help, and lists
    sheets: Sheets | None = None
    earlier: Sequence[View] = ()  # what the line did, before each time that the box threw

    def to_json(self) -> dict[str, Any]:
        reply: dict[str, Any] = {"asking": None, "result": None, "characters": {}}
        if view := self.view:
            reply = as_json(view)
            of_the_move = (event.text for event in view.events if event.kind == "warning")
            reply["warnings"] = list(dict.fromkeys([*reply["warnings"], *of_the_move]))
            if self.sheets is not None:
                reply |= encode({"sheets": self.sheets, "board": view.game.whole_board(view.table)})
        if self.odds:
            reply["odds"] = encode({"success": self.odds.success, **self.odds.others})
        said = {key: text for key, text in (("error", self.error), ("text", self.text)) if text}
        return {"ok": not self.error, **reply, **said}


class Session:
    """Plays typed lines on a referee."""

    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self._with_words: dict[str, Callable[[Sequence[str]], Outcome]] = {
            "game": self._game,
            "resume": self._resume,
            "dice": lambda words: self._answer("dice", list(words)),
            "card": lambda words: self._answer("card", " ".join(words)),
            "choose": lambda words: self._answer("choice", " ".join(words)),
            "correct": self._correct,
            "odds": self._odds,
            "show": self._show,
            "lookup": self._look_up,
            "save": partial(characters.save, referee),
            "bring": partial(characters.bring, referee),
            "scenario": partial(scenarios.scenario, referee),
            "call": partial(scenarios.call, referee),
            "help": lambda words: help.page(referee.view, words),
        }
        self._plain: dict[str, Callable[[], str | None]] = {
            "skip": lambda: self._answer("", None),
            "undo": referee.undo,
            "redo": referee.redo,
            "cancel": referee.cancel,
            "quit": lambda: None,
            "campaigns": self._campaigns,
            "saved": partial(characters.listing, referee),
            "scenarios": partial(scenarios.listing, referee),
            "recap": self._recap,
        }

    def send(self, line: str) -> Reply | None:
        """None for a blank line or a comment. A refused line changes nothing."""
        verb, before = "", self.referee.view
        try:
            if not (words := split(line)):
                return None
            verb = self._verb(words[0])
            outcome = self._carry_out(verb, words[1:])
        except (Refused, FateboxError) as error:
            why = f"{error} {error.typed}".strip() if isinstance(error, Refused) else str(error)
            return Reply(verb, self.referee.view, error=why)
        odds = outcome if isinstance(outcome, Odds) else None
        text = outcome if isinstance(outcome, str) else ""
        sheets = outcome if isinstance(outcome, dict) else None
        earlier = self._let_the_box_throw() if self.referee.view is not before else ()
        return Reply(verb, self.referee.view, odds=odds, text=text, sheets=sheets, earlier=earlier)

    def _let_the_box_throw(self) -> list[View]:
        """At once, since nobody is pressing buttons. Where that fails, the question stays open."""
        earlier = list[View]()
        with suppress(Refused, FateboxError):
            while (view := self.referee.view) and view.box_is_due and len(earlier) < _MOST_RUNS:
                self.referee.throw_for_those_set()
                earlier.append(view)
        return earlier

    def _verb(self, word: str) -> str:
        verbs = [*self._with_words, *self._plain]
        if found := find(word, verbs):
            return found
        view = self.referee.playing
        if fold(word) in _ROLL and not find(word, view.game.moves):
            return "throw"
        if view.question and not find(word, view.game.moves) and word[:1].isdigit():
            raise Malformed(f"Answer like this: {help.how_to_answer(view.question)}")
        return pick(word, [*view.game.moves, *verbs], "a verb here (`help` lists them)")

    def _carry_out(self, verb: str, words: Sequence[str]) -> Outcome:
        view = self.referee.view
        if view and verb in view.game.moves:  # such as an added game's own `save`
            self.referee.move(verb, arguments(view.game.move(verb), words))
            is_new_scene = verb == SCENE and not self.referee.playing.question
            return scenarios.prompt_book(self.referee) if is_new_scene else None
        if verb in self._with_words:
            return self._with_words[verb](words)
        if words:
            raise Malformed(f"{verb} takes nothing after it, so drop {quoted(words[0])}.")
        return self._plain[verb]()

    def _game(self, words: Sequence[str]) -> None:
        names = [word[5:] for word in words if fold(word[:5]) == "name="]
        game = " ".join(word for word in words if fold(word[:5]) != "name=")
        if not game:
            raise Malformed(f"Name the game: {listed(game_ids(), 'or')}.")
        self.referee.start(game, " ".join(names))

    def _resume(self, words: Sequence[str]) -> None:
        campaigns = self.referee.campaigns(put_away=True)
        self.referee.resume(pick_campaign(" ".join(words), campaigns).id)

    def _answer(self, kind: str, value: object) -> None:
        self.referee.answer(self.referee.playing.seq, kind, value, SOURCE)

    def _correct(self, words: Sequence[str]) -> None:
        if not (last := self.referee.playing.last_answer):
            raise Refused("There is no answer to correct. To change a sheet, use set.")
        kind = self.referee.answered(last.move, last.place).question.kind
        value = list(words) if kind == "dice" else " ".join(words)
        self.referee.correct(last.move, last.place, value, SOURCE)

    def _show(self, words: Sequence[str]) -> Sheets | None:
        if not (view := self.referee.view):
            return None
        wanted = [view.table.sheet(" ".join(words))] if words else view.table.everyone
        return {sheet.name: sight(view, HOST).sheet(sheet) for sheet in wanted}

    def _odds(self, words: Sequence[str]) -> Odds:
        if not words:
            raise Malformed("Name a move after odds, as you would type it.")
        move = self.referee.playing.game.move(words[0])
        return self.referee.odds(move.name, arguments(move, words[1:]))

    def _look_up(self, words: Sequence[str]) -> str:
        known = self.referee.playing.game.all_topics
        if words:
            return "\n".join(f"{t.title}: {t.text}" for t in look_up(known, " ".join(words)))
        groups = groupby(known, lambda topic: topic.group)
        return "\n".join(f"{name}: {listed(t.title for t in topics)}" for name, topics in groups)

    def _campaigns(self) -> str:
        rows = (f"{c.id:>3}  {c.name} ({c.game})" for c in self.referee.campaigns())
        return "\n".join(rows) or "No campaign is stored yet."

    def _recap(self) -> str:
        lines = []
        for played in reversed(list(islice(self.referee.story(), _RECAP_MOVES))):
            lines.append(f"{played.title}: {played.result.word}")
            lines += [f"  {event.text}" for event in played.events]
        return "\n".join(lines)
