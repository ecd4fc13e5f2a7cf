"""What the table's own screen shows in each situation: pure functions from state to screen."""

from collections.abc import Sequence

from fatebox.box.state import Proposal, State
from fatebox.export.visible import may_see, may_see_asked, visible_events
from fatebox.panel.answers import face_name, slots
from fatebox.panel.mode import prose
from fatebox.panel.screens import Banner, Footer, Listing, Row, Screen
from fatebox.referee.view import View
from fatebox.store.journal import Played
from fatebox.wording import percent
from fatebox_rules import EVERYONE, Event, Gauge, Progress, Question, tarot

_PIPS, _MOST_PIPS = "●◆", 6
_LONG_NAME = 14


def brief(view: View, text: str) -> str:
    """A long name goes by its first word, unless someone else's starts the same way."""
    names = [sheet.name for sheet in view.table.seats]
    firsts = [name.split()[0] for name in names]
    for name, first in zip(names, firsts, strict=True):
        if len(name) > _LONG_NAME and firsts.count(first) == 1:
            text = text.replace(name, first)
    return text


def _public(events: Sequence[Event]) -> Sequence[Event]:
    """The OLED faces the whole table."""
    return visible_events(events, secrets=False)


def status(state: State) -> Footer | None:
    """The bottom line: a notice for the knob, else tokens to move."""
    if state.notice:
        return Footer((f"{state.notice.text} ›",), lit=True)
    if waiting := [chore for chore in state.chores if not chore.done]:
        return Footer((f"☐ {waiting[0].text}",))
    return Footer((f"✓ {state.chores[-1].text}",)) if state.chores else None


def pips(gauge: Gauge, place: int) -> str:
    if not (isinstance(gauge.value, int) and gauge.most and 0 <= gauge.value <= gauge.most):
        return str(gauge.value)
    if gauge.most > _MOST_PIPS:
        return f"{gauge.value}/{gauge.most}"
    return _PIPS[place % 2] * gauge.value + "○" * (gauge.most - gauge.value)


def home(state: State, view: View, who: str | None) -> Screen:
    game, table = view.game, view.table
    if not table.seats:
        lines = prose("Press the knob to seat the first player.")
        return Banner(Row(view.campaign.name), game.title, lines=lines)
    title = next(iter(game.summary(table)), view.campaign.name)
    corner = ""
    if not table.in_session:
        title = f"Session {table.session} is over"
    elif up := game.up(table):
        title, corner = f"{brief(view, up)} is up", _timer(state)
    elif state.faults:
        title = next(iter(state.faults.values()))
    footer = Footer(tuple(button.label for button in game.buttons))
    if state.notice or not all(chore.done for chore in state.chores):
        footer = status(state) or footer
    if who in (None, EVERYONE):
        return Banner(Row(title, corner), "Everyone" if who else "Nobody here", footer=footer)
    sheet = table.sheet(who)
    if not may_see(sheet, secrets=False):
        return Banner(Row(title, corner), brief(view, who), footer=footer)
    notes = [game.condition(table, sheet), ""]
    gauges = enumerate(game.gauges(table, sheet)[:2])
    lines = tuple(Row(f"{g.label} {pips(g, place)}", notes[place]) for place, g in gauges)
    return Banner(Row(title, corner), brief(view, who), lines=lines, footer=footer)


def asking(state: State, view: View) -> Screen:
    """Waiting for a throw or a card."""
    assert view.open and view.question
    question = view.question
    news = [event.text for event in _public(view.open.events[view.open.fresh :]) if event.is_change]
    hint, odds = (
        (question.hint, view.odds) if may_see_asked(view.open, secrets=False) else ("", None)
    )
    line = news[-1] if news else hint
    if "camera" in state.faults and not news:
        line = "No camera: press the knob"
    corner = _timer(state) or ("" if odds is None else percent(odds))
    wanted = question.wanted if question.kind == "dice" else "card"
    return Banner(
        Row(brief(view, view.open.title), corner),
        question.label,
        Row(brief(view, question.who or "Host"), wanted),
        lines=(Row(brief(view, line)),),
    )


