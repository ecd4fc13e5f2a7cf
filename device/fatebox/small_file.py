"""The data folder's small JSON files, each with a format number, and the one policy for them.

A file from a newer Fatebox is never overwritten. A damaged one is said, and is set aside when a
sound one takes its place.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from fatebox.errors import FateboxError
from fatebox.files import decode, read_bytes, set_aside, write_whole

M = TypeVar("M", bound=BaseModel)
_OBJECT = TypeAdapter(dict[str, Any])


class NewerFile(FateboxError):
    pass


class DamagedFile(FateboxError):
    pass


@dataclass(frozen=True)
class SmallFile(Generic[M]):
    """Every field of `model` has a default, and that of `format_field` is the newest format."""

    name: str
    model: type[M]
    remedy: str  # what the host does about a damaged one
    format_field: str = "format"
    most_bytes: int = 2**16

    def load(self, folder: Path) -> M:
        """The defaults where there is no file. Raises DamagedFile or NewerFile."""
        path = folder / self.name
        if not path.exists():
            return self.model()
        damaged = DamagedFile(f"{self.name} is damaged. {self.remedy}")
        if path.stat().st_size > self.most_bytes:
            raise damaged
        try:
            text = decode(read_bytes(path, self.most_bytes))
            self._refuse_newer(_OBJECT.validate_json(text).get(self.format_field))
            return self.model.model_validate_json(text)
        except ValidationError:
            raise damaged from None

    def save(self, folder: Path, value: M) -> None:
        data = f"{value.model_dump_json(indent=2)}\n".encode()
        if len(data) > self.most_bytes:
            raise FateboxError(f"{self.name} is full. Remove something from it first.")
        try:
            self.load(folder)
        except DamagedFile:
            set_aside(folder, self.name)
        write_whole(folder / self.name, data)

    def change(self, folder: Path, **changes: Any) -> M:
        """Replace some fields and keep the rest; a damaged file starts from the defaults."""
        try:
            stored = self.load(folder)
        except DamagedFile:
            stored = self.model()
        changed = self.model.model_validate(stored.model_dump() | changes)
        self.save(folder, changed)
        return changed

    def _refuse_newer(self, found: object) -> None:
        if isinstance(found, int) and found > self.model.model_fields[self.format_field].default:
            raise NewerFile(f"{self.name} is from a newer Fatebox. Upgrade this one.")
