"""What a viewer may see of a move, and of the lines of a sheet or the board."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from fatebox.store.records import AnyMove
from fatebox_rules import Answer, Call, Event, Line, Result, Section
from fatebox_rules.questions import Question
from fatebox_rules.replay import Progress, Step
from fatebox_rules.viewers import HOST, Viewer

M = TypeVar("M", bound=AnyMove)


def visible_events(events: Iterable[Event], viewer: Viewer) -> tuple[Event, ...]:
    return tuple(event for event in events if viewer.is_in(event.audience))


def knows_of(move: AnyMove, viewer: Viewer) -> bool:
    """An open move goes by its question, and a finished one by what it did."""
    if move.question:
        return viewer.is_in(move.question.audience)
    if move.events:
        return any(viewer.is_in(event.audience) for event in move.events)
    # An idle edit would tell a foe's number.
    return viewer == HOST or (move.result != Result() and _knows_result(move, viewer))


def visible(move: M, viewer: Viewer) -> M | None:
    """The move as this viewer sees it; None where they do not know that it was made."""
    if viewer == HOST:
        return move
    if not knows_of(move, viewer):
        return None
    seen: dict[str, Any] = {
        "call": Call(move.call.move),  # its arguments may be a secret note, or a foe's numbers
        "steps": tuple(_answers(move.steps, _sees_every_throw(move.events, viewer))),
        "events": visible_events(move.events, viewer),
        "fresh": len(visible_events(move.events[: move.fresh], viewer)),
    }
    if not _knows_result(move, viewer):  # all that they know of is a note or an edit made during it
        seen |= {"title": "Meanwhile", "steps": (), "result": Result()}
    if isinstance(move, Progress):
        seen["question"] = move.question and _question(move.question, viewer)
        seen["openings"] = tuple(each for each in move.openings if viewer.is_in(each.audience))
    return replace(move, **seen)


def visible_sections(sections: Iterable[Section], viewer: Viewer) -> list[Section]:
    """Those with a line to show. A player has only the forms that are their own."""
    seen = []
    for section in sections:
        if viewer != HOST:
            own = (line for line in section.lines if viewer.is_in(line.audience))
            lines = [_line(line, viewer) for line in own]
            section = Section(section.title, lines)
        if section.lines:
            seen.append(section)
    return seen


def _line(line: Line, viewer: Viewer) -> Line:
    is_theirs = line.own and line.own.args.get("who") == viewer.seat
    return replace(line, change=line.own if is_theirs else None, remove=None, tick=None, own=None)


def _knows_result(move: AnyMove, viewer: Viewer) -> bool:
    return not move.result or viewer.is_in(move.result.audience)


def _sees_every_throw(events: Iterable[Event], viewer: Viewer) -> bool:
    return all(viewer.is_in(each.audience) for each in events if each.kind in ("dice", "card"))


def _answers(steps: Iterable[Step], with_pictures: bool) -> Iterator[Answer]:
    """That a secret throw was made is known, and its faces are not, nor any picture of them."""
    for step in steps:
        if isinstance(step, Answer):
            if step.secret or step.picture_secret or not with_pictures:
                step = replace(step, picture="", picture_secret=False)
            yield replace(step, value=[]) if step.secret else step


def _question(question: Question, viewer: Viewer) -> Question:
    is_own_choice = viewer.role == "seat" and question.kind == "choice"
    own = question.offered(viewer.seat) if is_own_choice else None
    question = replace(question, **{**question.outward, "outward": {}, "by_seat": {}})
    is_privy = viewer.is_in(question.privy)
    options = {
        id: label
        for id, label in question.options.items()
        if viewer.is_in(question.audiences.get(id, question.privy))
    }
    notes = {id: note for id, note in question.notes.items() if id in options}
    if own is not None:
        options = {id: label for id, (label, _) in own.items()}
        notes = {id: note for id, (_, note) in own.items() if note}
    return replace(
        question,
        hint=question.hint if is_privy else "",
        odds=question.odds if viewer.is_in(question.privy & question.odds_for) else None,
        options=options,
        notes=notes,
        owners={id: owner for id, owner in question.owners.items() if id in options},
        tokens={payer: id for payer, id in question.tokens.items() if id in options},
        unlisted=(),
        meanings={},
        audiences={},
    )
