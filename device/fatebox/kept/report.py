"""The report's layout: one zip that shows what went wrong at a tray, and can be played again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from zipfile import ZipFile

from fatebox.errors import FateboxError
from fatebox_vision.bundle import MOST_BYTES
from fatebox_vision.zips import ZIP_ERRORS, is_plain, open_zip

MANIFEST, FORMAT = "fatebox-report.json", 1
CLIPS, TAUGHT = "clips/", "taught/"


Report = dict[str, Callable[[], bytes]]  # what reads each of its files, in the order of their names


@contextmanager
def open_report(path: Path) -> Iterator[Report]:
    if not path.is_file():
        raise FateboxError(f"There is no file {path}. Check the name.")
    with path.open("rb") as file:
        try:
            archive = open_zip(file)
            archive.getinfo(MANIFEST)
        except (*ZIP_ERRORS, OSError) as error:
            why = f"{path} is not a report, or is damaged. Make one with `fatebox report FILE.zip`."
            raise FateboxError(why) from error
        names = sorted(name for name in archive.namelist() if not name.endswith("/"))
        yield {name: partial(_read, archive, name) for name in names}


def _read(archive: ZipFile, name: str) -> bytes:
    with suppress(*ZIP_ERRORS, OSError):
        if is_plain(member := archive.getinfo(name)) and member.file_size <= MOST_BYTES:
            return archive.open(member).read(member.file_size)
    raise FateboxError("This part of the report is damaged. Ask for the file again.")
