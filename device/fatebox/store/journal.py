"""Reading and adding to the journal. No row of play is ever changed or deleted."""

import json
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fatebox.store.database import DATABASE_FILE, Damaged, connect, explained, intact
from fatebox.store.requests import Requests
from fatebox_rules import Answer, Call, Event, Result, Step
from fatebox_rules.codec import decode, encode

_MOVE_COLUMNS = "id, previous, session, at, call, record"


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


class Journal:
    def __init__(
        self,
        folder: Path,
        *,
        writing: bool = False,
        clock: Callable[[], float] = time.time,
        file: str = DATABASE_FILE,
    ) -> None:
        self._db = connect(folder / file, writing=writing)
        self._clock = clock
        self.requests = Requests(self._db)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is added inside is on the disk when this ends, or none of it is."""
        with explained(), self._db:
            yield

    def add_campaign(self, game: str, name: str) -> int:
        return self._insert("campaigns", game=game, name=name)

    def rename_campaign(self, campaign: int, name: str) -> None:
        self._db.execute("UPDATE campaigns SET name = ? WHERE id = ?", (name, campaign))

    def add_move(self, played: Played, after: Mapping[str, Any]) -> int:
        record = {
            "title": played.title,
            "steps": played.steps,
            "events": played.events,
            "result": played.result,
            "fresh": played.fresh,
            "ref": played.ref,
        }
        return self._insert(
            "moves",
            previous=played.previous,
            session=played.session,
            at=played.at or self._clock(),
            call=_dump(played.call),
            record=_dump(record),
            after=_dump(after),
        )

    def add_entry(self, kind: str, entry: Entry) -> int:
        return self._insert(
            "entries",
            campaign=entry.campaign,
            kind=kind,
            at=self._clock(),
            move=entry.move,
            open=entry.open
            and _dump({"call": entry.open[0], "steps": entry.open[1], "ref": entry.open_ref}),
            undo_to=entry.undo_to,
            redo_to=entry.redo_to,
        )

    def campaigns(self) -> list[Campaign]:
        """The one played last comes first."""
        rows = self._rows(
            "SELECT id, game, name FROM campaigns "
            "ORDER BY (SELECT max(seq) FROM entries WHERE campaign = campaigns.id) DESC"
        )
        return [Campaign(*row) for row in rows]

    def head(self, campaign: int) -> Entry:
        return self.entry(self._row("SELECT max(seq) FROM entries WHERE campaign = ?", campaign)[0])

    def entry(self, seq: int) -> Entry:
        campaign, move, text, undo_to, redo_to = self._row(
            "SELECT campaign, move, open, undo_to, redo_to FROM entries WHERE seq = ?", seq
        )
        with intact():
            opened = text and json.loads(text)
            begun = opened and (Call(**opened["call"]), _steps(opened["steps"]))
            ref = opened.get("ref", f"after-{move}") if opened else ""
        return Entry(campaign, move, begun or None, undo_to, redo_to, seq, ref)

    def move(self, id: int) -> Played:
        return _played(self._row(f"SELECT {_MOVE_COLUMNS} FROM moves WHERE id = ?", id))

    def table_after(self, move: int) -> dict[str, Any]:
        with intact():
            return dict(json.loads(self._row("SELECT after FROM moves WHERE id = ?", move)[0]))

    def story(self, last: int | None) -> Iterator[Played]:
        """The moves that stand, from `last` back to the opening, read only as they are wanted."""
        while last is not None:
            played = self.move(last)
            if played.previous is not None and played.previous >= last:
                raise Damaged
            yield played
            last = played.previous

    def fork(self, one: int, other: int) -> tuple[list[Played], list[Played]]:
        """The moves that lead to each of two, since the last that they share; oldest first."""
        ends, own = [one, other], (list[Played](), list[Played]())
        while ends[0] != ends[1]:
            side = ends.index(max(ends))
            played = self.move(ends[side])
            if played.previous is None or played.previous >= played.id:
                raise Damaged
            own[side].append(played)
            ends[side] = played.previous
        return own[0][::-1], own[1][::-1]

    def _insert(self, table: str, **row: object) -> int:
        sql = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self._db.execute(sql, tuple(row.values())).lastrowid or 0

    def _rows(self, sql: str, *values: object) -> list[Any]:
        with explained():
            return self._db.execute(sql, values).fetchall()

    def _row(self, sql: str, *values: object) -> Any:
        if not (rows := self._rows(sql, *values)):
            raise Damaged
        return rows[0]


def _dump(value: object) -> str:
    return json.dumps(encode(value), separators=(",", ":"))


def _steps(stored: Sequence[Mapping[str, Any]]) -> tuple[Step, ...]:
    return tuple(Call(**step) if "move" in step else Answer(**step) for step in stored)


def _played(row: Sequence[Any]) -> Played:
    id, previous, session, at, call, text = row
    with intact():
        record = json.loads(text)
        return Played(
            Call(**json.loads(call)),
            record["title"],
            _steps(record["steps"]),
            decode(tuple[Event, ...], record["events"]),
            decode(Result, record["result"]),
            session,
            record["fresh"],
            at,
            id,
            previous,
            record.get("ref") or f"move-{id}",
        )
