"""Requests that have been applied, so that one which is sent again is not applied twice."""

import sqlite3
from dataclasses import dataclass

from fatebox.store.database import explained

MOST_REMEMBERED = 10_000

# Made when first needed, so that a file from before it opens unchanged, on a full disk too.
_TABLE = """CREATE TABLE IF NOT EXISTS requests (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    digest TEXT NOT NULL,
    status INTEGER NOT NULL,
    reply BLOB
)"""


@dataclass(frozen=True)
class Applied:
    key: str
    digest: str  # of the request, to tell a repeat from another use of its key
    status: int = 200
    reply: bytes | None = None  # None where it was the state, which is too large to keep


class Requests:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, applied: Applied) -> None:
        """Inside the transaction of the change that it made."""
        self._db.execute(_TABLE)
        id = self._db.execute(
            "INSERT OR REPLACE INTO requests (key, digest, status, reply) VALUES (?, ?, ?, ?)",
            (applied.key, applied.digest, applied.status, applied.reply),
        ).lastrowid
        self._db.execute("DELETE FROM requests WHERE id <= ? - ?", (id, MOST_REMEMBERED))

    def find(self, key: str) -> Applied | None:
        with explained():
            if not self._db.execute("PRAGMA table_info(requests)").fetchall():
                return None
            sql = "SELECT key, digest, status, reply FROM requests WHERE key = ?"
            return next((Applied(*row) for row in self._db.execute(sql, (key,)).fetchall()), None)
