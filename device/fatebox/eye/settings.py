"""The `[camera]` section of the settings file."""

from typing import Literal

from pydantic import Field

from fatebox.section import Section


class CameraSettings(Section):
    part: Literal["real", "sim", "absent"] = Field("real", description="What is plugged in.")
    source: str = Field(
        "",
        max_length=4096,
        description="Empty for the Pi's camera; or a webcam's number or device, a video, a folder.",
    )
    mains_hz: Literal[50, 60] = Field(
        50, description="The mains frequency, so that the lamp's flicker leaves no bands."
    )
