"""What is wrong with the store stays listed until it is mended, and the way out is on offer."""

import math
import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from fatebox.box.guide import Prompt, Script, Tool, ask
from fatebox.box.loop import Box
from fatebox.errors import FateboxError, Fault
from fatebox.store import backups
from fatebox.store.damage import newest_good
from fatebox.store.database import Behind, Damaged, Newer, StoreError
from fatebox.store.progress import clear_losses, losses

RECOVERY, LOSSES = "recovery", "losses"  # the tools, each there only while it is needed
RESTORE, SALVAGE, EMPTY = "Use the backup", "Keep what is sound", "Start empty"
AS_IT_IS, LEAVE, NOTED = "Play on without", "Leave it", "Noted"
_LOOK_S = 1.0
_LEAST_FREE_BYTES = 64 * 1024  # about what a move needs


class Recovery:
    """`step` is for a slow thread. The methods that it posts run on the referee's."""

    def __init__(self, box: Box) -> None:
        self._box, self._folder = box, box.referee.folder
        self._tried = False
        self._trouble: StoreError | None = None  # why the store is shut, or cannot be trusted
        self._offered: StoreError | None = None
        self._work: Callable[[], None] | None = None  # what the host chose, until it is begun
        self._busy = False  # from that choice until it is done
        self._staging = ExitStack()
        self._losses: list[str] = []
        self._look_at = -math.inf
        box.on_damage = self.note_damage
        box.referee.on_restored.append(self._open)
        box.post(self._open)

    @property
    def all_is_well(self) -> bool:
        return self._tried and not (self._trouble or self._busy)

    def note_damage(self) -> None:
        if not isinstance(self._trouble, Damaged):
            self._trouble = Damaged()

    def step(self) -> None:
        if work := self._work:
            self._work = None
            work()
        if self._busy or not self._tried:
            return
        trouble = self._trouble
        if isinstance(trouble, Damaged | Newer) and trouble is not self._offered:
            self._offered = trouble
            self._list_trouble(trouble)
            backup = newest_good(self._folder)
            self._box.post(partial(self._offer, trouble, _ways_out(trouble, backup), backup))
        elif self._box.clock() >= self._look_at:
            self._look_at = self._box.clock() + _LOOK_S
            self._list_losses()
            if trouble and not isinstance(trouble, Damaged | Newer):
                self._box.post(self._open)  # the disk may have room by now
            else:
                self._list_trouble(trouble)

    def close(self) -> None:
        self._staging.close()

    def _list_trouble(self, trouble: StoreError | None) -> None:
        if fault := _fault(self._folder, trouble):
            self._box.report(fault, say=not isinstance(trouble, Damaged))  # its guide says more
        else:
            self._box.mended("store")

    def _list_losses(self) -> None:
        if (texts := losses(self._folder)) != self._losses:
            self._losses = texts
            self._box.post(partial(self._show_losses, texts))

    def _open(self) -> None:
        try:
            self._box.referee.campaigns()
        except StoreError as error:
            self._trouble = error
        else:
            self._trouble = None
            self._withdraw(RECOVERY)
        self._tried = True
        self._list_trouble(self._trouble)

    def _withdraw(self, tool: str) -> None:
        self._box.tools.pop(tool, None)
        if self._box.state.tool == tool:
            self._box.close_guide()

    def _offer(self, trouble: StoreError, ways: Prompt, backup: Path | None) -> None:
        if trouble is self._trouble:
            self._box.add_tool(Tool(RECOVERY, "Campaign file", lambda: self._ask(ways, backup)))
            if isinstance(trouble, Damaged):  # a newer file is nothing to hurry the host about
                self._box.start_tool(RECOVERY)

    def _ask(self, ways: Prompt, backup: Path | None) -> Script:
        while True:
            while self._busy:
                yield Prompt(ways.title, "Working", "Leave the box on.")
            if (choice := (yield from ask(ways))) == LEAVE:
                return
            self._busy, self._work = True, partial(self._prepare, choice, backup)

    def _prepare(self, choice: str, backup: Path | None) -> None:
        """The slow half. A newer file has nothing in it that this Fatebox may salvage."""
        folder, view = self._folder, self._box.state.view
        try:
            if choice == AS_IT_IS:
                swap: Callable[[], object] = partial(backups.keep_as_it_is, folder)
            elif choice == EMPTY or isinstance(self._trouble, Newer):
                way = backups.going_back(folder, None if choice == EMPTY else backup)
                swap = self._staging.enter_context(way).swap
            else:
                swap = self._staging.enter_context(backups.repair(folder, backup)).swap
        except BaseException as error:
            self._busy = False
            if not isinstance(error, FateboxError):
                raise
            self._box.post(partial(self._box.say, str(error)))
        else:
            self._box.post(partial(self._swap, swap, view))

    def _swap(self, swap: Callable[[], object], view: object) -> None:
        try:
            if self._box.referee.view is not view:
                raise FateboxError("Play went on meanwhile, so nothing was changed. Try again.")
            self._box.referee.restore(swap)
        finally:
            self._staging.close()
            self._busy = False

    def _show_losses(self, texts: list[str]) -> None:
        if not texts:
            self._withdraw(LOSSES)
            self._box.mended(LOSSES)
            return
        self._box.add_tool(Tool(LOSSES, "Damage report", lambda: self._tell(texts)))
        self._box.report(
            Fault("store.lost", LOSSES, f"{' '.join(texts)} See Damage report in Set-up.")
        )

    def _tell(self, texts: list[str]) -> Script:
        text = f"{' '.join(texts)} Noted takes this off the list of faults."
        if (yield from ask(Prompt("Damage report", text=text, options=(NOTED, LEAVE)))) == NOTED:
            clear_losses(self._folder)
            self._look_at = -math.inf


def _fault(folder: Path, trouble: StoreError | None) -> Fault | None:
    if isinstance(trouble, Damaged):
        code = "store.behind" if isinstance(trouble, Behind) else "store.damaged"
        return Fault(code, "store", f"{trouble.what} Choose Campaign file in Set-up.")
    if isinstance(trouble, Newer):
        return Fault("store.newer", "store", str(trouble))
    effect = "No campaign can be opened" if trouble else "Nothing can be stored"
    with suppress(OSError):
        disk = os.statvfs(
            next(each for each in (folder, *folder.absolute().parents) if each.exists())
        )
        if disk.f_flag & os.ST_RDONLY:
            advice = "The card may be failing: download a backup."
            return Fault("store.read-only", "store", f"The disk is read-only. {effect}. {advice}")
        if disk.f_blocks and disk.f_bavail * disk.f_frsize < _LEAST_FREE_BYTES:
            return Fault("store.full", "store", f"The disk is full. {effect} until it has room.")
    return Fault("store.shut", "store", f"{trouble} {effect} until then.") if trouble else None


def _ways_out(trouble: Damaged | Newer, backup: Path | None) -> Prompt:
    found = f"The backup has {backups.describe(backup)}." if backup else "There is no good backup."
    restore = (RESTORE,) if backup else ()
    if isinstance(trouble, Newer):
        title, text = "Newer campaign file", f"{trouble} {found} Using it sets this file aside."
        options = (LEAVE, *restore)
    elif isinstance(trouble, Behind):
        title, text = "Play is missing", f"{trouble.lack}. {found}"
        options = (*restore, AS_IT_IS)
    else:
        title = "Campaign file damaged"
        text = f"{found} Later play that is sound is kept, and so is the damaged file."
        options = (*(restore or (SALVAGE,)), EMPTY)
    return Prompt(title, text=text, options=options)
