"""The `[buttons]` and `[oled]` sections of the settings file. Pins are BCM numbers."""

from typing import Annotated, Literal

from pydantic import Field

from fatebox.settings.section import Section

Pin = Annotated[int, Field(ge=0, le=27)]


class ButtonSettings(Section):
    part: Literal["real", "sim", "absent"] = Field("real", description="What is plugged in.")
    left: Pin = Field(5, description="The first check button (Turn).")
    middle: Pin = Field(6, description="The second check button (Death).")
    right: Pin = Field(13, description="The third check button (Cthulhu).")
    back: Pin = Field(26, description="The Back button.")
    knob_a: Pin = Field(17, description="The knob's CLK.")
    knob_b: Pin = Field(27, description="The knob's DT.")
    knob_press: Pin = Field(22, description="The knob's switch.")
    knob_step: Literal["full", "half"] = Field(
        "full", description="Of a cycle, in one click; half if it moves on every second click."
    )
    knob_reversed: bool = Field(False, description="For a knob that turns backwards.")
    chip: Literal["auto"] | Annotated[int, Field(ge=0, le=999)] = Field(
        "auto", description="The number of the header's gpiochip; auto finds it by its label."
    )
    bounce_s: float = Field(0.02, ge=0, le=0.1, description="Shorter contacts are bounces.")
    hold_s: float = Field(0.7, ge=0.3, le=3, description="A press this long is a hold.")

    @property
    def pins(self) -> dict[str, int]:
        names = ("left", "middle", "right", "back", "knob_a", "knob_b", "knob_press")
        return {name: getattr(self, name) for name in names}


class OledSettings(Section):
    part: Literal["real", "sim", "absent"] = Field("real", description="What is plugged in.")
    driver: Literal["ssd1306", "sh1106", "ssd1309"] = Field(
        "ssd1306", description="The controller; a garbled picture usually means sh1106."
    )
    bus: Literal["i2c", "spi"] = Field("i2c", description="How it is wired.")
    port: int = Field(1, ge=0, le=22, description="The I2C bus.")
    address: int = Field(0x3C, ge=0x03, le=0x77, description="The I2C address.")
    spi_port: int = Field(0, ge=0, le=6, description="The SPI bus.")
    spi_device: int = Field(0, ge=0, le=2, description="The SPI chip select.")
    dc: Pin = Field(24, description="SPI data/command pin.")
    reset: Pin = Field(25, description="The RES pin; on I2C it is pulsed if nothing answers.")
    upside_down: bool = Field(False, description="Turn the picture half round.")
    contrast: int = Field(200, ge=1, le=255, description="Brightness in use.")
    dim_after_s: float = Field(120, ge=5, description="Idle seconds before it dims.")
    blank_after_s: float = Field(900, ge=10, description="Idle seconds before it goes dark.")
