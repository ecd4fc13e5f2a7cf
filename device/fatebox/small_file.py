"""The data folder's small JSON files, each with a format number, and the one policy for them.

A file from a newer Fatebox is never overwritten. A damaged one is said, and is set aside when a
sound one takes its place. A checksum shows damage that leaves valid JSON; a file without one, from
an earlier Fatebox or a text editor, is taken as it is.
"""

import json
import os
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from fatebox.errors import FateboxError
from fatebox.files import decode, read_bytes, set_aside, write_whole

M = TypeVar("M", bound=BaseModel)
_MOST_READ = 2**24  # a newer Fatebox's file may be larger than this one would write
_CHECKSUM = "checksum"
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
        if not os.path.lexists(path):
            return self.model()
        with suppress(ValidationError):
            stored = _OBJECT.validate_json(decode(read_bytes(path, _MOST_READ)))
            self._refuse_newer(stored.get(self.format_field))
            if self._is_whole(stored.pop(_CHECKSUM, None), stored):
                return self.model.model_validate_json(json.dumps(stored))
        raise DamagedFile(f"{self.name} is damaged. {self.remedy}")

    def save(self, folder: Path, value: M) -> None:
        stored = _OBJECT.validate_json(value.model_dump_json())
        text = json.dumps(stored | {_CHECKSUM: _checksum(stored)}, indent=2, ensure_ascii=False)
        data = f"{text}\n".encode()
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

    def _is_whole(self, checksum: object, stored: dict[str, Any]) -> bool:
        if checksum is None:
            return stored.keys() <= self.model.model_fields.keys()
        return checksum == _checksum(stored)

    def _refuse_newer(self, found: object) -> None:
        if isinstance(found, int) and found > self.model.model_fields[self.format_field].default:
            raise NewerFile(f"{self.name} is from a newer Fatebox. Upgrade this one.")


def _checksum(stored: dict[str, Any]) -> str:
    return f"{zlib.crc32(json.dumps(stored, sort_keys=True).encode()):08x}"
