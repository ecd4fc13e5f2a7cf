"""`bowls.json` in the data folder: each bowl's calibration, and its last settled weight."""

import math
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, ValidationError

from fatebox.bowls.counter import Memory
from fatebox.errors import FateboxError
from fatebox.files import decode, read_bytes, write_whole

BOWLS_FILE = "bowls.json"
FORMAT = 1
MOST_BYTES = 4096


class _Header(BaseModel):
    format: int


class _File(_Header):
    bowls: tuple[Memory | None, Memory | None]


def load_memories(folder: Path) -> Sequence[Memory | None]:
    path = folder / BOWLS_FILE
    if not path.exists():
        return (None, None)
    text = decode(read_bytes(path, MOST_BYTES))
    try:
        if _Header.model_validate_json(text).format > FORMAT:
            raise FateboxError(f"{path} is from a newer Fatebox. Upgrade, or calibrate again.")
        bowls = _File.model_validate_json(text).bowls
        if all(_possible(memory) for memory in bowls if memory):
            return bowls
    except ValidationError:
        pass
    raise FateboxError(f"{path} is damaged. Choose Calibrate bowls in Set-up.")


def save_memories(folder: Path, bowls: Sequence[Memory | None]) -> None:
    text = _File(format=FORMAT, bowls=(bowls[0], bowls[1])).model_dump_json(indent=2)
    write_whole(folder / BOWLS_FILE, f"{text}\n".encode())


def _possible(memory: Memory) -> bool:
    finite = math.isfinite(memory.token + memory.empty + memory.level)
    return finite and abs(memory.token) >= 1 and memory.weighed > 0 and memory.count >= 0
