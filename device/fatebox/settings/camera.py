"""The `[camera]` section of the settings file."""

from typing import Literal

from pydantic import Field

from fatebox.settings.section import Section


class CameraSettings(Section):
    part: Literal["real", "sim", "absent"] = Field("real", description="What is plugged in.")
    webcam: str = Field(
        "",
        pattern=r"^(/dev/.{1,250})?$",
        description="A USB webcam's device, such as /dev/video0; empty uses the Pi's camera.",
    )
    mirrored: bool = Field(
        False, description="The webcam shows a mirror's picture, so turn it back."
    )
    mains_hz: Literal[50, 60] = Field(
        50, description="The mains frequency, so that the lamp's flicker leaves no bands."
    )
