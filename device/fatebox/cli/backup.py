"""`fatebox backup` and `fatebox restore`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from fatebox.cli.common import DEFAULT_DATA, Data, Yes, app, warn
from fatebox.errors import FateboxError
from fatebox.store.backups import describe, restore_newest
from fatebox.store.database import DATABASE_FILE
from fatebox.store.lock import FolderLock
from fatebox.store.progress import losses
from fatebox.store.repair import make_ready
from fatebox.store.swap import finish_swap
from fatebox_rules.words import counted


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The zip file to write.")],
    data: Data = DEFAULT_DATA,
    yes: Yes = False,
) -> None:
    """Put the campaigns, settings, calibrations and taught dice and decks in one file."""
    from fatebox.store.archive import write_archive

    if file.exists() and not yes:
        raise FateboxError(f"{file} exists. Name another file, or add --yes to replace it.")
    print(f"Wrote {counted(write_archive(data, file, warn), 'file')} to {file}.")


@app.command()
def restore(
    file: Annotated[
        Path | None,
        typer.Argument(help="From `fatebox backup`; with none, the box's newest good backup."),
    ] = None,
    data: Data = DEFAULT_DATA,
) -> None:
    """Bring back a backup. What it replaces is set aside, never overwritten."""
    from fatebox.store.archive import read_archive

    with closing(FolderLock(data, "fatebox restore")) as lock:
        lock.acquire()
        finish_swap(data)
        aside, used = (read_archive(file, data), file) if file else restore_newest(data, warn)
        make_ready(data)
    done = f"Restored {used}." if used else "Kept what was sound of the campaign file."
    print(done + (f" What it replaced is in {aside}." if aside.exists() else ""))
    print(f"The box now has {describe(data / DATABASE_FILE)}.")
    for text in losses(data):
        warn(text)
