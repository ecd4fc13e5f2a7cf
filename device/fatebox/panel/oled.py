"""The OLED, on luma.oled."""

import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from luma.core.error import DevicePermissionError
from luma.core.error import Error as LumaError
from luma.core.interface.serial import i2c, spi
from luma.oled import device as luma_devices
from PIL import Image

from fatebox.box.loop import Box
from fatebox.errors import Fault, cause_of
from fatebox.panel.draw import draw
from fatebox.panel.header import Outputs
from fatebox.panel.panel import Panel
from fatebox.panel.screens import OLED, Screen
from fatebox.settings.file import Settings

_POLL_S = 0.01
_RETRY_S = 1.0
_REFRESH_S = 2.0
_RESET_S = 0.001
_DIM = 1
_SHIFT_EVERY_S = 20
# What a module forgets when its power dips, which neither bus need notice: the charge pump, the
# scan directions and, but for the SH1106, horizontal addressing.
_WAKING = (0x8D, 0x14, 0xA1, 0xC8)
_HORIZONTAL = (0x20, 0x00)


class Oled:
    """Dims, shifts and then blanks when idle, since still pixels fade."""

    name = OLED

    def __init__(
        self, box: Box, settings: Settings, panel: Panel, bus: Mapping[str, Any] | None = None
    ) -> None:
        """`bus` stands in for the Pi's own: luma's `gpio`, with its `bus` or its `spi`."""
        self.settings = settings.oled  # may be replaced while it runs
        self._box, self._panel = box, panel
        self._bus = {"gpio": Outputs(settings.buttons.chip), **(bus or {})}
        self._reset_is_free = settings.oled.reset not in settings.buttons.pins.values()
        self._device: Any = None
        self._opened_as = self.settings
        self._shown: tuple[Screen, int, int] | None = None
        self._sent_at = 0.0

    @property
    def working(self) -> bool:
        return self._shown is not None

    def step(self) -> float:
        idle, settings = self._panel.idle_s, self.settings
        if settings != self._opened_as:
            self.close()
            self._opened_as = settings
        dim, blank = idle >= settings.dim_after_s, idle >= settings.blank_after_s
        shift = int(idle // _SHIFT_EVERY_S) % 2 if dim else 0
        wanted = (self._panel.screen, 0 if blank else _DIM if dim else settings.contrast, shift)
        # Sending again now and then is what finds a pulled cable.
        stale = self._box.clock() - self._sent_at >= _REFRESH_S
        if wanted == self._shown and not stale:
            return _POLL_S
        picture = draw(wanted[0])
        try:
            self._device = self._device or self._open()
            self._send(picture, *wanted[1:])
        except Exception as error:  # luma's, the bus's and lgpio's share no base
            self.close()
            text = "The screen does not answer. Check its cable."
            code = self._code(error)
            self._box.report(Fault(code, self.name, text, cause_of(error)))
            if code == "screen.silent" and self._reset_is_free:
                self._pulse_reset()
            return _RETRY_S
        self._box.mended(self.name)
        self._shown, self._sent_at = wanted, self._box.clock()
        return _POLL_S

    def close(self) -> None:
        device, self._device, self._shown = self._device, None, None
        if device:
            with suppress(LumaError, OSError):
                device.hide()
            with suppress(LumaError, OSError):
                device.persist = True  # so that a dead bus is still let go of
                device.cleanup()

    def _code(self, error: Exception) -> str:
        if isinstance(error, DevicePermissionError | PermissionError):
            return "screen.permission"
        if self.settings.bus == "spi":
            return "screen.spi"
        # luma has one error for a bus that is not there and for a module that is silent.
        bus_missing = isinstance(error.__context__, FileNotFoundError)
        return "screen.i2c-off" if bus_missing else "screen.silent"

    def _send(self, drawn: Image.Image, contrast: int, shift: int) -> None:
        if not contrast:
            self._device.hide()
            return
        picture = Image.new("1", self._device.size)
        picture.paste(drawn, (shift, shift))
        addressing = () if self._opened_as.driver == "sh1106" else _HORIZONTAL
        self._device.command(*_WAKING, *addressing)
        self._device.contrast(contrast)
        self._device.display(picture)
        self._device.show()

    def _open(self) -> Any:
        settings = self._opened_as
        if settings.bus == "i2c":
            link = i2c(self._bus.get("bus"), settings.port, settings.address)
        else:
            link = spi(
                port=settings.spi_port, device=settings.spi_device,
                gpio_DC=settings.dc, gpio_RST=settings.reset, **self._bus,
            )  # fmt: skip
        quarter_turns = 2 if settings.upside_down else 0
        try:
            link.command(0xE3)  # does nothing; luma keeps even a failed device alive until exit
            return getattr(luma_devices, settings.driver)(link, rotate=quarter_turns)
        except Exception:
            link.cleanup()
            raise

    def _pulse_reset(self) -> None:
        """A 2.42" module with a RES pin is silent on I2C until that has gone low, then high."""
        gpio, pin = self._bus["gpio"], self.settings.reset
        with suppress(Exception):  # a header that does not open is the buttons' fault to name
            gpio.setup(pin, gpio.OUT)
            gpio.output(pin, gpio.LOW)
            time.sleep(_RESET_S)
            gpio.output(pin, gpio.HIGH)
