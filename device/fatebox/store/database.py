"""Opening the campaigns' database, and saying plainly what is wrong with it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from fatebox.errors import FateboxError
from fatebox.store.schema import APPLICATION_ID, FIRST_SCHEMA, FORMAT, prepare
from fatebox_rules import Refused

DATABASE_FILE = "campaigns.sqlite"
BACKUPS = "backups"
PATIENCE_MS = 2000
_CANNOT_SHARE = (
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_FULL,
)

_write_locks: dict[str, "threading.RLock"] = {}


class StoreError(FateboxError):
    """Nothing was stored."""


class Damaged(StoreError):
    """The database cannot be trusted; `fatebox.store.backups` has the way out."""

    def __init__(self, what: str = "The campaign file is damaged.") -> None:
        super().__init__(f"{what} Choose Campaign file in Set-up, or run `fatebox restore`.")
        self.what = what


class Behind(Damaged):
    """The database is sound as far as it goes, but a backup goes further."""

    def __init__(self, held: int, saved: int, backed_up: int) -> None:
        self.lack = f"The campaign file has only {held} of the {saved} changes that were saved"
        super().__init__(f"{self.lack}; a backup has {backed_up}.")


class Newer(StoreError):
    pass


class Lost(Refused, FateboxError):
    """One row is damaged, and the rest can be trusted."""


@contextmanager
def disk_trouble() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        raise StoreError(f"Not stored: {error.strerror}{where}. Check the disk.") from error


@contextmanager
def explained() -> Iterator[None]:
    """Turn SQLite's failures into ones that a host can act on."""
    try:
        yield
    except (UnicodeDecodeError, MemoryError) as error:  # from damaged words or lengths in the file
        raise Damaged from error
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


def connect(path: Path, *, writing: bool, salvaging: bool = False) -> sqlite3.Connection:
    """A reader changes nothing and needs no lock. One that is `salvaging` opens a cut file too."""
    # Looked at read-only first, since closing a writer would fold its log into the file.
    made = path.exists() and (salvaging or _is_made(path))
    if not made and any((path.parent / BACKUPS).glob("*.sqlite")):
        raise Damaged  # gone or emptied: starting afresh would hide the loss
    if not writing and not path.exists():
        raise FateboxError(f"No campaign is stored in {path.parent}. Check --data.")
    with explained():
        db = _open(path, "mode=rwc") if writing else _reader(path, salvaging) if made else _empty()
        try:
            if writing:
                db.execute("PRAGMA journal_mode = WAL")
                db.execute("PRAGMA synchronous = FULL")
                if not made:
                    db.executescript(FIRST_SCHEMA)
            prepare(db, writing=writing)
        except BaseException:
            db.close()
            raise
        return db


def write_lock(path: Path) -> "threading.RLock":
    """Held for each transaction and each checkpoint of this file.

    Before 3.51.3, SQLite can lose pages where one connection checkpoints while another commits.
    Only the process with the folder's lock writes, so a lock among its threads is enough.
    """
    return _write_locks.setdefault(str(path.resolve()), threading.RLock())


def drop_keys(copy: Path) -> None:
    """Format 1 stored replies that hold the table view's key, and no backup may have one."""
    with explained(), closing(_open(copy, "mode=rw")) as db:
        db.execute("PRAGMA secure_delete = ON")
        if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'requests'").fetchone():
            with db:
                db.execute("UPDATE requests SET reply = NULL WHERE instr(reply, '\"table_key\"')")


def log_bytes(path: Path) -> int:
    try:
        return path.with_name(f"{path.name}-wal").stat().st_size
    except OSError:
        return 0


def _open(path: Path, how: str) -> sqlite3.Connection:
    # One thread at a time uses a connection, but not always the one that opened it.
    uri = f"{path.resolve().as_uri()}?{how}"
    return sqlite3.connect(uri, uri=True, timeout=PATIENCE_MS / 1000, check_same_thread=False)


def _reader(path: Path, salvaging: bool = False) -> sqlite3.Connection:
    lenient = ["writable_schema = ON"] if salvaging else []
    try:
        return _tried(_open(path, "mode=ro"), *lenient)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF not in _CANNOT_SHARE or _is_half_made(error):
            raise
    # A full or read-only disk has no room for the index that readers share. No writer can be at
    # work there either, so it is safe to read without locks, and to keep that index in memory.
    how = "mode=ro&vfs=unix-none" if log_bytes(path) else "immutable=1"
    return _tried(_open(path, how), "locking_mode = EXCLUSIVE", *lenient)


def _tried(db: sqlite3.Connection, *pragmas: str) -> sqlite3.Connection:
    try:
        for pragma in pragmas:
            db.execute(f"PRAGMA {pragma}")
        db.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except BaseException:
        db.close()
        raise
    return db


def _empty() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", check_same_thread=False)
    db.executescript(FIRST_SCHEMA)
    return db


def _is_half_made(error: sqlite3.Error) -> bool:
    """Only the very first write uses a rollback journal."""
    return getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY_ROLLBACK


def _is_made(path: Path) -> bool:
    """False for a file that a power cut left before its tables were in it."""
    with explained():
        try:
            db = _reader(path)
        except sqlite3.OperationalError as error:
            if _is_half_made(error):
                return False
            raise
        with closing(db):
            (tables,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
            (application,) = db.execute("PRAGMA application_id").fetchone()
            (version,) = db.execute("PRAGMA user_version").fetchone()
    if tables and application != APPLICATION_ID:
        raise Damaged
    if version > FORMAT:
        raise Newer(
            f"A newer Fatebox wrote {path.name} (format {version}; this one reads {FORMAT}). "
            "It is untouched. Upgrade Fatebox to open it."
        )
    return bool(tables)
