"""A verdict on the OLED: the gravest thing large, and then every character's net change."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from fatebox.panel.draw import lines_of
from fatebox.panel.lettering import WIDTH, width
from fatebox.panel.mode import prose
from fatebox.panel.names import Names, names_at
from fatebox.panel.scenes import whole_lines, wrap
from fatebox.panel.screens import Banner, Footer, Row, Screen, Slot
from fatebox.referee.sight import sight
from fatebox.referee.view import View
from fatebox.store.records import AnyMove
from fatebox.telling.recap import Recap
from fatebox.telling.verdict import Announcement, OwnOutcome, amounts, announce, dice_counted
from fatebox.wording import first_named
from fatebox_rules import Event, Result, tarot
from fatebox_rules.records import TurnedCard
from fatebox_rules.viewers import TABLE

# Small lines, the footer among them: under the header, in its place, and at the very most.
_ROOMY, _FULL, _CRAMMED = 3, 4, 5
_MARKS = {"good": "✓", "bad": "✗", "plain": "-"}
_MAJOR_S, _MINOR_S, _OUTCOME_S = 2.5, 1.0, 2.0


@dataclass(frozen=True)
class Flash:
    """A moment of a move, which fills the screen for a while."""

    screen: Screen
    seconds: float


@lru_cache(4)
def verdict(view: View, footer: Footer | None) -> Banner:
    """Of the last move that the table knows of."""
    played = sight(view, TABLE).last
    told = announce(view.game, played, table=view.table)
    if view.recap:
        return _looking_back(view.recap, told, names_at(view), footer)
    if dice := _dice_of_a_total(played.result):
        header = Row(told.title, dice_counted(view.game, played))
        return Banner(header, told.word, slots=dice, footer=footer)
    events = played.events
    if played.result == Result() and events and all(event.kind == "reading" for event in events):
        return Banner(Row("Read aloud"), told.title.upper(), footer=footer, more=True)
    is_chain = sum(event.kind in ("dice", "card") for event in events) > 1
    dice_shown = "" if is_chain else thrown(played)
    corner = told.result if told.result not in ("", told.word) else dice_shown
    lines = told.lines or tuple(event.text for event in events if event.text != told.word)
    screen = _laid_out(replace(told, lines=lines), corner, names_at(view), footer)
    return replace(screen, more=screen.more or is_chain)


def _looking_back(recap: Recap, told: Announcement, names: Names, footer: Footer | None) -> Banner:
    """What the turn of the session changed comes first, and the story has the room left."""
    lines = (*told.lines[: _changes_in(told)], *recap.lines)
    word = "PREVIOUSLY" if recap.previously else f"END OF SESSION {recap.session}"
    screen = _laid_out(replace(told, word=word, lines=lines), "", names, footer, least=_FULL)
    return replace(screen, more=True)


def flashes(view: View) -> list[Flash]:
    """For what the last change brought: a card, a roller's own outcome, a death in mid-move."""
    seen = sight(view, TABLE)
    move = seen.move
    news = tuple(event for event in seen.change.events if event in move.events)
    outcomes = [_own_outcome(view, move, event) for event in news if event.kind == "outcome"]
    if not outcomes and seen.open and not seen.open.result:
        told = announce(view.game, replace(move, events=news), table=view.table)
        outcomes = [told] if told.about else []
    final = None if seen.open else seen.verdict
    word = next((told.word for told in (*outcomes, final) if told), "")
    cards = [_card(event.who, event.turned, word) for event in news if event.turned]
    names = names_at(view)
    return cards + [Flash(_laid_out(told, "", names, None), _OUTCOME_S) for told in outcomes]


def recap(seen: AnyMove) -> tuple[Row, ...]:
    return tuple(Row(event.text) for event in seen.events)


def thrown(move: AnyMove) -> str:
    """The dice of whoever the title names, as they now lie, where they fit a corner."""
    throws = [event for event in move.events if "faces" in event.data]
    throwers = {event.who for event in throws if event.who}
    owner = first_named(move.title, throwers)
    own = [event for event in throws if event.who == owner]
    if not own or (owner and not move.title.startswith(owner)):
        return ""
    faces = " ".join(own[-1].data["faces"])
    return faces if width(faces) <= WIDTH // 3 else ""


def _dice_of_a_total(result: Result) -> tuple[Slot, ...]:
    """Where the verdict is just what the dice came to."""
    facts = result.facts
    if result.word != str(facts.get("total")) or not facts.keys() >= {"faces", "kinds", "kept"}:
        return ()
    dice = zip(facts["faces"], facts["kinds"], facts["kept"], strict=True)
    return tuple(Slot(face, pips=kind == "d6", dropped=not kept) for face, kind, kept in dice)


