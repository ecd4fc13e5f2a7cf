"""`camera.json` in the data folder: the camera's set-up, and which dice and deck are in use."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from fatebox.errors import FateboxError
from fatebox.files import decode, read_bytes, write_whole

FILE = "camera.json"
_VERSION = 1
_Share = Annotated[float, Field(ge=-0.1, le=1.1)]
_Corner = tuple[_Share, _Share]


class Kept(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    version: int = _VERSION
    corners: tuple[_Corner, _Corner, _Corner, _Corner] | None = None  # of the tray's floor
    controls: dict[str, Annotated[float, Field(ge=0, le=1e6)]] = {}
    deck: str = ""
    dice: dict[str, str] = {}  # a kind of die to a taught one's name, or to "" for plain dice


class NewerFile(FateboxError):
    pass


def load_kept(folder: Path) -> Kept:
    path = folder / FILE
    if not path.exists():
        return Kept()
    text = decode(read_bytes(path, 2**16))
    try:
        if _Versioned.model_validate_json(text).version > _VERSION:
            raise NewerFile(f"{FILE} is from a newer Fatebox. Upgrade this one.")
        return Kept.model_validate_json(text)
    except ValidationError:
        raise FateboxError(f"{FILE} is damaged. Run the camera's set-up again.") from None


def keep(folder: Path, **changes: Any) -> None:
    """A damaged file is begun afresh; a newer one is left alone."""
    try:
        kept = load_kept(folder)
    except NewerFile:
        raise
    except FateboxError:
        kept = Kept()
    changed = Kept.model_validate(kept.model_dump() | changes)
    write_whole(folder / FILE, changed.model_dump_json(indent=2).encode())


class _Versioned(BaseModel):
    version: int = _VERSION
