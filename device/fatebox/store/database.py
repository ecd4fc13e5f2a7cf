"""Opening the campaigns' database, and saying plainly what is wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from fatebox.errors import FateboxError

DATABASE_FILE = "campaigns.sqlite"
BACKUPS = "backups"
FORMAT = 1
_APPLICATION_ID = 0x46415445  # "FATE"

_SCHEMA = f"""
BEGIN;
CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    name TEXT NOT NULL
);
-- Finished moves. `previous` chains the ones that stand; the others were taken back.
CREATE TABLE moves (
    id INTEGER PRIMARY KEY,
    previous INTEGER REFERENCES moves,
    session INTEGER NOT NULL,
    at REAL NOT NULL,
    call TEXT NOT NULL,
    record TEXT NOT NULL,
    after TEXT NOT NULL
);
-- One row for each change. A campaign stands where its last entry says.
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    move INTEGER NOT NULL REFERENCES moves,
    open TEXT,
    undo_to INTEGER REFERENCES entries,
    redo_to INTEGER REFERENCES entries
);
CREATE INDEX entries_of_campaign ON entries (campaign, seq);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class StoreError(FateboxError):
    """Nothing was stored."""


class Damaged(StoreError):
    """The database cannot be trusted; `fatebox.store.backups` has the way out."""

    def __init__(self) -> None:
        super().__init__("The campaign file is damaged. Run `fatebox restore` to use a backup.")


@contextmanager
def explained() -> Iterator[None]:
    """Turn SQLite's failures into ones that a host can act on."""
    try:
        yield
    except sqlite3.Error as error:
        if isinstance(error, sqlite3.ProgrammingError):
            raise
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code == sqlite3.SQLITE_FULL:
            raise StoreError("Not stored: the disk is full. Free some space.") from error
        if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
            raise StoreError("Not stored: the disk is read-only. Check the SD card.") from error
        if code == sqlite3.SQLITE_IOERR:
            raise StoreError("Not stored: the disk is full or failing. Check it.") from error
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise StoreError("Not stored: another program holds the file. Close it.") from error
        raise Damaged from error


@contextmanager
def intact() -> Iterator[None]:
    """For decoding rows: SQLite does not notice damage inside a value."""
    try:
        yield
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise Damaged from error


def connect(path: Path, *, writing: bool) -> sqlite3.Connection:
    """A reader changes nothing and needs no lock."""
    if not writing and not path.exists():
        raise FateboxError(f"No campaign is stored in {path.parent}. Check --data.")
    # Looked at read-only first, since closing a writer would fold its log into the file.
    made = path.exists() and _is_made(path)
    if not made and any((path.parent / BACKUPS).glob("*.sqlite")):
        raise Damaged  # gone or emptied: starting afresh would hide the loss
    with explained():
        if not writing:
            return _open(path, "ro") if made else _empty()
        db = _open(path, "rwc")
        try:
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = FULL")
            if not made:
                db.executescript(_SCHEMA)
        except sqlite3.Error:
            db.close()
            raise
        return db


def _open(path: Path, mode: str) -> sqlite3.Connection:
    # One thread at a time uses a connection, but not always the one that opened it.
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    return sqlite3.connect(uri, uri=True, timeout=2, check_same_thread=False)


def _empty() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", check_same_thread=False)
    db.executescript(_SCHEMA)
    return db


def _is_made(path: Path) -> bool:
    """False for a file that a power cut left before its tables were in it."""
    with explained(), closing(_open(path, "ro")) as db:
        try:
            (tables,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK:
                return False  # only the very first write uses a rollback journal
            raise
        (application,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
    if tables and application != _APPLICATION_ID:
        raise Damaged
    if version > FORMAT:
        raise FateboxError(
            f"A newer Fatebox wrote {path} (format {version}; this one reads {FORMAT}). "
            "It is untouched. Upgrade Fatebox to open it."
        )
    return bool(tables)
