"""What the doctor says, and the known causes behind the drivers' complaints."""

import re
from dataclasses import dataclass
from typing import Literal

_INSTALL = "Run `sudo systemd/install.sh` again"

# A part, what its fault says, and what has been found to cause that.
_CAUSES = (
    (
        "buttons",
        r"lgd-nfy",
        "lgpio cannot make its pipe in the working directory. Start from a writable folder; "
        "under systemd, keep the unit's RuntimeDirectory and WorkingDirectory.",
    ),
    (
        "buttons",
        r"gpiochip",
        "A kernel update renumbered the Pi 5's gpiochip, or this user is not in the group gpio. "
        f"{_INSTALL}: it brings gpiozero up to date.",
    ),
    ("buttons", r"busy|in use", "Another program or an overlay in config.txt holds a pin."),
    ("buttons", r"lgpio is missing", f"On a Pi: {_INSTALL}. Elsewhere set buttons.part to absent."),
    ("OLED", r"[Pp]ermission", "Add this user to the groups i2c and spi, and log in again."),
    ("OLED", r"/dev/i2c", f"I2C is off. {_INSTALL}, and reboot."),
    ("OLED", r"SPI|spidev|RPi", "Add dtparam=spi=on to config.txt, install rpi-lgpio, and reboot."),
    (
        "OLED",
        r"",
        "Check SDA and SCL, which are easily swapped. `i2cdetect -y 1` shows its address; "
        "if that is 3d, set oled.address to 0x3d.",
    ),
    (
        "camera",
        r"camera has stopped",
        "Captures hang with a long or loose ribbon. Switch off, reseat it, and keep it to 500 mm.",
    ),
)


@dataclass(frozen=True)
class Finding:
    part: str
    state: Literal["ok", "warning", "fault", "absent"]
    text: str
    advice: str = ""  # where the text does not already say what to do


def diagnose(part: str, fault: str) -> Finding:
    causes = (cause for whose, sign, cause in _CAUSES if whose == part and re.search(sign, fault))
    return Finding(part, "fault", fault.removesuffix(" Run the doctor."), next(causes, ""))
