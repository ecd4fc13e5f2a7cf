"""`fatebox backup` and `fatebox restore`."""

from pathlib import Path
from typing import Annotated

import typer

from fatebox.cli.common import DEFAULT_DATA, Data, Yes, app
from fatebox.errors import FateboxError


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The zip file to write.")],
    data: Data = DEFAULT_DATA,
    yes: Yes = False,
) -> None:
    """Put the campaigns, settings, calibrations and taught dice and decks in one file."""
    from fatebox.store.archive import write_archive
    from fatebox_rules.words import counted

    if file.exists() and not yes:
        raise FateboxError(f"{file} exists. Name another file, or add --yes to replace it.")
    print(f"Wrote {counted(write_archive(data, file), 'file')} to {file}.")


@app.command()
def restore(
    file: Annotated[
        Path | None,
        typer.Argument(help="From `fatebox backup`; with none, the box's newest good backup."),
    ] = None,
    data: Data = DEFAULT_DATA,
) -> None:
    """Bring back a backup. What it replaces is set aside, never overwritten."""
    from fatebox.store import backups
    from fatebox.store.archive import read_archive
    from fatebox.store.lock import FolderLock

    lock = FolderLock(data, "fatebox restore")
    lock.acquire()
    try:
        if file:
            aside = read_archive(file, data)
        elif file := backups.newest_good(data):
            aside = backups.restore(data, file)
        else:
            raise FateboxError(
                f"{data} has no good backup. Name a file from `fatebox backup`, "
                "or move the damaged campaigns.sqlite and its backups away to start empty."
            )
    finally:
        lock.release()
    print(f"Restored {file}." + (f" What it replaced is in {aside}." if aside.exists() else ""))
