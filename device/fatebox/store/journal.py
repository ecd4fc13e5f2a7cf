"""Reading and adding to the journal. Play never changes or deletes a row.

A row that fails its checksum is never believed: a move reads as a gap in the story, and a campaign
stands at its last sound entry.
"""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any, Self, TypeVar

from fatebox.store.database import (
    DATABASE_FILE,
    PATIENCE_MS,
    Damaged,
    Lost,
    connect,
    explained,
    write_lock,
)
from fatebox.store.progress import mark_saved
from fatebox.store.records import (
    ENTRY_COLUMNS,
    MOVE_COLUMNS,
    SENSELESS,
    Applied,
    Campaign,
    Entry,
    Played,
    Tried,
    dump,
    dump_open,
    gap,
    read_entry,
    read_move,
)
from fatebox.store.schema import CAMPAIGNS, ENTRIES, MOVES, Sealed, has
from fatebox_rules import Refused

PUT_AWAY = "put-away"  # the kind of a campaign's last entry, while it is out of the lists
DELETED = "delete"  # the one entry that a deleted campaign keeps; it stands at no move
PROPOSED = "proposed"  # an entry that the host is asked about; the campaign never stands at it
MOST_IN_THE_LOG = 8  # changes
MOST_REQUESTS = 10_000
_BATCH = 1000
_MOST_TRIED = 200  # changes to look back through
_IN_THE_RECORD = ("title", "steps", "events", "result", "fresh", "ref")  # of a move's fields
_SCENARIO, _SCENARIO_IN = "scenario", "scenario_in"  # keys of a stored table

T = TypeVar("T")


