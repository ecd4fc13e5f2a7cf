"""What is done and checked at each boot of the guest: boots.py NAME"""

import json
import re
import signal
import sys
import time
from pathlib import Path

from pi import (
    DATA,
    HERE,
    ON_THE_NETWORK,
    api,
    check,
    choose,
    hang_referee,
    join_network,
    journal,
    play,
    root,
    service,
    state,
    until,
    user,
)

PYTHON = "/opt/fatebox/current/bin/python"
WATCHDOG_S = 30
UNPINNED = ("fatebox", "setuptools")
FAULTS = {"OLED": "screen.i2c-off", "buttons": "buttons.header", "camera": "camera.start"}


def install():
    """A new card."""
    said = user("cd fatebox && sudo systemd/install.sh")
    check("it installs with no git, and asks for a reboot", "Reboot" in said, said)
    pins = set(Path("/home/pi/fatebox/constraints.txt").read_text().split())
    frozen = root(f"{PYTHON} -m pip freeze --local").lower().replace("luma.", "luma-")
    frozen = frozen.replace("_", "-").splitlines()
    others = [pin for pin in frozen if pin not in pins and not pin.startswith(UNPINNED)]
    check("pip installed the versions of constraints.txt", frozen and not others, others)
    said = user("cd fatebox && sudo systemd/install.sh --add-game examples/lantern")
    check("a second run builds nothing again", "fatebox-0" not in said, said)


def full_build():
    """The default settings, with nothing plugged in and a camera that will not open."""
    check("the service is ready after a boot", until(lambda: service("SubState") == "running"))
    started, pid = time.monotonic(), service("MainPID")
    until(lambda: FAULTS.keys() <= state()["host"]["faults"].keys())
    host = state()["host"]
    codes = {fault["part"]: fault["code"] for fault in host["fault_list"]}
    check("luma, lgpio and picamera2 each have their fault named", codes == FAULTS, codes)
    check("a new box offers its first start", host["tool"] == "first-start", host["tool"])
    games = [game["id"] for game in api("games")]
    check("an added game is offered", "lantern" in games, games)
    _doctor("running")
    asked = _open_a_move()
    _files_at_home()

    descriptors = len(list(Path(f"/proc/{pid}/fd").iterdir()))
    time.sleep(max(15, started + WATCHDOG_S + 10 - time.monotonic()))
    check("the watchdog is fed for longer than its limit", service("MainPID") == pid, journal())
    leaked = len(list(Path(f"/proc/{pid}/fd").iterdir())) - descriptors
    check("a camera that will not open leaks no descriptor", leaked < 5, leaked)
    log = journal()
    once = all(len(re.findall(rf"\[{code}\] \w+", log)) == 1 for code in FAULTS.values())
    check("each fault is in the journal once, with its cause", once, log)
    key = user("fatebox key").strip()
    check("`fatebox key` lets a script in", api("state", key=key) != 401)
    check("that key is not in the journal", key not in log)
    check("the journal stays short", len(log.splitlines()) < 20, log)
    kept = "Storage=persistent" in root("systemd-analyze cat-config systemd/journald.conf")
    check("the journal is on the disk", kept and any(Path("/var/log/journal").glob("*/*.journal")))
    check("unasked, it leaves the Wi-Fi alone", not api("wifi")["allowed"])

    hang_referee()
    until(lambda: service("MainPID") not in (pid, "0") and service("SubState") == "running")
    same = "Watchdog timeout" in journal() and state()["asking"] == asked
    check("a hung referee is restarted at the same question", same, journal())
    check("a box with a campaign offers no first start", not state()["host"]["tool"])

    root("systemctl stop fatebox")
    _doctor("stopped")
    _camera()
    root(f"rm -r {DATA}/* && systemctl start fatebox")
    _shut_down("the full build")


def camera_only():
    """A new box again, which the first start makes into one with a camera and a phone."""
    join_network()
    pid = until(lambda: service("SubState") == "running" and service("MainPID"))
    for answer in ("It has none", "It has none", "Later", "It has none", "Yes"):
        choose(answer)
    until(lambda: service("MainPID") not in (pid, "0") and service("SubState") == "running")
    prompt = until(lambda: state()["host"]["prompt"])
    settings = user("fatebox settings show")
    written = settings.count('part = "absent"') == 3 and "network = true" in settings
    check("the first start writes the settings, restarts and goes on", written, [prompt, settings])
    key = _pair()
    check("a stranger is kept out", api("state", None, "", ON_THE_NETWORK) == 401)
    check("so is the box itself, with no key", api("state", key="") == 401)
    check("`fatebox pair` lets a phone in", "host" in api("state", None, key, ON_THE_NETWORK))
    choose("Done")
    choose("Skip set-up")
    _shut_down("the camera-only build")


