"""An OLED controller at the far end of a fake bus: it turns the driver's bytes into pixels."""

import errno
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PIL import Image

from fatebox.settings.sections import OledSettings

WIDTH, HEIGHT = 128, 64
_PAGES = HEIGHT // 8
_ARGUMENTS = {0x21: 2, 0x22: 2} | dict.fromkeys(
    (0x20, 0x81, 0x8D, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1
)


class SimulatedOled:
    """The module and its bus: it speaks as smbus2, spidev and RPi.GPIO do, so that luma runs."""

    LOW, HIGH, OUT = 0, 1, 0

    def __init__(self, settings: OledSettings) -> None:
        self._settings = settings
        self._paged = settings.driver == "sh1106"  # 132 columns, written a page at a time
        self._columns = 132 if self._paged else WIDTH
        self._is_data = False
        self.max_speed_hz = 0
        self.plugged = True
        self.awaits_reset = False  # as a 2.42" module with a RES pin does
        self.on_frame: Callable[[], object] = lambda: None
        self._power_up()

    @property
    def bus(self) -> dict[str, Any]:
        return {"gpio": self, "bus" if self._settings.bus == "i2c" else "spi": self}

    def plug(self, plugged: bool) -> None:
        if plugged != self.plugged:
            self._power_up()
        self.plugged = plugged

    def picture(self) -> Image.Image:
        """What a player sees, the module being mounted as the settings say."""
        if not self.lit:
            return Image.new("1", (WIDTH, HEIGHT))
        # A byte is a column of eight pixels, lowest bit on top: read them as rows, then transpose.
        left, shown = (self._columns - WIDTH) // 2, self._shown
        columns = b"".join(shown[left + x :: self._columns] for x in range(WIDTH))
        picture = Image.frombytes("1", (HEIGHT, WIDTH), columns, "raw", "1;R")
        picture = picture.transpose(Image.Transpose.TRANSPOSE)
        return picture.rotate(180) if self._settings.upside_down else picture

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int]) -> None:
        if not self.plugged or self.awaits_reset or address != self._settings.address:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        self._receive(register == 0x40, data)

    def writebytes(self, data: Sequence[int]) -> None:
        if self.plugged:  # SPI has no acknowledgement, so nothing fails
            self._receive(self._is_data, data)

    def output(self, pin: int, level: int) -> None:
        if pin == self._settings.dc:
            self._is_data = bool(level)
        elif pin == self._settings.reset and not level:
            self.awaits_reset = False

    def open(self, *arguments: int) -> None:
        """There is no real port or pin to make ready, or to let go of."""

    setup = close = open

    def _power_up(self) -> None:
        self.lit = False
        self.contrast = 0x7F
        self._powered = False  # the charge pump, without which the glass stays dark
        self._memory = bytearray(self._columns * _PAGES)
        self._shown = bytes(self._memory)
        self._page = self._column = 0

    def _receive(self, is_data: bool, data: Iterable[int]) -> None:
        stream = iter(data)
        for byte in stream:
            if is_data:
                self._store(byte)
            else:
                self._obey(byte, [next(stream) for _ in range(_ARGUMENTS.get(byte, 0))])

    def _store(self, byte: int) -> None:
        self._memory[self._page * self._columns + self._column] = byte
        self._column += 1
        if self._page == _PAGES - 1 and self._column == (self._columns + WIDTH) // 2:
            self._shown = bytes(self._memory)  # whole frames only, so a viewer sees no tearing
            self.on_frame()
        if self._column == self._columns:
            self._column = 0
            if not self._paged:
                self._page = (self._page + 1) % _PAGES

    def _obey(self, command: int, arguments: Sequence[int]) -> None:
        if command == 0x8D:
            self._powered = True
        elif command in (0xAE, 0xAF):
            self.lit = self._powered and command == 0xAF
        elif command == 0x81:
            self.contrast = arguments[0]
        elif command == 0x21 and not self._paged:
            self._column = arguments[0]
        elif command == 0x22 and not self._paged:
            self._page = arguments[0]
        elif command & 0xF8 == 0xB0:
            self._page = command & 0x07
        elif command < 0x10:
            self._column = self._column & 0xF0 | command
        elif command < 0x20:
            self._column = self._column & 0x0F | (command & 0x0F) << 4
