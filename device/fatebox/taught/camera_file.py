"""`camera.json` in the data folder: the camera's set-up, and which dice and deck are in use."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from fatebox.small_file import SmallFile

FILE = "camera.json"
_Share = Annotated[float, Field(ge=-0.1, le=1.1)]
_Corner = tuple[_Share, _Share]


class CameraFile(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    version: int = 1
    corners: tuple[_Corner, _Corner, _Corner, _Corner] | None = None  # of the tray's floor
    controls: dict[str, Annotated[float, Field(ge=0, le=1e6)]] = {}
    deck: str = ""
    dice: dict[str, str] = {}  # a kind of die to a taught one's name, or to "" for plain dice


_STORED = SmallFile(FILE, CameraFile, "Run the camera's set-up again.", format_field="version")
load_camera_file, change_camera_file = _STORED.load, _STORED.change
