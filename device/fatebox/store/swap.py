"""Swapping restored files into the data folder, so that a cut leaves the old or gives the new."""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from fatebox.files import set_aside, sync_folder, write_whole
from fatebox.store.database import disk_trouble

_ARRIVING = ".restored"  # once the staged files have this name, the swap will be finished
_PLAN = ".plan.json"


def swap_in(staged: Path, folder: Path, leaving: Iterable[str]) -> Path:
    """Set `leaving` aside, and move in what is staged. The caller holds the folder's lock.

    Returns where the old files went.
    """
    with disk_trouble():
        plan = {"leaving": list(leaving), "arriving": [path.name for path in staged.iterdir()]}
        write_whole(staged / _PLAN, json.dumps(plan).encode())
        staged.rename(folder / _ARRIVING)
        sync_folder(folder)
    aside = finish_swap(folder)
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
