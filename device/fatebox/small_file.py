"""The data folder's small JSON files, each with a format number, and the one policy for them.

A file from a newer Fatebox is never overwritten. A damaged one is said, and is set aside when a
sound one takes its place. A checksum shows damage that leaves valid JSON, to the format number too,
so every later format must keep it as it is. A file without one, from an earlier Fatebox or a text
editor, is taken as it is.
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
from fatebox.files import changing, decode, read_bytes, set_aside, write_whole

M = TypeVar("M", bound=BaseModel)
_MOST_READ = 2**23 + 2**20  # a newer Fatebox's file may be larger than this one would write
_CHECKSUM = "checksum"
# Only format 1 was ever written with no checksum, and these are what a flipped bit makes of it.
_FLIPPED_ONE = (0, 3, 5, 9)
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
            if self._is_whole(stored.pop(_CHECKSUM, None), stored):
                if self._is_newer(stored):
                    raise NewerFile(f"{self.name} is from a newer Fatebox. Upgrade this one.")
                return self.model.model_validate_json(json.dumps(stored))
        raise DamagedFile(f"{self.name} is damaged. {self.remedy}")

    def load_or_new(self, folder: Path) -> M:
        """For whoever will save it: a damaged file starts from the defaults."""
        try:
            return self.load(folder)
        except DamagedFile:
            return self.model()

    def save(self, folder: Path, value: M) -> None:
        stored = _OBJECT.validate_json(value.model_dump_json()) | {self.format_field: self._newest}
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
        """Replace some fields, and keep the rest."""
        with changing(folder):
            changed = self.model.model_validate(self.load_or_new(folder).model_dump() | changes)
            self.save(folder, changed)
        return changed

    @property
    def _newest(self) -> int:
        return int(self.model.model_fields[self.format_field].default)

    def _is_whole(self, checksum: object, stored: dict[str, Any]) -> bool:
        if checksum is not None:
            return checksum == _checksum(stored)
        if not stored.keys() <= self.model.model_fields.keys():
            return self._is_newer(stored)
        return stored.get(self.format_field) not in _FLIPPED_ONE

    def _is_newer(self, stored: dict[str, Any]) -> bool:
        return isinstance(found := stored.get(self.format_field), int) and found > self._newest


def _checksum(stored: dict[str, Any]) -> str:
    return f"{zlib.crc32(json.dumps(stored, sort_keys=True).encode()):08x}"
