"""Finding the header's chip, with gpiozero's real factory over a stand-in for lgpio."""

import sys
from unittest.mock import MagicMock

import pytest

from fatebox.panel import header
from fatebox.panel.header import NoHeader, header_pins

PI_5 = {10: "gpio-brcmstb@107d508500", 11: None, 15: "pinctrl-rp1"}  # None may not be opened


@pytest.fixture
def chips(tmp_path, monkeypatch):
    labels = {}

    def open_chip(number):
        if not labels.get(number):
            raise OSError("can not open gpiochip")
        return number

    def plug(these):
        labels.update(these)
        for number in these:
            (tmp_path / f"gpiochip{number}").touch()

    lgpio = MagicMock(error=OSError, gpiochip_open=open_chip)
    lgpio.gpio_get_chip_info = lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]]
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setattr(header, "DEVICES", tmp_path)
    yield plug
    header_pins.cache_clear()
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize(
    ("labels", "setting", "found"),
    [
        (PI_5, "auto", 15),
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, "auto", 0),
        (PI_5, 10, 10),
    ],
)
def test_the_header_is_found_by_its_label_or_by_the_setting(chips, labels, setting, found):
    chips(labels)
    assert header_pins(setting).chip == found


def test_a_gpiozero_that_ignores_the_chip_it_is_given_still_gets_the_right_one(chips, monkeypatch):
    chips(PI_5)
    from gpiozero.pins.lgpio import LGPIOFactory

    def as_on_bookworm(self, chip=None):
        self._handle = sys.modules["lgpio"].gpiochip_open(4)

    monkeypatch.setattr(LGPIOFactory, "__init__", as_on_bookworm)
    assert header_pins("auto").chip == 15


def test_with_no_header_the_error_lists_what_there_is(chips):
    chips({0: "INT34BB:00", 1: None})
    with pytest.raises(NoHeader, match="gpiochip0 is INT34BB:00; gpiochip1: can not open"):
        header_pins("auto")
