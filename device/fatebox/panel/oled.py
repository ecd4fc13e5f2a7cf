"""The OLED, on luma.oled."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Protocol

from luma.core.error import DevicePermissionError
from luma.core.error import Error as LumaError
from luma.core.interface.serial import i2c, spi
from luma.oled import device as luma_devices
from PIL import Image

from fatebox.box.loop import Box
from fatebox.errors import Fault, cause_of
from fatebox.panel.draw import draw
from fatebox.panel.screens import Screen
from fatebox.settings.panel import OledSettings

_POLL_S = 0.01
_RETRY_S = 1.0
_REFRESH_S = 2.0
_DIM = 1
_SHIFT_EVERY_S = 20
# What a module forgets when its power dips, which neither bus need notice: the charge pump, the
# scan directions and, but for the SH1106, horizontal addressing.
_WAKING = (0x8D, 0x14, 0xA1, 0xC8)
_HORIZONTAL = (0x20, 0x00)
_FAULTS = (LumaError, OSError, ImportError, RuntimeError)  # the last two are RPi.GPIO's


class Showing(Protocol):
    @property
    def screen(self) -> Screen: ...

    @property
    def idle_s(self) -> float: ...


class Oled:
    """Dims, shifts and then blanks when idle, since still pixels fade."""

    name = "OLED"

    def __init__(
        self, box: Box, settings: OledSettings, panel: Showing, bus: Mapping[str, Any] | None = None
    ) -> None:
        """`bus` stands in for the Pi's own: luma's `bus`, or its `spi` and `gpio`."""
        self._box, self._settings, self._panel, self._bus = box, settings, panel, bus or {}
        self._device: Any = None
        self._shown: tuple[Screen, int, int] | None = None
        self._sent_at = 0.0

    def step(self) -> float:
        idle, settings = self._panel.idle_s, self._settings
        dim, blank = idle >= settings.dim_after_s, idle >= settings.blank_after_s
        shift = int(idle // _SHIFT_EVERY_S) % 2 if dim else 0
        wanted = (self._panel.screen, 0 if blank else _DIM if dim else settings.contrast, shift)
        # Sending again now and then is what finds a pulled cable.
        stale = self._box.clock() - self._sent_at >= _REFRESH_S
        if wanted == self._shown and not stale:
            return _POLL_S
        try:
            self._device = self._device or self._open()
            self._send(*wanted)
        except _FAULTS as error:
            self.close()
            text = "The screen does not answer. Check its cable."
            self._box.report(Fault(self._code(error), self.name, text, cause_of(error)))
            return _RETRY_S
        self._box.mended(self.name)
        self._shown, self._sent_at = wanted, self._box.clock()
        return _POLL_S

    def close(self) -> None:
        device, self._device, self._shown = self._device, None, None
        if device:
            with suppress(*_FAULTS):
                device.hide()
            with suppress(*_FAULTS):
                device.persist = True  # so that a dead bus is still let go of
                device.cleanup()

    def _code(self, error: Exception) -> str:
        if isinstance(error, DevicePermissionError | PermissionError):
            return "screen.permission"
        if self._settings.bus == "spi":
            return "screen.spi"
        # luma has one error for a bus that is not there and for a module that is silent.
        bus_missing = isinstance(error.__context__, FileNotFoundError)
        return "screen.i2c-off" if bus_missing else "screen.silent"

    def _send(self, screen: Screen, contrast: int, shift: int) -> None:
        if not contrast:
            self._device.hide()
            return
        picture = Image.new("1", self._device.size)
        picture.paste(draw(screen), (shift, shift))
        addressing = () if self._settings.driver == "sh1106" else _HORIZONTAL
        self._device.command(*_WAKING, *addressing)
        self._device.contrast(contrast)
        self._device.display(picture)
        self._device.show()

    def _open(self) -> Any:
        settings = self._settings
        if settings.bus == "i2c":
            link = i2c(port=settings.port, address=settings.address, **self._bus)
        else:
            link = spi(
                port=settings.spi_port, device=settings.spi_device,
                gpio_DC=settings.dc, gpio_RST=settings.reset, **self._bus,
            )  # fmt: skip
        quarter_turns = 2 if settings.upside_down else 0
        try:
            link.command(0xE3)  # does nothing; luma keeps even a failed device alive until exit
            return getattr(luma_devices, settings.driver)(link, rotate=quarter_turns)
        except _FAULTS:
            link.cleanup()
            raise
