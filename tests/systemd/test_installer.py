"""The installer, always against a scratch root."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.tools import REPOSITORY, attempt, need, run

SYSTEMD = REPOSITORY / "systemd"
CONFIG = "dtparam=audio=on\n[cm4]\notg_mode=1\n"


class Card:
    def __init__(self, folder):
        self.root, self.source = folder / "root", folder / "source"
        shutil.copytree(SYSTEMD, self.source / "systemd")
        for name in ("pyproject.toml", "README.md", "LICENSE", "rules/a", "device/b"):
            write(self.source / name, "1")
        write(self.source / "vision/fatebox_vision/c", "1")
        write(self.root / "etc/os-release", "VERSION_CODENAME=bookworm\n")
        write(self.root / "etc/passwd", "root:x:0:0\n")
        self.config = write(self.root / "boot/firmware/config.txt", CONFIG)

    def install(self, *options, **world):
        """What it printed and its status, with the commands that it ran as `commands`."""
        log = write(self.root / "commands", "")
        path = f"{Path(__file__).parent}:{os.environ['PATH']}"
        done = attempt(
            self.source / "systemd/install.sh", "--root", self.root, *options,
            env=os.environ | world | {"PATH": path}, stdin=subprocess.DEVNULL,
        )  # fmt: skip
        self.commands = log.read_text()
        log.unlink()
        return done

    def files(self):
        return {
            str(path.relative_to(self.root)): path.readlink() if link else path.read_text()
            for path in self.root.rglob("*")
            if (link := path.is_symlink()) or path.is_file()
        }

    def venvs(self):
        return sorted(path.name for path in self.root.glob("opt/fatebox/venv-*"))


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


@pytest.fixture
def card(tmp_path):
    need("bash", "sha256sum")
    return Card(tmp_path)


def test_a_first_install(card):
    assert "Reboot" in card.install("--network", "yes").stdout
    assert "python3-picamera2" in card.commands
    assert "venv --system-site-packages" in card.commands
    assert "numpy==1.24.2 opencv-python-headless<4.12" in card.commands
    assert "useradd --system" in card.commands
    assert "settings set page.network true --data /var/lib/fatebox" in card.commands
    assert "systemctl enable fatebox.service" in card.commands
    added = card.config.read_text().removeprefix(CONFIG)
    assert "[all]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n" in added
    assert os.access(card.root / "usr/local/bin/fatebox", os.X_OK)


def test_trixie_keeps_its_own_numpy_and_any_opencv(card):
    write(card.root / "etc/os-release", "VERSION_CODENAME=trixie\n")
    assert card.install(NUMPY="2.2.4").returncode == 0
    assert "/source numpy==2.2.4\n" in card.commands


def test_a_second_run_changes_nothing(card):
    card.install("--network", "yes")
    before = card.files()
    again = card.install()
    assert (again.returncode, card.files()) == (0, before)
    assert "Reboot" not in again.stdout
    assert not any(word in card.commands for word in ("pip", "useradd", "page.network"))


def test_an_upgrade_replaces_the_program_only_once_the_new_one_works(card):
    card.install()
    (old,) = card.venvs()
    campaign = write(card.root / "var/lib/fatebox/campaigns", "Ann")
    write(card.source / "device/b", "2")
    assert card.install(PIP_FAILS="yes").returncode
    assert card.files()["opt/fatebox/current"] == Path(old)
    assert card.install().returncode == 0
    (new,) = card.venvs()
    assert card.files()["opt/fatebox/current"] == Path(new) != Path(old)
    assert campaign.read_text() == "Ann"


def test_uninstalling_leaves_only_the_data_and_its_owner(card):
    write(card.root / "var/lib/fatebox/campaigns", "Ann")
    before = card.files()
    card.install()
    for _ in range(2):
        assert card.install("--uninstall").returncode == 0
        assert card.files() == before | {"etc/passwd": "root:x:0:0\nfatebox:x:999:999\n"}


def test_a_config_with_no_last_newline_keeps_its_last_line(card):
    card.config.write_text("otg_mode=1")
    card.install()
    assert card.config.read_text().startswith("otg_mode=1\n# Fatebox")


@pytest.mark.parametrize(
    ("release", "options", "world", "said"),
    [
        ("bullseye", (), {}, "Bookworm or Trixie"),
        ("bookworm", (), {"ARCHITECTURE": "armhf"}, "32-bit"),
        ("bookworm", ("--network", "maybe"), {}, "yes or no"),
        ("bookworm", ("--purge",), {}, "not an option"),
    ],
)
def test_what_it_cannot_do_is_refused_before_anything_changes(card, release, options, world, said):
    write(card.root / "etc/os-release", f"VERSION_CODENAME={release}\n")
    before = card.files()
    done = card.install(*options, **world)
    assert (done.returncode, card.files()) == (1, before)
    assert said in done.stdout


def test_the_installed_unit_is_sound_and_hardened(card):
    need("systemd-analyze")
    card.install()
    unit = card.root / "etc/systemd/system/fatebox.service"
    write(card.root / "opt/fatebox/current/bin/fatebox", "#!/bin/sh\n").chmod(0o755)
    verify = ("systemd-analyze", "verify", "--recursive-errors=no", f"--root={card.root}", unit)
    assert run(*verify) == ""
    run("systemd-analyze", "security", "--offline=true", "--threshold=35", unit)
    unit.write_text(unit.read_text().replace("WatchdogSec", "WatchdogSecs"))
    assert attempt(*verify).returncode


def test_the_scripts_pass_shellcheck():
    need("shellcheck")
    run("shellcheck", SYSTEMD / "install.sh", SYSTEMD / "fatebox", REPOSITORY / ".ci/tools.sh")
