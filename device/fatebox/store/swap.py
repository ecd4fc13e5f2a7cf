"""Swapping restored files into the data folder, so that a cut leaves the old or gives the new."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fatebox.files import set_aside, sync_folder, write_whole
from fatebox.store.database import disk_trouble

_ARRIVING = ".restored"  # once the staged files have this name, the swap will be finished
_PLAN = ".plan.json"


@dataclass(frozen=True)
class Replacement:
    """Staged files that are ready to take the place of those that are `leaving` the folder."""

    folder: Path
    staged: Path
    leaving: Sequence[str]

    def swap(self) -> Path:
        """Quick. The caller holds the folder's lock. Returns where the old files went."""
        with disk_trouble():
            plan = {"leaving": self.leaving, "arriving": [p.name for p in self.staged.iterdir()]}
            write_whole(self.staged / _PLAN, json.dumps(plan).encode())
            self.staged.rename(self.folder / _ARRIVING)
            sync_folder(self.folder)
        aside = finish_swap(self.folder)
        assert aside
        return aside


def finish_swap(folder: Path) -> Path | None:
    staged, aside = folder / _ARRIVING, None
    with disk_trouble():
        if (staged / _PLAN).exists():
            plan = json.loads((staged / _PLAN).read_bytes())
            waiting = [name for name in plan["arriving"] if (staged / name).exists()]
            if waiting == plan["arriving"]:  # once one has arrived, the old have all left
                aside = set_aside(folder, *plan["leaving"])
            for name in waiting:
                (staged / name).rename(folder / name)
            sync_folder(folder)
        if staged.exists():
            shutil.rmtree(staged)
    return aside
