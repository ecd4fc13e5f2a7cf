"""Typed play for people: prompts, completion and readable replies."""

import shlex
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from rich.console import Console
from rich.table import Table

from fatebox.referee.effects import GO_ON, KEEP
from fatebox.referee.referee import Referee
from fatebox.referee.view import View
from fatebox.store.records import AnyMove, Played
from fatebox.telling.recap import turns_a_session
from fatebox.telling.verdict import announce
from fatebox.typed import help
from fatebox.typed.lines import split
from fatebox.typed.session import Reply, Sheets
from fatebox.wording import percent
from fatebox_rules import Event, Refused, Section
from fatebox_rules.scene_moves import SCENE
from fatebox_rules.words import slug


class Printer:
    def __init__(self) -> None:
        # Names and notes are the users' text, so nothing printed is read as markup.
        self._say = Console(markup=False, highlight=False, emoji=False).print

    def greet(self, view: View | None) -> None:
        if view:
            self._table(view)
            self._question(view)
        else:
            self._say("Start with `game dread-fate`, then `seat NAME` for each player.")
        self._say("Tab completes; `help` lists the verbs.", style="dim")

    def reply(self, reply: Reply) -> None:
        view = reply.view
        if reply.error:
            self._say(reply.error, style="red")
        elif reply.text:
            if view and reply.verb == SCENE:
                self._news(view)
            self._say(reply.text)
        elif reply.odds:
            self._say(_chances({"success": reply.odds.success, **reply.odds.others}.items()))
        elif view and reply.verb != "quit":
            for earlier in reply.earlier:
                self._news(earlier)
            if reply.sheets is not None:
                self._sheets(view, reply.sheets)
            elif view.change.onward:
                self._news(view)
            else:
                if view.change.said:
                    self._say(view.change.said, style="yellow")
                if view.change.kind == "correct":
                    for move in view.change.moves:
                        self._verdict(view, move)
                self._table(view)
            self._question(view)

    def _news(self, view: View) -> None:
        """One line can touch two moves: its own, and the one whose offers it declined."""
        new = set(map(id, view.change.events))  # two throws may well read alike
        for move in view.change.moves:
            self._events(event for event in move.events if id(event) in new)
            self._verdict(view, move)
        if view.recap and view.change.finished and any(map(turns_a_session, view.change.moves)):
            self._say(view.recap.title, style="bold")
            self._say("\n".join(f"  {line}" for line in view.recap.lines))

    def _events(self, events: Iterable[Event]) -> None:
        for event in events:
            gist = f": {event.turned.gist}" if event.turned else ""
            mark = " (secret)" if event.secret and event.kind == "dice" else ""
            self._say(f"  {event.text}{gist}{mark}", style="" if event.is_change else "dim")

    def _verdict(self, view: View, move: AnyMove) -> None:
        title = move.title if isinstance(move, Played) else f"{move.title}, so far"
        told = announce(view.game, move, table=view.table)
        if not (move.result and (told.result or told.stricken)):
            return
        style = "bold red" if told.tone == "bad" else "bold green"
        for each in told.stricken:
            self._say(f"{each.word.upper()}  {each.who}", style=style)
        if told.result:
            style = "bold red" if move.result.outcome == "failure" else "bold green"
            line = f"{told.result.upper()}  {title}  {move.result.detail}".rstrip()
            self._say(line, style=style)
        if told.net and told.final:
            self._say(f"  In all: {'; '.join(change.text for change in told.net)}")

    def _question(self, view: View) -> None:
        if view.waiting:
            titles = "; ".join(move.title for move in view.waiting)
            self._say(f"Waiting to be played again: {titles}", style="yellow")
        if view.proposed:
            self._say("This would change:", style="bold cyan")
            for effect in view.proposed.effects:
                self._say(f"  {effect.text}")
            self._say(f"  choose {KEEP}, or choose {GO_ON}", style="dim")
        elif question := view.question:
            odds = f"{percent(view.odds)} to succeed" if view.odds is not None else ""
            asks = ("" if question.shared else f"{question.who or 'Host'}: ") + question.label
            notes = "; ".join(filter(None, [question.hint, odds]))
            self._say(asks + (f" ({notes})" if notes else ""), style="bold cyan")
            if question.kind == "choice":
                for option, label in question.options.items():
                    if slug(label) != slug(option):
                        note = f", {question.notes[option]}" if option in question.notes else ""
                        self._say(f"  {option}: {label}{note}")
            wanted = f"{question.wanted}: " if question.kind == "dice" else ""
            self._say(f"  {wanted}{help.how_to_answer(question)}", style="dim")
            for cut_in in view.open.further_cut_ins if view.open else ():
                line = help.as_typed(view.game.move(cut_in.call.move), cut_in.call.args)
                self._say(f"  or first: {line}", style="dim")

    def _sheets(self, view: View, sheets: Sheets) -> None:
        for name, sections in sheets.items():
            self._say(name, style="bold")
            self._sections(sections)
        self._table(view)

    def _sections(self, sections: Sequence[Section]) -> None:
        grid = Table.grid(padding=(0, 2))
        for section in sections:
            lines = (
                f"{line.label}: {line.value}" if line.value else line.label
                for line in section.lines
            )
            grid.add_row(f"  {section.title}", "\n".join(lines))
        if sections:
            self._say(grid)

    def _table(self, view: View) -> None:
        game, table = view.game, view.table
        over = "" if table.in_session else " (over)"
        self._say(f"{view.campaign.name}, session {table.session}{over}", style="bold")
        grid = Table.grid(padding=(0, 2))
        for sheet in table.seats:
            gauges = ", ".join(f"{g.label} {g.value}" for g in game.all_gauges(table, sheet))
            marks = {"up": game.up(table) == sheet.name, "away": sheet.away, "NPC": sheet.npc}
            notes = [game.all_conditions(table, sheet), *(word for word, on in marks.items() if on)]
            grid.add_row(f"  {sheet.name}", gauges, ", ".join(filter(None, notes)))
        if table.seats:
            self._say(grid)
        if table.backstage:
            self._say(f"  Backstage: {', '.join(s.name for s in table.backstage)}")
        for line in (*game.summary(table), *game.warnings(table)):
            self._say(f"  {line}")
        self._sections(game.whole_board(table))
        if table.options["odds"] and (chances := game.chances(table)):
            self._say(f"  Next card: {_chances(chances.items())}")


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
