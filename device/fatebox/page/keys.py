"""Who may come in from the network: paired phones, the table view's key, and pairing codes."""

import hashlib
import math
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from fatebox.errors import FateboxError
from fatebox.small_file import SmallFile

KEYS_FILE = "pairings.json"
CODE_DIGITS = 6
CODE_LASTS_S = 300
MOST_GUESSES = 5
LOCKED_S = 60
MOST_PAIRINGS = 50

Role = Literal["host", "table"]


class WrongCode(FateboxError):
    pass


class TooManyGuesses(FateboxError):
    def __init__(self, seconds: int) -> None:
        super().__init__(f"Too many wrong codes. Wait {seconds} seconds for a new one.")
        self.seconds = seconds


@dataclass(frozen=True)
class Pairing:
    id: int
    name: str


@dataclass(frozen=True)
class Offer:
    role: Role
    code: str
    until: float


class _Stored(BaseModel):
    format: int = 1
    table_key: str = ""
    last_id: int = 0
    phones: dict[str, Pairing] = {}  # by the digest of their keys, which only the phones hold


_FILE = SmallFile(KEYS_FILE, _Stored, "Pair each phone and TV again.")


class Keys:
    """For any thread. A file that cannot be read pairs nobody, and `trouble` says why."""

    def __init__(self, folder: Path, clock: Callable[[], float]) -> None:
        self._folder, self._clock = folder, clock
        self._lock = threading.RLock()
        self._offer: Offer | None = None
        self._wrong, self._locked_until = 0, -math.inf
        self.joined = ""  # who took the last offer
        self.on_revoked: Callable[[], object] = lambda: None
        self._stored = _Stored()
        self.trouble: FateboxError | None = None
        try:
            self._stored = _FILE.load(folder)
        except FateboxError as error:
            self.trouble = error

    def role_of(self, key: str) -> Role | None:
        stored, digest = self._stored, _digest(key)
        if digest in stored.phones:
            return "host"
        return "table" if key and digest == _digest(stored.table_key) else None

    def pairings(self) -> list[Pairing]:
        return list(self._stored.phones.values())

    def table_key(self) -> str:
        with self._lock:
            return self._stored.table_key or self.renew_table_key()

    def renew_table_key(self) -> str:
        """Every table view that has the old key is shut out."""
        with self._lock:
            self._save(table_key=secrets.token_urlsafe(16))
        self.on_revoked()
        return self._stored.table_key

    def revoke(self, id: int) -> None:
        with self._lock:
            kept = {digest: each for digest, each in self._stored.phones.items() if each.id != id}
            if kept == self._stored.phones:
                raise FateboxError(f"There is no pairing {id}. List the pairings to find it.")
            self._save(phones=kept)
        self.on_revoked()

    def revoke_all(self) -> None:
        with self._lock:
            self._save(phones={}, table_key="")
        self.on_revoked()

    def open(self, role: Role) -> None:
        """Have a code to show, until someone uses it or `close` is called."""
        with self._lock:
            code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
            self._offer, self.joined = Offer(role, code, self._clock() + CODE_LASTS_S), ""

    def close(self) -> None:
        with self._lock:
            self._offer = None

    @property
    def offer(self) -> Offer | None:
        offer = self._offer
        return offer if offer and self._clock() < offer.until else None

    @property
    def locked_s(self) -> int:
        return math.ceil(max(0, self._locked_until - self._clock()))

    def pair(self, code: str, name: str) -> tuple[Role, str]:
        """Trade the code on the OLED for a key. Guesses are counted over all callers together."""
        with self._lock:
            if self.locked_s:
                raise TooManyGuesses(self.locked_s)
            if not (offer := self.offer):
                raise WrongCode("The box is showing no code. Pick Pair a phone in its set-up menu.")
            if _digest("".join(filter(str.isdecimal, code))) != _digest(offer.code):
                self._count_wrong_guess(offer)
                raise WrongCode("That is not the code on the box's screen. Type it again.")
            key = self.table_key() if offer.role == "table" else self._add_phone(name)
            self._offer, self._wrong, self.joined = None, 0, name
            return offer.role, key

    def _count_wrong_guess(self, offer: Offer) -> None:
        self._wrong += 1
        if self._wrong >= MOST_GUESSES:
            self._wrong, self._locked_until = 0, self._clock() + LOCKED_S
            self.open(offer.role)

    def _add_phone(self, name: str) -> str:
        if len(self._stored.phones) >= MOST_PAIRINGS:
            raise FateboxError(f"{MOST_PAIRINGS} phones are paired. Revoke one first.")
        key, id = secrets.token_urlsafe(32), self._stored.last_id + 1
        self._save(last_id=id, phones=self._stored.phones | {_digest(key): Pairing(id, name)})
        return key

    def _save(self, **changes: object) -> None:
        changed = self._stored.model_copy(update=changes)
        _FILE.save(self._folder, changed)
        self._stored, self.trouble = changed, None


def _digest(secret: str) -> str:
    """Digests are compared, so the time that a comparison takes tells nothing of the secret."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
