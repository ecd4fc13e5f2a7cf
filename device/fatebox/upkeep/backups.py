"""Looking after the store while the box runs: a backup each session, and the way back to one."""

from contextlib import closing
from functools import partial
from pathlib import Path

from fatebox.box.guide import Prompt
from fatebox.box.loop import Box
from fatebox.box.scripted import Script, Scripted, ask
from fatebox.errors import FateboxError, Fault
from fatebox.files import sweep_parts
from fatebox.referee.view import View
from fatebox.store import backups
from fatebox.store.database import Damaged
from fatebox.store.journal import Journal

_RESTORE, _EMPTY = "Use the backup", "Start empty"
_POLL_S = 1.0


class SessionBackups:
    """A backup on opening a campaign, and whenever a session starts or ends."""

    def __init__(self, folder: Path, changes_at_start: int = 1) -> None:
        """At the start, one is made only where the last lacks this many changes."""
        self._folder, self._changes = folder, changes_at_start
        self._backed_up: object = None

    def note(self, view: View | None) -> bool:
        """Returns whether a backup was due."""
        mark = view and (view.campaign.id, view.settled.session, view.settled.in_session)
        if due := bool(mark and mark != self._backed_up):
            changes, self._changes, self._backed_up = self._changes, 1, mark
            backups.make_backup(self._folder, changes)
        return due


class BackupPart:
    """A part, since copying and checking a long campaign is slow."""

    name = "backup"
    slow = True

    def __init__(self, box: Box) -> None:
        self._box, self._folder = box, box.referee.folder
        self._backups = SessionBackups(self._folder)
        self._damaged = False
        sweep_parts(self._folder)
        box.on_damage = self._note_damage
        box.post(box.referee.campaigns)  # says why, where the store did not open

    def step(self) -> float:
        try:
            if self._damaged:
                self._offer_recovery()
            elif self._backups.note(self._box.state.view):
                self._box.mended(self.name)
        except Damaged:
            self._note_damage()
        except FateboxError as error:
            self._box.report(Fault("backup.failed", self.name, f"No backup was made. {error}"))
        return _POLL_S

    def close(self) -> None:
        pass

    def _note_damage(self) -> None:
        self._damaged = True

    def _offer_recovery(self) -> None:
        self._damaged = False
        backup = backups.newest_good(self._folder)
        guide = Scripted(_recover(self._box, backup, _describe(backup) if backup else ""))
        self._box.post(lambda: self._box.start_guide("recovery", lambda: guide))


def _describe(backup: Path) -> str:
    with closing(Journal(backup.parent, file=backup.name)) as journal:
        for campaign in journal.campaigns():
            return (
                f"{campaign.name}, session {journal.move(journal.head(campaign.id).move).session}"
            )
    return "no campaign"


def _recover(box: Box, backup: Path | None, holds: str) -> Script:
    found = f"The backup has {holds}." if backup else "There is no good backup."
    options = (_RESTORE, _EMPTY) if backup else (_EMPTY,)
    text = f"{found} The damaged file is kept."
    while True:
        choice = yield from ask(Prompt("Campaign file damaged", text=text, options=options))
        chosen = backup if choice == _RESTORE else None
        try:
            # On the referee's thread, since nothing can be played until its store is back.
            box.referee.reopen(partial(backups.restore, box.referee.folder, chosen))
        except FateboxError as error:
            box.say(str(error))
        else:
            return
