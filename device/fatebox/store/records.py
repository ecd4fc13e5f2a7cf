"""What the journal's rows stand for, and how their JSON is written and read."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import is_
from typing import Any, ClassVar

from fatebox.store.rewriting import Rewriting
from fatebox_rules import Answer, Call, Event, Result
from fatebox_rules.codec import decode, encode
from fatebox_rules.replay import Progress, Step

MOVE_COLUMNS = "id, previous, session, at, call, record"
ENTRY_COLUMNS = "seq, campaign, move, open, undo_to, redo_to"
SENSELESS = (ValueError, TypeError, KeyError, AttributeError)  # from reading a damaged value
_MOST_REPEATED = 16  # steps; up to there each entry stands alone, so damage to another costs none
_GAP = Call("lost")


@dataclass(frozen=True)
class Campaign:
    id: int
    game: str
    name: str


@dataclass(frozen=True)
class Played:
    """A finished move as it was played; later changes to the rules do not touch it."""

    call: Call
    title: str
    steps: tuple[Step, ...]
    events: tuple[Event, ...]
    result: Result
    session: int
    fresh: int = 0  # the events from here on came of the last answer
    at: float = 0  # the wall clock, which on a Pi may be wrong: order comes from `previous`
    id: int = 0
    previous: int | None = None  # None for a campaign's opening
    ref: str = ""  # names the move from its start, and through corrections, as `id` does not
    question: ClassVar[None] = None

    @property
    def lost(self) -> bool:
        return self.call == _GAP


AnyMove = Played | Progress  # finished or open


@dataclass(frozen=True)
class Entry:
    """Where a campaign stands after one change."""

    campaign: int
    move: int  # the last finished move
    open: tuple[Call, tuple[Step, ...]] | None = None
    undo_to: int | None = None
    redo_to: int | None = None
    seq: int = 0
    open_ref: str = ""
    rewriting: Rewriting | None = None
    extends: int | None = None  # in a row: the entry that has the open move's earlier steps


@dataclass(frozen=True)
class Tried:
    """A move as far as it once got from where the campaign now stands."""

    ref: str
    call: Call
    steps: tuple[Step, ...]
    dropped: bool  # a move has been dropped here since


@dataclass(frozen=True)
class Applied:
    """A request that has been applied, so that it is not applied again if it is sent again."""

    key: str
    digest: str  # of the request, to tell a repeat from another use of its key
    status: int = 200
    reply: bytes | None = None  # None where it was the state, which is too large to keep


def dump(value: object) -> str:
    return json.dumps(encode(value), separators=(",", ":"))


def read_move(row: Sequence[Any]) -> Played:
    id, previous, session, at, call, text = row
    record = json.loads(text)
    return Played(
        Call(**json.loads(call)),
        record["title"],
        _steps(record["steps"]),
        tuple(Event(**event) for event in record["events"]),
        Result(**record["result"]),
        session,
        record["fresh"],
        at,
        id,
        previous,
        record.get("ref") or f"move-{id}",
    )


def read_entry(row: Sequence[Any]) -> Entry:
    seq, campaign, move, text, undo_to, redo_to = row
    if text is None:
        return Entry(campaign, move, None, undo_to, redo_to, seq)
    stored = json.loads(text)
    rewriting = decode(Rewriting, stored.get("rewriting"))
    if rewriting and "call" not in stored:
        return Entry(campaign, move, None, undo_to, redo_to, seq, rewriting=rewriting)
    begun, ref = (Call(**stored["call"]), _steps(stored["steps"])), stored.get("ref")
    return Entry(
        campaign, move, begun, undo_to, redo_to, seq, ref or f"after-{move}", rewriting,
        stored.get("extends"),
    )  # fmt: skip


def dump_open(entry: Entry, earlier: Entry | None) -> str | None:
    """A long open move is stored as what it adds to an `earlier` entry, where it only adds."""
    stored: dict[str, object] = {"rewriting": entry.rewriting} if entry.rewriting else {}
    if entry.open:
        call, steps = entry.open
        stored |= {"call": call, "steps": steps, "ref": entry.open_ref}
        had = earlier.open[1] if earlier and earlier.open else ()
        if earlier and _MOST_REPEATED < len(had) <= len(steps) and all(map(is_, had, steps)):
            stored |= {"steps": steps[len(had) :], "extends": earlier.seq}
    return dump(stored) if stored else None


def gap(id: int, previous: int | None, session: int) -> Played:
    """What the story has in place of a damaged move."""
    events = (Event("note", "What happened here was lost to damage in the campaign file"),)
    return Played(
        _GAP, "A lost move", (), events, Result(), session,
        id=id, previous=previous, ref=f"move-{id}",
    )  # fmt: skip


def _steps(stored: Sequence[Mapping[str, Any]]) -> tuple[Step, ...]:
    return tuple(Call(**step) if "move" in step else Answer(**step) for step in stored)