def _card(who: str | None, card: TurnedCard, word: str) -> Flash:
    screen = Banner(Row(who or "", word.upper()), card.title, lines=prose(card.gist)[:_ROOMY])
    return Flash(screen, _MAJOR_S if card.card in tarot.MAJORS else _MINOR_S)


def _own_outcome(view: View, move: AnyMove, outcome: Event) -> Announcement:
    """One roller's part of a group check, as if it had been their own check."""
    earlier = move.events[: move.events.index(outcome)]
    ends = [place for place, event in enumerate(earlier) if event.kind == "outcome"]
    own = replace(
        move,
        title=outcome.who or "",
        events=earlier[ends[-1] + 1 :] if ends else earlier,
        result=Result(outcome.data["outcome"], outcome.data.get("headline", "")),
    )
    return announce(view.game, own, table=view.table)


def _changes_in(told: Announcement) -> int:
    """How many of its first lines say what became of someone."""
    return len(told.grave) + len(told.net) + len(told.each)


def _laid_out(
    told: Announcement, corner: str, names: Names, footer: Footer | None, least: int = _ROOMY
) -> Banner:
    """The header, and then a footer that the knob does not act on, give way to what changed."""
    needed = _most_readable(told, names, reserved=1 if footer and footer.lit else 0)
    if footer and not footer.lit and len(needed) >= _FULL:
        footer = None
    below = 1 if footer else 0
    room = min(max(least, len(needed) + below), _CRAMMED) - below
    further = told.lines[_changes_in(told) :]
    lines = (*needed[:room], *whole_lines(further, names, room - len(needed)))
    whole = len(needed) + sum(len(wrap(text, names)) for text in further)
    header = Row(told.title, corner) if room + below == _ROOMY else Row("")
    word = names.brief(told.word).upper()
    return Banner(header, word, lines=lines, footer=footer, more=len(lines) < whole)


def _most_readable(told: Announcement, names: Names, reserved: int) -> tuple[Row, ...]:
    """The lines that the first screen must have, in the fullest wording that fits."""

    def sentences(*texts: str) -> tuple[Row, ...]:
        return tuple(row for text in texts for row in wrap(text, names))

    marks, alike = [f"{own.who} {_mark(own)}" for own in told.each], _by_amount(told)
    stricken = [f"{own.who} {own.word.lower()}" for own in told.stricken]
    in_full, initials = _by_character(told, amounts), _by_character(told, _initials)
    in_words = [
        sentences(*told.grave, *(net.text for net in told.net)) + _flowed(marks, names, 1),
        sentences(*told.grave, *alike) + _flowed(marks, names, 1),
        _flowed(stricken, names, 1) + sentences(*alike) + _flowed(marks, names, 2),
        *(_flowed([*stricken, *in_full], names, shortness) for shortness in (1, 2)),
    ]
    in_initials = [_flowed([*stricken, *initials], names, shortness) for shortness in (2, 3)]
    for wordings, room in ((in_words, _FULL), (in_words + in_initials, _CRAMMED)):
        for lines in wordings:
            if len(lines) <= room - reserved:
                return lines
    # The large word has the gravest thing, so at the last it is the others' that give way.
    return _flowed([*stricken[:1], *initials, *stricken[1:]], names, 3)


def _mark(own: OwnOutcome) -> str:
    return own.word if own.outcome in ("total", "partial") else _MARKS[own.tone]


def _by_character(told: Announcement, worded: Callable[[Mapping[str, int]], str]) -> list[str]:
    """`Ann ✗ −1 fate`."""
    parts = {own.who: [_mark(own)] for own in told.each}
    for net in told.net:
        parts.setdefault(net.who, []).append(worded(net.changes))
    return [" ".join([who, *own]) for who, own in parts.items()]


def _by_amount(told: Announcement) -> list[str]:
    """`Ann, Bob, Cy +1 fate`."""
    alike: dict[str, list[str]] = {}
    for net in told.net:
        alike.setdefault(amounts(net.changes), []).append(net.who)
    return [f"{', '.join(names)} {amount}" for amount, names in alike.items()]


def _initials(changes: Mapping[str, int]) -> str:
    return "".join(f"{change:+}{noun[0].upper()}" for noun, change in changes.items())


def _flowed(texts: Sequence[str], names: Names, shortness: int) -> tuple[Row, ...]:
    """Several to a line, and none split."""
    lines: list[str] = []
    for text in (list(names.forms(text))[shortness] for text in texts):
        if lines and width(joined := f"{lines[-1]}  {text}") <= WIDTH:
            lines[-1] = joined
        else:
            lines += [row.left for row in lines_of(Row(names.fit(text)), WIDTH)]
    return tuple(map(Row, lines))
