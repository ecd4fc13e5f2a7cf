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
    mains_hz: Literal[50, 60] = Field(
        50, description="The mains frequency, so that the lamp's flicker leaves no bands."
    )
