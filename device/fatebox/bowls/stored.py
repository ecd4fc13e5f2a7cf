"""`bowls.json` in the data folder: each bowl's calibration, and its last settled weight."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel

from fatebox.bowls.counter import Memory
from fatebox.small_file import SmallFile

BOWLS_FILE = "bowls.json"


def _possible(memory: Memory) -> Memory:
    finite = math.isfinite(memory.token + memory.empty + memory.level)
    if not (finite and abs(memory.token) >= 1 and memory.weighed > 0 and memory.count >= 0):
        raise ValueError("no bowl weighs like this")
    return memory


_Bowl = Annotated[Memory, AfterValidator(_possible)] | None


class _Stored(BaseModel):
    format: int = 1
    bowls: tuple[_Bowl, _Bowl] = (None, None)


_FILE = SmallFile(BOWLS_FILE, _Stored, "Choose Calibrate bowls in Set-up.")


def load_memories(folder: Path) -> Sequence[Memory | None]:
    return _FILE.load(folder).bowls


def save_memories(folder: Path, bowls: Sequence[Memory | None]) -> None:
    _FILE.save(folder, _Stored.model_construct(bowls=(bowls[0], bowls[1])))