class Journal:
    def __init__(
        self,
        folder: Path,
        *,
        writing: bool = False,
        clock: Callable[[], float] = time.time,
        file: str = DATABASE_FILE,
        salvaging: bool = False,
    ) -> None:
        self.path = folder / file
        self._db = connect(self.path, writing=writing, salvaging=salvaging)
        self._writing = write_lock(self.path) if writing else threading.RLock()
        self.met_damage = False
        self._clock = clock
        self._added = 0  # the entry of the transaction in hand

    @classmethod
    def of(cls, path: Path) -> Self:
        """A reader of any such file, such as a backup."""
        return cls(path.parent, file=path.name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is added inside is on the disk when this ends, or none of it is."""
        self._added = 0
        with self._writing, explained(), self._db:
            yield
        if self._added:
            mark_saved(self.path.parent, self._added)
            if self._added % MOST_IN_THE_LOG == 0:
                self.fold_log()

    def fold_log(self) -> None:
        """Move the write-ahead log into the file and empty it, unless that would mean waiting.

        SQLite takes a damaged log for one that ends early, so little should be in it alone.
        """
        if not self._writing.acquire(blocking=False):
            return
        try:
            self._db.execute("PRAGMA busy_timeout = 0")
            with suppress(sqlite3.Error):
                self._db.execute("PRAGMA main.wal_checkpoint(TRUNCATE)").fetchall()
            self._db.execute(f"PRAGMA busy_timeout = {PATIENCE_MS}")
        finally:
            self._writing.release()

    def add_campaign(self, game: str, name: str) -> int:
        # A deleted campaign has only an entry left, and its number is not given again.
        used = self._all("SELECT max(campaign) FROM entries UNION SELECT max(id) FROM campaigns")
        return self._write(CAMPAIGNS, id=1 + max(n or 0 for (n,) in used), game=game, name=name)

    def rename_campaign(self, campaign: Campaign) -> None:
        self._write(CAMPAIGNS, **vars(campaign))

    def put_away(self, id: int) -> None:
        """It leaves the lists until it is resumed, even if it is too damaged to open."""
        if self.campaign(id) in self.campaigns():
            entry = Entry(id, self.first_move(id))
            with suppress(Damaged, Lost):
                entry = self.head(id)
            self.add_entry(PUT_AWAY, entry)

    def delete(self, id: int) -> None:
        """Quick, for one that is put away; `Rows.clear_deleted` then frees its rows."""
        if self.campaign(id) in self.campaigns():
            raise Refused("That campaign has just been resumed, so it stays.")
        self.add_entry(DELETED, Entry(id, 0))
        self._remove(CAMPAIGNS, [id])

    def add_move(self, played: Played, after: Mapping[str, Any]) -> int:
        record = {name: getattr(played, name) for name in _IN_THE_RECORD}
        return self._write(
            MOVES,
            previous=played.previous,
            session=played.session,
            at=played.at or self._clock(),
            call=dump(played.call),
            record=dump(record),
            after=dump(self._without_a_copy(after, played.previous)),
        )

    def add_entry(self, kind: str, entry: Entry, earlier: Entry | None = None) -> int:
        self._added = self._write(
            ENTRIES,
            campaign=entry.campaign,
            kind=kind,
            at=self._clock(),
            move=entry.move,
            open=dump_open(entry, earlier),
            undo_to=entry.undo_to,
            redo_to=entry.redo_to,
        )
        return self._added

    def add_request(self, applied: Applied) -> None:
        """Inside the transaction of the change that it made."""
        sql = "REPLACE INTO requests (key, digest, status, reply) VALUES (?, ?, ?, ?)"
        id = self._db.execute(sql, astuple(applied)).lastrowid
        self._all("DELETE FROM requests WHERE id <= ? - ?", id, MOST_REQUESTS)

    def request(self, key: str) -> Applied | None:
        found = self._all("SELECT key, digest, status, reply FROM requests WHERE key = ?", key)
        return Applied(*found[0]) if found else None

    def changes(self) -> int:
        """How many have been stored, in all campaigns together."""
        return int(self._one("SELECT max(seq) FROM entries") or 0)

    def campaigns(self, *, put_away: bool = False) -> list[Campaign]:
        """The one played last comes first. `put_away` adds those that are."""
        rows = self._all(
            "SELECT id, CAST(game AS BLOB), CAST(name AS BLOB) FROM campaigns"
            " LEFT JOIN entries ON seq = (SELECT max(seq) FROM entries WHERE campaign = id)"
            " WHERE ? OR kind IS NOT ? ORDER BY kind IS ?2, seq DESC",
            put_away,
            PUT_AWAY,
        )
        return [Campaign(id, _text(game), _text(name)) for id, game, name in rows]

    def campaign(self, id: int) -> Campaign:
        for campaign in self.campaigns(put_away=True):
            if campaign.id == id:
                return campaign
        raise Refused(f"There is no campaign {id}. List the campaigns to find it.")

    def first_move(self, campaign: int) -> int:
        return int(self._one("SELECT min(move) FROM entries WHERE campaign = ?", campaign) or 0)

    def entries_of(self, campaign: int) -> Iterator[int]:
        """Their numbers, newest first."""
        sql, seq = "SELECT max(seq) FROM entries WHERE campaign = ? AND seq < ?", 2**63 - 1
        while seq := self._one(sql, campaign, seq):
            yield seq

    def head(self, campaign: int) -> Entry:
        for seq in self.entries_of(campaign):
            with suppress(Lost):
                entry = self.entry(seq)
                self.table_after(entry.move)
                if self._one("SELECT kind FROM entries WHERE seq = ?", seq) != PROPOSED:
                    return entry
        raise Lost("All of that campaign is damaged. Restore a backup file, or delete it.")

    def entry(self, seq: int) -> Entry:
        """With all the steps of its open move."""
        rows = [self.entry_row(seq)]
        while (earlier := rows[-1].extends) and earlier < rows[-1].seq:
            rows.append(self.entry_row(earlier))
        if not (opened := rows[0].open):
            return rows[0]
        steps = tuple(step for row in reversed(rows) if row.open for step in row.open[1])
        return replace(rows[0], open=(opened[0], steps), extends=None)

    def first_kind(self, entry: Entry) -> str:
        """That of the change which first led where it stands; undo and redo only copy entries."""
        sql = "SELECT kind FROM entries WHERE campaign = ? AND seq > ? AND undo_to = ?2"
        return str(self._one(f"{sql} ORDER BY seq LIMIT 1", entry.campaign, entry.undo_to))

    def tried(self, campaign: int, after: int) -> Iterator[Tried]:
        """What has lately followed this move, be it taken back or not; newest first."""
        sql = (
            "SELECT seq, kind, move FROM (SELECT seq, kind, move FROM entries WHERE campaign = ?1"
            " ORDER BY seq DESC LIMIT ?2) WHERE kind != 'correct'"  # an aside adds no answer
            " AND (move = ?3 OR move IN (SELECT id FROM moves WHERE id > ?3 AND previous = ?3))"
            " ORDER BY seq DESC"
        )
        dropped = False
        for seq, kind, move in self._all(sql, campaign, _MOST_TRIED, after):
            dropped |= kind == "cancel"
            with suppress(Lost):
                if move != after:
                    played = self.move(move)
                    yield Tried(played.ref, played.call, played.steps, dropped)
                elif (entry := self.entry(seq)).open:
                    yield Tried(entry.open_ref, *entry.open, dropped)

    def entry_row(self, seq: int) -> Entry:
        return self._read(read_entry, f"{ENTRY_COLUMNS} FROM sound_entries WHERE seq = ?", seq)

    def move(self, id: int) -> Played:
        try:
            return self._read(read_move, f"{MOVE_COLUMNS} FROM sound_moves WHERE id = ?", id)
        except Lost:
            previous = self.previous(id)
            session = self._one("SELECT CAST(session AS INTEGER) FROM moves WHERE id = ?", previous)
            return gap(id, previous, session or 1)

    def previous(self, id: int) -> int | None:
        """Of a damaged move too, whose seal has a spare."""
        spare = self._all("SELECT previous FROM seals WHERE kind = ? AND id = ?", MOVES.kind, id)
        found = spare or self._all("SELECT previous FROM moves WHERE id = ?", id)
        previous = found[0][0] if found else None
        return previous if isinstance(previous, int) and 0 < previous < id else None

    def table_after(self, move: int) -> dict[str, Any]:
        """If the one row that holds its scenario is lost, the campaign goes on without that."""
        table = self._stored_table(move)
        if holder := table.pop(_SCENARIO_IN, None):
            with suppress(Lost):
                table[_SCENARIO] = self._stored_table(holder)[_SCENARIO]
        return table

    def _without_a_copy(self, table: Mapping[str, Any], previous: int | None) -> Mapping[str, Any]:
        """A scenario is stored with the move that brought it, and later ones point at that."""
        if table.get(_SCENARIO) and previous:
            with suppress(Lost):
                holder = self._stored_table(previous).get(_SCENARIO_IN, previous)
                if self._stored_table(holder).get(_SCENARIO) == table[_SCENARIO]:
                    return {**table, _SCENARIO: "", _SCENARIO_IN: holder}
        return table

    def _stored_table(self, move: int) -> dict[str, Any]:
        sql = "after FROM sound_moves WHERE id = ?"
        return self._read(lambda row: dict(json.loads(row[0])), sql, move)

    def story(self, last: int | None) -> Iterator[Played]:
        """The moves that stand, from `last` back to the opening, read only as they are wanted."""
        while last is not None:
            played = self.move(last)
            if played.previous is not None and played.previous >= last:
                raise Damaged
            yield played
            last = played.previous

    def newest_before(self, last: int, before: int) -> int | None:
        """The newest of the moves that lead to `last` whose id is under `before`."""
        under, *above = self._run_ends(last, before, most=2)
        if above and self._run_start(above[0] or 0) < before:
            return before - 1
        return under

    def oldest_first(self, last: int, session: int | None = None) -> Iterator[Played]:
        """The moves that lead to `last`, read only as they are wanted."""
        sql = "SELECT id FROM moves WHERE id BETWEEN ? AND ? AND (?3 IS NULL OR session = ?3)"
        for end in filter(None, self._run_ends(last, 0)):
            for start in range(self._run_start(end), end + 1, _BATCH):
                ids = self._column(sql, start, min(end, start + _BATCH - 1), session)
                yield from map(self.move, ids)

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

    def _run_ends(self, last: int, before: int, most: int = -1) -> list[int | None]:
        """The last id of each unbroken run that leads to `last`, oldest first.

        They start from the newest that is under `before`, or from a None where none is.
        """
        step = f"SELECT iif(previous < id, previous, NULL) FROM {self._fork_before('ends.move')}"
        sql = f"WITH RECURSIVE ends(move) AS (SELECT ? UNION ALL SELECT ({step}) FROM ends"
        sql += " WHERE move >= ?) SELECT move FROM ends ORDER BY move LIMIT ?"
        return self._column(sql, last, before, most)

    def _run_start(self, end: int) -> int:
        return int(self._one(f"SELECT id FROM {self._fork_before('?')}", end) or end)

    def _fork_before(self, move: str) -> str:
        with explained():  # a reader's file may be from before the index
            moves = "moves INDEXED BY forks" if has(self._db, "forks") else "moves"
        return f"{moves} WHERE previous IS NOT id - 1 AND id <= {move} ORDER BY id DESC LIMIT 1"

    def _all(self, sql: str, *values: object) -> list[Any]:
        with explained():
            return self._db.execute(sql, values).fetchall()

    def _column(self, sql: str, *values: object) -> list[Any]:
        return [value for (value,) in self._all(sql, *values)]

    def _one(self, sql: str, *values: object) -> Any:
        return next(iter(self._column(sql, *values)), None)

    def _write(self, table: Sealed, **row: object) -> int:
        """Store and seal a row, in place of any with its key. Returns the key."""
        sql = f"REPLACE INTO {table.name} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        id = self._db.execute(sql, tuple(row.values())).lastrowid or 0
        self._db.execute(table.sealing(f"r.{table.key} = ?"), (id,))
        return id

    def _remove(self, table: Sealed, ids: Sequence[int]) -> None:
        self._db.executemany(f"DELETE FROM {table.name} WHERE {table.key} = ?", zip(ids))
        self._db.executemany(f"DELETE FROM seals WHERE kind = {table.kind} AND id = ?", zip(ids))

    def _read(self, read: Callable[[Any], T], selected: str, id: int) -> T:
        for row in self._all(f"SELECT {selected}", id):
            with suppress(*SENSELESS):
                return read(row)
        self.met_damage = True
        raise Lost("That part of the campaign is damaged. Play on, and mend sheets by hand.")


def _text(stored: bytes | None) -> str:
    return (stored or b"").decode(errors="replace")
