"""Faults reported in the field, each named."""

import numpy
import pytest

from fatebox.doctor.findings import diagnose
from fatebox.doctor.system import examine_system
from fatebox.errors import Fault
from fatebox.settings.file import Settings

USB = "sys/bus/usb/devices/1-1"
I2C = "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"
APT = "usr/lib/python3/dist-packages"
SOUND = {
    f"{USB}/idVendor": b"1a86\n",
    "sys/class/hwmon/hwmon1/name": b"rpi_volt\n",
    "sys/class/hwmon/hwmon1/in0_lcrit_alarm": b"0\n",
    I2C: (400_000).to_bytes(4),
    f"{APT}/picamera2/__init__.py": b"",
}
PORT = {f"{USB}/1-1:1.0/ttyUSB0/port_number": b"0"}


def ills(tmp_path, files, folder="data"):
    for name, content in (SOUND | files).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    found = examine_system(Settings(), tmp_path / folder, root=tmp_path)
    return [f"{each.text} {each.advice}" for each in found if each.state != "ok"]


def test_a_sound_pi_has_no_ills(tmp_path):
    assert ills(tmp_path, PORT | {f"{APT}/numpy-{numpy.__version__}.egg-info": b""}) == []


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({}, "brltty"),
        (PORT | {f"{APT}/numpy-0.24.2.egg-info": b""}, "numpy==0.24.2"),
        (PORT | {I2C: (100_000).to_bytes(4)}, "100 kHz"),
        (PORT | {"sys/class/hwmon/hwmon1/in0_lcrit_alarm": b"1\n"}, "voltage is too low"),
        (PORT | {"data": b"a file where the folder should be"}, "cannot be written"),
    ],
)
def test_a_fault_of_the_machine_is_named(tmp_path, files, named):
    (only,) = ills(tmp_path, files)
    assert named in only


def test_advice_goes_by_a_faults_code_whatever_its_words():
    finding = diagnose(Fault("screen.i2c-off", "OLED", "Kein Bild.", "ENOENT"))
    assert "I2C is off" in finding.advice
    assert (finding.part, finding.code, finding.cause) == ("OLED", "screen.i2c-off", "ENOENT")
