"""What goes with each view so that a move which a viewer may not see leaves them as they were."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import Any

from fatebox.referee.change import Change, change_between
from fatebox.referee.view import View
from fatebox.store.records import AnyMove, Played
from fatebox.telling.recap import Memory, Recap, turns_a_session
from fatebox.telling.visible import knows_of, visible
from fatebox_rules import Answer, Table
from fatebox_rules.viewers import TABLE, Viewer

_MOST_RECALLED = 2000  # moves of one session

Saying = Callable[[Change, Sequence[AnyMove], Sequence[AnyMove]], str]


def last_known(newest_first: Iterable[Played], table: Table[Any]) -> tuple[Played, ...]:
    """Each move that is the last that the table, or some seat, knows of. It reads no further."""
    kept, waiting = list[Played](), [Viewer("seat", sheet.id) for sheet in table.seats]
    for move in newest_first:
        if knows_of(move, TABLE):
            return (*kept, move)
        if (rest := [viewer for viewer in waiting if not knows_of(move, viewer)]) != waiting:
            kept.append(move)
            waiting = rest
    return tuple(kept)


def recalled(view: View, newest_first: Iterable[Played]) -> Recap | None:
    """The story is read only as a session turns. An empty "previously" is not worth a screen."""
    table, opened = view.table, view.in_play
    latest = opened if opened and knows_of(opened, TABLE) else next(reversed(view.last_known), None)
    session = table.session - table.in_session
    if not (session and turns_a_session(latest)):
        return None
    memory = Memory(view.game)
    since = takewhile(lambda move: move.session >= session, islice(newest_first, _MOST_RECALLED))
    for move in reversed(list(since)):
        memory.add(move)
    if opened:
        memory.add(opened)
    recap = memory.recap(table)
    return recap if recap.lines else None


def for_each_viewer(
    change: Change,
    before: Sequence[AnyMove],
    after: Sequence[AnyMove],
    previous: Change,
    saying: Saying = lambda change, before, after: "",
    *,
    is_plain: bool = False,
) -> Change:
    """The change with its words and its `others`. `before` and `after` are the moves that differ.

    Everyone notices one that `is_plain`, even if the moves look the same to them.
    """

    def worded(change: Change, before: Sequence[AnyMove], after: Sequence[AnyMove]) -> Change:
        return change if change.onward else replace(change, said=saying(change, before, after))

    whole, moves = worded(change, before, after), [*before, *after]
    if (change.events or change.answers or change.began) and not any(map(_has_a_secret, moves)):
        return whole
    confidants = (Viewer("seat", id) for move in moves for id in _confidants(move))
    others = {}
    for viewer in {TABLE, *previous.others, *confidants}:
        gone, come = _seen(before, viewer), _seen(after, viewer)
        if is_plain or list(map(_looks, gone)) != list(map(_looks, come)):
            seen = change_between(change.kind, gone, come)
            began = [move.ref for move in gone[-1:]] != [move.ref for move in come[-1:]]
            seen = replace(seen, began=began, way_back=change.way_back)
            others[viewer] = worded(seen, gone, come)
        else:
            others[viewer] = replace(previous.as_seen_by(viewer), is_old=True, others={})
    return replace(whole, others=others)


def _seen(moves: Sequence[AnyMove], viewer: Viewer) -> list[AnyMove]:
    return [seen for move in moves if (seen := visible(move, viewer))]


def _looks(move: AnyMove) -> object:
    return move.ref, move.title, move.steps, move.events, move.result, move.question


def _has_a_secret(move: AnyMove) -> bool:
    thrown = any(isinstance(step, Answer) and step.secret for step in move.steps)
    return thrown or any(event.secret for event in move.events) or not knows_of(move, TABLE)


def _confidants(move: AnyMove) -> list[str]:
    asked = move.question.audience.seats if move.question else ()
    return [*asked, *(id for event in move.events for id in event.seats)]
