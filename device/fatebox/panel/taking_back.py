"""What Back takes back, and how the screen says so."""

from dataclasses import replace

from fatebox.panel.names import names_at
from fatebox.panel.scenes import wrap
from fatebox.panel.screens import Banner, Footer, Listing, Row, Screen
from fatebox.referee.effects import for_the_table
from fatebox.referee.referee import Referee
from fatebox.referee.sight import sight
from fatebox.referee.view import AnswerName, View
from fatebox.telling.visible import knows_of
from fatebox_rules import Answer, Call, counted
from fatebox_rules.viewers import TABLE

_WORDS = {"drop": "DROPPED", "correct": "CORRECTED"}
_MOST_LINES = 3


def step_back(referee: Referee) -> Answer | None:
    """Take back the last step of the move on the screen. Returns the answer that is open again.

    Notes and sheet edits that were saved from a phone in the meantime stay.
    """
    view = referee.playing
    if view.proposed:
        referee.cancel()
        return None
    move = view.open or view.last
    answers = [step for step in move.steps if isinstance(step, Answer)]
    just_made = view.change.onward and view.change.kind != "aside"
    if not (view.open or knows_of(move, TABLE)) and (named := _last_shown(view)):
        ref, place = named.move, named.place
    elif just_made and (not answers or isinstance(move.steps[-1], Call)):  # a move, or a cut-in
        referee.undo()  # which also opens any offers that the move declined
        return None
    elif not answers:
        referee.cancel()
        return None
    else:
        ref, place = view.ref, len(answers) - 1
    answer = referee.answered(ref, place).answer
    referee.reopen_answer(ref, place)
    return answer


def _last_shown(view: View) -> AnswerName | None:
    """Past any secret throws, which are not on the screen."""
    seen = sight(view, TABLE).last
    given = [place for place, step in enumerate(seen.steps) if getattr(step, "value", None)]
    return AnswerName(seen.ref, given[-1]) if given else view.last_answer


def restores(view: View) -> bool:
    """Whether it brought something back, as a redo does and the undoing of a drop."""
    change = sight(view, TABLE).change
    lost = change.withdrawn or change.withdrawn_answers
    gained = change.events or change.answers or (change.began and view.unanswered)
    return change.kind == "redo" or (change.kind == "undo" and bool(gained) and not lost)


def _can_bring_back(view: View) -> bool:
    return bool(sight(view, TABLE).change.way_back) and not restores(view)


def taken_back(view: View) -> Banner:
    """In place of an old verdict, which would look like a new one."""
    change, lines = sight(view, TABLE).change, _said(view)
    footer = Footer(("Press: bring it back ›",), lit=True) if _can_bring_back(view) else None
    word = "BACK AGAIN" if restores(view) else _WORDS.get(change.kind, "UNDONE")
    return Banner(Row(""), word, lines=lines, footer=footer)


def saying_so(screen: Screen, view: View) -> Screen:
    """The screen of a question that is open again, with what was taken back."""
    lines = _said(view)
    footer = Footer(("Hold the knob: bring it back",)) if _can_bring_back(view) else None
    if isinstance(screen, Listing):
        return replace(screen, intro=tuple(row.left for row in lines), footer=footer)
    if not isinstance(screen, Banner):
        return screen
    name = screen.name if len(lines) < _MOST_LINES else None
    header = screen.header if len(lines) == 1 else Row("")
    return replace(screen, header=header, name=name, lines=lines, footer=footer)


def with_waiting(screen: Screen, view: View) -> Screen:
    """The screen of a question that later moves wait for."""
    count = len(view.shown_waiting)
    if not count or view.proposed or not isinstance(screen, Banner | Listing):
        return screen
    if not screen.header.left:  # it gave its room to words that say so too
        return screen
    return replace(screen, header=replace(screen.header, right=counted(count, "waits", "wait")))


def effect_rows(view: View) -> list[tuple[str | None, str]]:
    """Each with its option, if it is one. The knob passes every change on its way to going on."""
    assert view.proposed and view.question
    keep, go_on = view.question.options.items()
    return [keep, *((None, f"· {text}") for text in for_the_table(view.proposed.effects)), go_on]


def _said(view: View) -> tuple[Row, ...]:
    lines = wrap(sight(view, TABLE).change.said, names_at(view))
    if len(lines) > _MOST_LINES:  # a long note: its start and its end
        return lines[0], Row(" …"), lines[-1]
    return lines
