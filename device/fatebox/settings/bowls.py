"""The `[bowls]` section of the settings file."""

from typing import Literal

from pydantic import Field

from fatebox.settings.section import Section


class BowlSettings(Section):
    part: Literal["real", "sim", "absent"] = Field("real", description="What is plugged in.")
    port: str = Field(
        "",
        max_length=255,
        description="The board's serial port; empty finds it among the USB ports by its greeting.",
    )
    token_spread: float = Field(
        0.1,
        ge=0.01,
        le=0.2,
        description="One standard deviation of a token's weight, as a share of the mean.",
    )
