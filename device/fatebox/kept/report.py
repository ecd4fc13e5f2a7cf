"""The report's layout: one zip that shows what went wrong at a tray, and can be played again."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZipFile

from fatebox.errors import FateboxError
from fatebox.files import ZIP_ERRORS
from fatebox_vision.bundle import MOST_BYTES
from fatebox_vision.zips import is_plain, open_zip

MANIFEST, FORMAT = "fatebox-report.json", 1
CLIPS, TAUGHT = "clips/", "taught/"


class Report:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive

    def names(self, folder: str) -> list[str]:
        names = self._archive.namelist()
        return sorted(name for name in names if name.startswith(folder) and name[-1] != "/")

    def read(self, name: str) -> bytes:
        with suppress(*ZIP_ERRORS, OSError):
            member = self._archive.getinfo(name)
            if is_plain(member) and member.file_size <= MOST_BYTES:
                return self._archive.open(member).read(member.file_size)
        raise FateboxError("This part of the report is damaged. Ask for the file again.")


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
        yield Report(archive)
