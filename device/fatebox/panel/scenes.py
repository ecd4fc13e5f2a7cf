"""What the table's own screen shows in each situation: pure functions from state to screen."""

from collections.abc import Iterable
from dataclasses import replace

from fatebox.box.state import Chore, Proposal, State
from fatebox.errors import Fault
from fatebox.panel.answers import face_name, slots
from fatebox.panel.draw import lines_of
from fatebox.panel.lettering import WIDTH, width
from fatebox.panel.mode import prose
from fatebox.panel.names import Names, names_at
from fatebox.panel.screens import Banner, Footer, Listing, Row, Screen, over_buttons
from fatebox.panel.sheets import pips
from fatebox.referee.buttons import aim_of
from fatebox.referee.sight import sight
from fatebox.referee.view import View
from fatebox.telling.verdict import signed
from fatebox.wording import percent
from fatebox_rules import EVERYONE, NONE, Gravity, tarot
from fatebox_rules.questions import Question
from fatebox_rules.records import why_of
from fatebox_rules.viewers import TABLE

_IN_A_FOOTER = WIDTH - 4


def welcome(state: State, top: int) -> Screen:
    """With no campaign open. If the store is at fault, there may well be some."""
    fault = store_fault(state) or next(iter(state.fault_list), None)
    if fault is None:
        return Banner(Row("Welcome"), "Fatebox", lines=prose("Press the knob to start a campaign."))
    title, way_on = "Welcome", "Press the knob to start"
    if store_fault(state):
        title, way_on = "Your campaigns", "Press the knob"
    footer = Footer((f"{way_on} ›",), lit=True)
    return Listing(Row(title, "!"), prose(fault.text), top=top, footer=footer)


def store_fault(state: State) -> Fault | None:
    return next((fault for fault in state.fault_list if fault.part == "store"), None)


def status(state: State, names: Names) -> Footer | None:
    """The bottom line: a notice for the knob, else tokens to move."""
    if state.notice:
        return Footer((f"{state.notice.text} ›",), lit=True)
    return owed(state, names) or (_chore(state.chores[-1], names) if state.chores else None)


def owed(state: State, names: Names) -> Footer | None:
    return next((_chore(chore, names) for chore in state.chores if not chore.done), None)


def button_labels(view: View) -> Footer:
    return Footer(tuple(button.label for button in view.game.buttons_at(view.table)))


def whole_lines(texts: Iterable[str], names: Names, room: int) -> tuple[Row, ...]:
    """As many of the texts as fit that many lines. Half a sentence would mislead."""
    lines: tuple[Row, ...] = ()
    for text in filter(None, texts):
        more = wrap(text, names)
        if len(lines) + len(more) <= room:
            lines += more
    return lines


def wrap(text: str, names: Names) -> tuple[Row, ...]:
    """Names are cut to eight letters where that saves a line."""
    return min((lines_of(Row(form), WIDTH) for form in list(names.forms(text))[:2]), key=len)


def home(state: State, view: View) -> Screen:
    game, table, names, who = view.game, view.table, names_at(view), state.picked
    footer = status(state, names) if state.notice else owed(state, names) or button_labels(view)
    if game.unasked:
        fault = next(iter(state.faults.values()), "")
        lines = prose(fault)[:2] or prose("Turn the knob for a modifier")
        header = Row(f"Next: {who}" if who else view.campaign.name)
        word = signed(state.plus) if state.plus else "Throw"
        return Banner(header, word, lines=lines, footer=footer)
    if not table.seats:
        lines = prose("Press the knob to seat the first player.")
        return Banner(Row(view.campaign.name), game.title, lines=lines)
    header = _home_header(state, view)
    if who is None or who == EVERYONE:
        return Banner(header, "Everyone" if who else "Nobody here", footer=footer)
    sheet = table.sheet(who)
    if sheet not in sight(view, TABLE).seats:
        return Banner(header, names.brief(who), footer=footer)
    first_two = enumerate(game.all_gauges(table, sheet)[:2])
    numbers = [f"{gauge.label} {pips(gauge, place)}" for place, gauge in first_two]
    lines = _beside(numbers, game.all_conditions(table, sheet))
    return Banner(header, names.brief(who), lines=lines, footer=footer)


