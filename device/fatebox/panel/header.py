"""The Pi's 40-pin header, through gpiozero and lgpio, which is the only way on a Pi 5."""

from functools import cache
from pathlib import Path
from typing import Any

from gpiozero import DigitalOutputDevice

from fatebox.errors import FateboxError

DEVICES = Path("/dev")
# The header's chip has had several numbers, from one kernel to the next; its label stays.
LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


class NoHeader(FateboxError):
    pass


@cache  # gpiozero's factories share their pins, so there is one, and it is never closed
def header_pins(chip: int | str) -> Any:
    """A gpiozero pin factory on the chip with this number, or with "auto" on the header's."""
    import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

    class OnChip(LGPIOFactory):  # type: ignore[misc]
        def __init__(self, number: int) -> None:
            # Bookworm's LGPIOFactory ignores the chip that it is given, so its start is skipped.
            super(LGPIOFactory, self).__init__()
            self._handle, self._chip = lgpio.gpiochip_open(number), number
            self.pin_class = LGPIOPin

    return OnChip(chip if isinstance(chip, int) else _find_chip(lgpio))


def _find_chip(lgpio: Any) -> int:
    seen = []
    for path in sorted(DEVICES.glob("gpiochip*")):
        number = int(path.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error as error:
            seen.append(f"{path.name}: {error}")
            continue
        label = lgpio.gpio_get_chip_info(handle)[3]
        lgpio.gpiochip_close(handle)
        if label in LABELS:
            return number
        seen.append(f"{path.name} is {label}")
    raise NoHeader("; ".join(seen) or "there is no gpiochip")


class Outputs:
    """Output pins, with as much of RPi.GPIO's face as luma uses."""

    LOW, HIGH, OUT = 0, 1, 0

    def __init__(self, chip: int | str) -> None:
        self._chip = chip
        self._pins: dict[int, Any] = {}

    def setup(self, pin: int, direction: int) -> None:
        if pin not in self._pins:
            self._pins[pin] = DigitalOutputDevice(pin, pin_factory=header_pins(self._chip))

    def output(self, pin: int, level: int) -> None:
        self._pins[pin].value = level
