"""Choices, and the offers that sit under a provisional verdict."""

from functools import partial

from fatebox.box.state import State
from fatebox.panel.answers import SOURCE
from fatebox.panel.lettering import WIDTH, width
from fatebox.panel.mode import Item, Menu, Stack
from fatebox.panel.names import Names, names_at
from fatebox.panel.scenes import owed, whole_lines
from fatebox.panel.screens import Banner, Footer, Listing, Row, Screen
from fatebox.panel.verdicts import thrown
from fatebox.referee.sight import Sight, sight
from fatebox.referee.view import View
from fatebox_rules import counted
from fatebox_rules.questions import DONE, Question
from fatebox_rules.viewers import HOST, TABLE

HOST_ONLY = "Host only: show"  # the row that leads to the options that the table may not see
_MOST_HINT_LINES = 4


def choices(seen: Sight) -> dict[str | None, str]:
    """Declining comes first, so that a stray press spends nothing."""
    rows: dict[str | None, str] = {}
    if question := seen.question:
        if question.optional and list(question.options) != [DONE]:
            rows[None] = "No thanks"
        rows.update(question.options.items())
    if seen.is_asked_in_part:
        rows[HOST_ONLY] = HOST_ONLY
    return rows


def choosing(state: State, view: View, cursor: int) -> Screen:
    """An offer leaves the verdict large until the knob turns to what could change it."""
    seen, names = sight(view, TABLE), names_at(view)
    question, told = seen.question, seen.verdict
    assert question
    if not (question.optional and seen.move.result and told.word and cursor == 0):
        return _listed(state, seen, names, cursor)
    hint, declinable = question.hint, None in choices(seen)
    if state.notice and width(asks := f"{state.notice.text} ›") <= WIDTH - 4:
        texts, footer = [told.detail, hint], Footer((asks,), lit=True)
    elif state.notice:
        texts, footer = [state.notice.text], Footer(("Press: yes",), lit=True)
    elif declinable:
        costs = [*told.grave, *(net.text for net in told.net)]
        texts, footer = [*costs, told.detail, hint], _teaser(question, names)
    else:
        texts, footer = [hint, *told.lines], Footer((f"{question.options[DONE]} ›",), lit=True)
    lines = whole_lines(texts, names, 2 if declinable else 3)
    header = Row(told.title, thrown(seen.move)) if len(lines) < 3 else Row("")
    return Banner(header, names.brief(told.word).upper(), lines=lines, footer=footer)


class HostsChoice(Menu):
    """The open choice with a foe's options and numbers, for a host who has only the panel."""

    answers = True
    advice = "For the host's eyes. Turn the knob to choose, and press it. Back hides it."

    def __init__(self, stack: Stack, view: View) -> None:
        self._seen, self._names = sight(view, HOST), names_at(view)
        items = [Item("", partial(self._answer, option)) for option in choices(self._seen)]
        super().__init__(stack, "", items, view.seq)

    def screen(self) -> Screen:
        return _listed(self.box.state, self._seen, self._names, self._cursor)

    def _answer(self, option: str | None) -> None:
        self.box.referee.answer(self.box.referee.playing.seq, "choice", option, SOURCE)


def _listed(state: State, seen: Sight, names: Names, cursor: int) -> Listing:
    question = seen.question
    assert question
    word = seen.verdict.word if seen.move.result else ""
    asked = question.who if question.who and not question.shared else None
    header = Row(f"{asked}: {question.label}" if asked else question.label, word)
    parts = ((label, question.notes.get(id or "")) for id, label in choices(seen).items())
    rows = tuple(Row(names.brief(" → ".join(filter(None, both)))) for both in parts)
    shown = "" if question.optional and word else question.hint
    intro = tuple(row.left for row in whole_lines([shown], names, _MOST_HINT_LINES))
    return Listing(header, rows, cursor, intro=intro, footer=owed(state, names))


def _teaser(question: Question, names: Names) -> Footer:
    """What the best offer would change, or else how many there are."""
    best, label = next(iter(question.options.items()), ("", "host only"))
    ways = (question.notes.get(best), names.brief(label), counted(len(question.options), "offer"))
    texts = (f"Keep · or › {way}" for way in ways if way)
    return Footer((next(text for text in texts if width(text) <= WIDTH - 4),), lit=True)