def proposed(question: Question, proposal: Proposal, who_on_knob: bool) -> Screen:
    header = Row(f"{question.who or 'Host'}: {question.label}")
    accept = "Press: yes" + ("" if who_on_knob else " · Turn: fix")
    footer = Footer((accept if proposal.complete else "Press: enter by knob",), lit=True)
    why = prose(proposal.why)[:2]
    if question.kind == "card":
        card = proposal.values[0]
        return Banner(
            header, f"{tarot.title(card)}?" if card else "Which card?", lines=why, footer=footer
        )
    if question.count == 1:
        header = Row(header.left, face_name(question, proposal.values[0]))
    dice = slots(question, proposal.values, proposal.doubts)
    return Banner(header, slots=dice, lines=why[: 2 if len(dice) < 9 else 1], footer=footer)


def choosing(state: State, move: Progress, labels: Sequence[str], cursor: int) -> Screen:
    question = move.question
    assert question
    header = Row(f"{question.who}: {question.label}" if question.who else question.label)
    if question.optional and move.result:
        # The verdict stays readable while the knob goes through what could change it.
        line = question.hint or (f"{labels[1]}?" if cursor == 0 and len(labels) > 1 else "")
        shown = f"‹ {labels[cursor]} ›"
        if cursor == 0 and question.hint and len(labels) > 1:
            shown = f"Keep · or › {labels[1]}"
        offer = Footer((shown,), lit=True)
        footer = status(state) if state.notice and cursor == 0 else offer
        lines = tuple(Row(text) for text in (move.result.detail, line) if text)
        return Banner(
            Row(header.left, _thrown(_public(move.events))),
            move.result.word,
            lines=lines,
            footer=footer,
        )
    intro = tuple(row.left for row in prose(question.hint)[:3])
    return Listing(header, tuple(map(Row, labels)), cursor, intro=intro)


def card(view: View, event: Event) -> Screen:
    assert event.turned
    header = Row(event.who or "", "" if view.open else view.last.result.word.upper())
    return Banner(header, event.turned.title, lines=prose(event.turned.gist)[:2])


def verdict(state: State, view: View) -> Banner:
    """One large word, then what changes."""
    footer, played = status(state), view.last
    events = _public(played.events)
    changes = [played.result.detail, *(event.text for event in events if event.is_change)]
    told = changes if any(changes) else [event.text for event in events]
    lines = prose(*(brief(view, text) for text in told))
    room = 2 if footer else 3
    chain = sum(event.kind in ("dice", "card") for event in played.events) > 1
    return Banner(
        Row(brief(view, played.title), "" if chain else _thrown(events)),
        played.result.word.upper(),
        lines=lines[:room],
        footer=footer,
        more=chain or len(lines) > room,
    )


def recap(played: Played | Progress) -> tuple[Row, ...]:
    return prose(*(event.text for event in _public(played.events)))


def tokens(view: View) -> list[Row]:
    """Everyone's first two numbers, and the table's own."""
    game, table, rows = view.game, view.table, []
    for sheet in table.seats:
        gauges = enumerate(game.gauges(table, sheet)[:2])
        shown = " ".join(pips(gauge, place) for place, gauge in gauges)
        rows.append(Row(sheet.name, shown if may_see(sheet, secrets=False) else "NPC"))
        notes = [game.condition(table, sheet), "away" if sheet.away else ""]
        if note := ", ".join(filter(None, notes)):
            rows.append(Row(f"   {note}"))
    chances = game.chances(table) if table.options["odds"] else {}
    rows += prose(*game.summary(table), *game.warnings(table))
    return rows + [Row(f"Next card: {name}", percent(chance)) for name, chance in chances.items()]


def _thrown(events: Sequence[Event]) -> str:
    return next((" ".join(e.data["faces"]) for e in reversed(events) if "faces" in e.data), "")


def _timer(state: State) -> str:
    left = state.seconds_left
    return "" if left is None else f"{left // 60}:{left % 60:02}" if left else "TIME"
