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


class CameraFile(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    version: int = _VERSION
    corners: tuple[_Corner, _Corner, _Corner, _Corner] | None = None  # of the tray's floor
    controls: dict[str, Annotated[float, Field(ge=0, le=1e6)]] = {}
    deck: str = ""
    dice: dict[str, str] = {}  # a kind of die to a taught one's name, or to "" for plain dice


class NewerFile(FateboxError):
    pass


def load_camera_file(folder: Path) -> CameraFile:
    path = folder / FILE
    if not path.exists():
        return CameraFile()
    text = decode(read_bytes(path, 2**16))
    try:
        if _Versioned.model_validate_json(text).version > _VERSION:
            raise NewerFile(f"{FILE} is from a newer Fatebox. Upgrade this one.")
        return CameraFile.model_validate_json(text)
    except ValidationError:
        raise FateboxError(f"{FILE} is damaged. Run the camera's set-up again.") from None


def change_camera_file(folder: Path, **changes: Any) -> None:
    """A damaged file is begun afresh; a newer one is left alone."""
    try:
        stored = load_camera_file(folder)
    except NewerFile:
        raise
    except FateboxError:
        stored = CameraFile()
    changed = CameraFile.model_validate(stored.model_dump() | changes)
    write_whole(folder / FILE, changed.model_dump_json(indent=2).encode())


class _Versioned(BaseModel):
    version: int = _VERSION
