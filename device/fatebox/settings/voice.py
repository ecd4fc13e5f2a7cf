"""The `[voice]` section of the settings file."""

from typing import Literal

from pydantic import Field

from fatebox.settings.section import Section

Mode = Literal["off", "sounds", "full"]
LOUDEST = 10


class VoiceSettings(Section):
    part: Literal["real", "sim", "absent"] = Field(
        "real", description="The speaker; with none plugged in, real is silent too."
    )
    mode: Mode = Field("full", description="Off, sounds only, or sounds and speech.")
    volume: int = Field(7, ge=1, le=LOUDEST, description="Of the speaker, from 1 to 10.")
    device: str = Field(
        "",
        pattern=r"^(\w[\w:=,.-]{0,99})?$",
        description="ALSA's name for the speaker; empty takes a USB one, or else the default.",
    )
    piper: str = Field(
        "",
        pattern=r"^(\w[\w.-]{0,99})?$",
        description="A voice from `fatebox voice get`; empty speaks with espeak-ng.",
    )