def asking(state: State, view: View) -> Screen:
    """Waiting for a throw or a card."""
    seen, names = sight(view, TABLE), names_at(view)
    question = seen.question
    assert question
    odds = "" if seen.odds is None else percent(seen.odds)
    header = Row(question.heading or seen.move.title, _timer(state) or odds)
    footer = owed(state, names) or _cut_in_labels(view)
    texts = [*_so_far(state, view), question.hint, why_of(seen.move.events)]
    if view.box_is_due:
        texts.insert(0, f"The box {'rolls' if question.kind == 'dice' else 'draws'}…")
    lines = whole_lines(texts, names, 1 if footer else 2)
    if aim := aim_of(view):
        target = aim.options[aim.target] if aim.target == NONE else f"at {aim.target}"
        lines = (Row(names.fit(f"‹ {target} ›")), *whole_lines(texts, names, 0 if footer else 1))
    thrower = question.who or ("Throw" if view.game.unasked else "Host")
    wanted = question.wanted if question.kind == "dice" else "card"
    name = Row(names.brief(thrower), wanted)
    return Banner(header, question.label, name, lines=lines, footer=footer)


def proposed(question: Question, proposal: Proposal, knob_fixes: bool) -> Screen:
    header = Row(f"{question.who}: {question.label}" if question.who else question.label)
    accept = "Press: yes · Turn: fix" if knob_fixes else "Press: yes"
    footer = Footer((accept if proposal.complete else "Press: enter by knob",), lit=True)
    why = prose(proposal.why)[:3]
    if question.kind == "card":
        card = proposal.values[0]
        word = f"{tarot.title(card)}?" if card else "Which card?"
        return Banner(header if len(why) < 3 else Row(""), word, lines=why, footer=footer)
    if question.count == 1:
        header = Row(header.left, face_name(question, proposal.values[0]))
    dice = slots(question, proposal.values, proposal.doubts)
    roomy = len(why) < (3 if len(dice) < 9 else 2)
    return Banner(header if roomy else Row(""), slots=dice, lines=why, footer=footer)


def _so_far(state: State, view: View) -> list[str]:
    """What this move has cost so far, and the news of its last answer."""
    seen, game = sight(view, TABLE), view.game
    told, fresh = seen.verdict, seen.move.events[seen.move.fresh :]
    own_first = sorted(told.net, key=lambda net: all(net.who not in e.net for e in fresh))
    texts = [net.text for net in own_first]
    texts += [e.text for e in fresh if game.gravity(e) > Gravity.RETOLD and not e.net]
    is_blind = "camera" in state.faults and not view.box_is_due
    return [*texts, "No camera: press the knob"] if is_blind else texts


def _cut_in_labels(view: View) -> Footer | None:
    """Over the buttons that can cut in now; the menu has any others."""
    opened = sight(view, TABLE).open
    moves = {cut_in.call.move for cut_in in opened.cut_ins} if opened else set()
    buttons = enumerate(view.game.buttons_at(view.table))
    return over_buttons({place: each.label for place, each in buttons if each.move in moves})


def _home_header(state: State, view: View) -> Row:
    game, table = view.game, view.table
    if not table.in_session:
        return Row(f"Session {table.session} is over")
    if up := game.up(table):
        return Row(f"{up} is up", _timer(state))
    if state.fault_list:
        text = state.fault_list[0].text
        return Row(text if width(text) <= WIDTH else "A fault: see the menu")
    return Row(next(iter(game.summary(table)), view.campaign.name))


def _beside(numbers: list[str], condition: str) -> tuple[Row, ...]:
    """A condition stands beside the numbers where it can, and else has a line to itself."""
    rows = [Row(text) for text in numbers] or [Row("")]
    for place, row in enumerate(rows):
        if len(lines_of(both := replace(row, right=condition), WIDTH)) == 1:
            return (*rows[:place], both, *rows[place + 1 :])
    together = Row(rows[0].left, rows[-1].left if len(rows) > 1 else "")
    parts = condition.split(", ")
    return together, Row(condition if width(condition) <= WIDTH else f"{parts[0]} and more")


def _chore(chore: Chore, names: Names) -> Footer:
    mark = "✓" if chore.done else "☐"
    full = names.brief(f"{mark} {chore.text}")
    fits = width(full) <= _IN_A_FOOTER
    return Footer((full if fits or not chore.brief else f"{mark} {chore.brief}",))


def _timer(state: State) -> str:
    left = state.seconds_left
    return "" if left is None else f"{left // 60}:{left % 60:02}" if left else "TIME"
