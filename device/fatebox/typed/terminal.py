"""Typed play for people: prompts, completion and readable replies."""

import shlex
from collections.abc import Iterable, Iterator
from fractions import Fraction

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from rich.console import Console
from rich.table import Table

from fatebox.referee.referee import Referee
from fatebox.referee.view import View
from fatebox.typed import help
from fatebox.typed.lines import split
from fatebox.typed.session import Reply
from fatebox.wording import percent
from fatebox_rules import Event, Refused, Result
from fatebox_rules.words import slug

_WHOLE_TABLE = ("show", "game", "resume", "undo", "redo", "cancel")


class Printer:
    def __init__(self) -> None:
        # Names and notes are the users' text, so nothing printed is read as markup.
        self._console = Console(markup=False, highlight=False, emoji=False)

    def greet(self, view: View | None) -> None:
        if view:
            self._table(view)
            self._question(view)
        else:
            self._console.print("Start with `game dread-fate`, then `seat NAME` for each player.")
        self._console.print("Tab completes; `help` lists the verbs.", style="dim")

    def reply(self, reply: Reply) -> None:
        say, view = self._console.print, reply.view
        if reply.error:
            say(reply.error, style="red")
        elif reply.text:
            say(reply.text)
        elif reply.odds:
            say(_chances({"success": reply.odds.success, **reply.odds.others}.items()))
        elif view and reply.verb != "quit":
            if reply.verb in _WHOLE_TABLE:
                self._table(view)
            else:
                self._news(reply.before, view)
            self._question(view)

    def _news(self, before: View | None, view: View) -> None:
        told = len(before.open.events) if before and before.open else 0
        if before and view.last.id != before.last.id:
            same_move = view.last.previous == before.last.id
            self._events(view.last.events[told if same_move else 0 :])
            self._verdict(view.last.title, view.last.result)
            told = 0
        if view.open:
            self._events(view.open.events[told:])
            if view.open.result:
                self._verdict(f"{view.open.title}, so far", view.open.result)

    def _events(self, events: Iterable[Event]) -> None:
        for event in events:
            gist = f": {event.turned.gist}" if event.turned else ""
            self._console.print(f"  {event.text}{gist}", style="" if event.is_change else "dim")

    def _verdict(self, title: str, result: Result) -> None:
        if result != Result():
            colour = "red" if result.outcome == "failure" else "green"
            line = f"{result.word.upper()}  {title}  {result.detail}".rstrip()
            self._console.print(line, style=f"bold {colour}")

    def _question(self, view: View) -> None:
        if question := view.question:
            odds = f"{percent(view.odds)} to succeed" if view.odds is not None else ""
            asks = f"{question.who or 'Host'}: {question.label}"
            notes = "; ".join(filter(None, [question.hint, odds]))
            self._console.print(asks + (f" ({notes})" if notes else ""), style="bold cyan")
            if question.kind == "choice":
                for option, label in question.options.items():
                    if slug(label) != slug(option):
                        self._console.print(f"  {option}: {label}")
            wanted = f"{question.wanted}: " if question.kind == "dice" else ""
            self._console.print(f"  {wanted}{help.how_to_answer(question)}", style="dim")

    def _table(self, view: View) -> None:
        game, table = view.game, view.table
        over = "" if table.in_session else " (over)"
        self._console.print(f"{view.campaign.name}, session {table.session}{over}", style="bold")
        grid = Table.grid(padding=(0, 2))
        for sheet in table.seats:
            gauges = ", ".join(f"{g.label} {g.value}" for g in game.gauges(table, sheet))
            marks = {"up": game.up(table) == sheet.name, "away": sheet.away, "NPC": sheet.npc}
            notes = [game.condition(table, sheet), *(word for word, on in marks.items() if on)]
            grid.add_row(f"  {sheet.name}", gauges, ", ".join(filter(None, notes)))
        if table.seats:
            self._console.print(grid)
        for line in (*game.summary(table), *game.warnings(table)):
            self._console.print(f"  {line}")
        if table.options["odds"] and (chances := game.chances(table)):
            self._console.print(f"  Next card: {_chances(chances.items())}")


def _chances(chances: Iterable[tuple[str, Fraction]]) -> str:
    return ", ".join(f"{name} {chance} ({percent(chance)})" for name, chance in chances)


class _Completer(Completer):
    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        whole, _, started = document.text_before_cursor.rpartition(" ")
        try:
            words = split(whole)
        except Refused:
            return
        wanted = slug(started)
        for word in help.completions(self._referee.view, words, started):
            if slug(word).startswith(wanted) or slug(word).startswith(f"the-{wanted}"):
                yield Completion(shlex.quote(word) if " " in word else word, -len(started), word)


def prompted_lines(referee: Referee) -> Iterator[str]:
    """Ctrl-C drops the line and Ctrl-D leaves."""
    prompts: PromptSession[str] = PromptSession(completer=_Completer(referee))
    while True:
        try:
            yield prompts.prompt("> ")
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