def upgrade():
    """Uninstall; then the last release with data of its own, and this version over it."""
    join_network()
    kept = (DATA / "settings.toml").read_text()
    user("cd fatebox && sudo systemd/install.sh --uninstall")
    left = root(
        "find /etc /opt /usr/local /boot -iname '*fatebox*'; grep Fatebox /boot/*/config.txt"
    )
    gone = not left and service("SubState") == "dead"
    check(
        "uninstalling leaves only the data",
        gone and (DATA / "settings.toml").read_text() == kept,
        left,
    )

    root(f"rm -r {DATA}")
    user("cd release && sudo systemd/install.sh --network yes")
    state()
    key, asked, story = _pair(), _open_a_move(), api("story")
    user(f"sudo {PYTHON} -m pip install ~/release/examples/lantern")
    user("cd fatebox && sudo systemd/install.sh")
    now = until(lambda: api("state", None, key, ON_THE_NETWORK))
    upgraded = "allowed" in api("wifi") and len(list(Path("/opt/fatebox").glob("venv-*"))) == 1
    check("an upgrade replaces the release, and keeps its settings and pairing", upgraded, now)
    same = _within(asked, now["asking"]) and _within(story, api("story"))
    check("it opens at the same question, with the same story", same, [asked, now["asking"]])
    check("it keeps a game installed by hand", "lantern" in [g["id"] for g in api("games")])
    answer = {"question": asked["id"], "kind": "dice", "value": [2, 4, 5]}
    check("play goes on", api("answer", answer)["seq"] > now["seq"])
    user("cd fatebox && sudo systemd/install.sh --remove-game fatebox-lantern")
    state()
    check("that game can be removed", "lantern" not in [g["id"] for g in api("games")])


def _within(old, new):
    """Whether `new` is `old` with nothing but fields added."""
    if isinstance(old, dict):
        return all(name in new and _within(value, new[name]) for name, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(_within, old, new))
    return old == new


def _open_a_move():
    api("campaigns", {"game": "dread-fate", "sample": True})
    return api("moves/check", {"args": {"who": "Ann", "death": True}})["asking"]


def _pair():
    code = re.search(r"and type (.+)\.", user("fatebox pair"))[1]
    return api("pair", {"code": code, "name": "A phone"}, "", ON_THE_NETWORK)["key"]


def _doctor(how):
    said = user("fatebox doctor --json 2>/dev/null", may_fail=True)
    found = {line["part"]: line for line in map(json.loads, said.splitlines())}
    named = all(found[part]["code"] == code for part, code in FAULTS.items())
    well = found["disk"]["state"] == "ok"
    check(f"the doctor works from a user's home, the service {how}", named and well, said)


def _files_at_home():
    user("fatebox backup ~/box.zip && python3 -m zipfile --test box.zip")
    user("mkdir -m 700 private && install -m 600 fatebox/docs/images/screens.png private/a.png")
    user("cd private && fatebox read dice a.png --annotate seen && rm seen/*")
    user("fatebox settings set oled.contrast 100")
    strays = root(f"find /home/pi -user fatebox; find {DATA} ! -user fatebox")
    check(
        "commands read and write in the user's home, and each keeps their own", not strays, strays
    )


def _camera():
    said = root(
        f"LIBCAMERA_LOG_LEVELS=*:FATAL runuser -u fatebox {PYTHON} {HERE}/virtual_camera.py"
    )
    check("the driver opens, captures and closes on the real picamera2", said == "ok", said)


def _shut_down(build):
    def ended(*_):
        system = root("systemctl is-system-running")
        check(f"Shut down powers off {build}", system == "stopping", system)
        sys.exit()

    state()
    signal.signal(signal.SIGTERM, ended)
    api("tools/shutdown", {})
    api("prompt", {"option": "Shut down"})
    time.sleep(60)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    check(f"Shut down powers off {build}", False, journal())


if __name__ == "__main__":
    play(globals())
