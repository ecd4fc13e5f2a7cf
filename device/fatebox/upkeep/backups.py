"""Looking after the store in play: a backup each session, and little left in its log alone."""

import math
from contextlib import suppress
from pathlib import Path

from fatebox.box.loop import Box
from fatebox.errors import FateboxError, Fault
from fatebox.referee.view import View
from fatebox.store import backups
from fatebox.store.database import DATABASE_FILE, Damaged, log_bytes
from fatebox.store.journal import Journal
from fatebox.store.repair import mend
from fatebox.upkeep.recovery import Recovery

_POLL_S = 0.2
_FOLD_S = 1.0
_RETRY_S = 30.0
_ROOM_S = 3.0  # looking for room costs nothing


class StoreKeeper:
    """Backs up as a campaign opens or a session starts or ends, and empties the log after moves."""

    def __init__(self, folder: Path, changes_at_start: int = 1, check_last: bool = False) -> None:
        """At the start, one is made only where the last lacks this many changes, or is damaged."""
        self._checks_last = check_last
        self._folder, self._changes = folder, changes_at_start
        self._backed_up: object = None
        self._retry_at = self._fold_at = -math.inf

    def note(self, view: View | None, now: float) -> bool:
        """Returns whether the backup that was due is made. One that fails is tried again later."""
        if now >= self._fold_at and log_bytes(self._folder / DATABASE_FILE):
            self._fold_at = now + _FOLD_S
            with suppress(FateboxError), Journal(self._folder, writing=True) as journal:
                journal.fold_log()  # here, so that the move need not wait for it
        mark = view and (view.campaign.id, view.settled.session, view.settled.in_session)
        if not mark or mark == self._backed_up or now < self._retry_at:
            return False
        try:
            backups.make_backup(self._folder, self._changes, check_last=self._checks_last)
        except FateboxError as error:
            self._retry_at = now + (_ROOM_S if isinstance(error, backups.NoRoom) else _RETRY_S)
            raise
        self._changes, self._checks_last, self._backed_up = 1, False, mark
        return True


class BackupPart:
    """A part, since copying and checking a long campaign is slow."""

    name = "backup"
    slow = True

    def __init__(self, box: Box) -> None:
        self._box, self._folder = box, box.referee.folder
        self._recovery = Recovery(box)
        self._start_afresh()
        box.referee.on_restored.append(self._start_afresh)

    def step(self) -> float:
        with backups.one_at_a_time:
            self._recovery.step()
            if self._recovery.all_is_well:
                self._back_up()
        return _POLL_S

    def close(self) -> None:
        self._recovery.close()

    def _start_afresh(self) -> None:
        self._keeper = StoreKeeper(self._folder, check_last=True)
        self._inspect_at = -math.inf  # the whole file is read once at each start

    def _back_up(self) -> None:
        now = self._box.clock()
        try:
            if now >= self._inspect_at:
                self._inspect_at = now + _RETRY_S
                mend(self._folder)
                self._inspect_at = math.inf
                self._box.mended(self.name)
            if self._keeper.note(self._box.state.view, now):
                self._box.mended(self.name)
        except Damaged:
            self._recovery.note_damage()
        except FateboxError as error:
            self._box.report(Fault("backup.failed", self.name, f"No backup was made. {error}"))
