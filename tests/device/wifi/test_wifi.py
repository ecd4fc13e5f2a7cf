import socket
from contextlib import ExitStack

import httpx
import pytest

from fatebox.app.assembly import Installed, assemble
from fatebox.box.parts import SimulatedClock, Stepper, part_of
from fatebox.doctor.findings import ADVICE
from fatebox.errors import FateboxError
from fatebox.settings.file import PARTS, Settings, load_settings
from fatebox.store.archive import write_archive
from fatebox.wifi import part
from fatebox.wifi.part import GLANCE_S, WAIT_S, Wifi
from fatebox.wifi.profiles import OWN_ID, SECURITY

HOME, CLUB = {"Home": {"password": "at home!"}}, {"Zoë's": {"password": "open sesame"}}
BARE = Settings().changed(**{each: {"part": "absent"} for each in PARTS}, page={"port": 0})
ALONE_S = 40


class Away:
    """An installed box on simulated time. Its page listens on loopback, and is never served."""

    def __init__(self, folder, bus, mode="auto", network=True):
        self.clock, settings = SimulatedClock(), BARE.changed(wifi={"mode": mode})
        self.made = assemble(folder, settings, clock=self.clock, installed=Installed(True, bus))
        self.made.page.settings = BARE.changed(page={"network": network}).page
        self.made.doctor._settings = settings.changed(page={"network": network})
        self.box, self.wifi = self.made.box, part_of(self.made.parts, Wifi)
        self.wait = Stepper(self.box, [self.wifi], self.clock).run

    def reaches(self, link, seconds=15):
        return self.wait(seconds, lambda: self.wifi.status.link == link)

    def after(self, order, *given):
        order(*given)
        self.wait(10)
        return self.wifi.status

    @property
    def finding(self):
        return next(each for each in self.made.doctor.examine_parts() if "Wi-Fi" in each.part)

    def close(self):
        for each in (self.wifi, self.made.page, self.box):
            each.close()


@pytest.fixture
def start(air, tmp_path, monkeypatch):
    monkeypatch.setattr(part, "ALONE_S", ALONE_S)
    with ExitStack() as stack:

        def start(bus=air.bus, **more):
            stack.close()
            stack.callback((away := Away(tmp_path / "data", bus, **more)).close)
            return away

        yield start


def test_only_an_installed_box_that_was_allowed_to_has_a_bus(monkeypatch, tmp_path):
    for installed, wifi, bus in (("", "1", ""), ("1", "", ""), ("1", "1", "SYSTEM")):
        monkeypatch.setenv("FATEBOX_INSTALLED", installed)
        monkeypatch.setenv("FATEBOX_WIFI", wifi)
        assert Installed.from_environment().wifi_bus == bus
    made = assemble(tmp_path, BARE)
    assert not part_of(made.parts, Wifi)
    made.page.close()
    made.box.close()


def test_with_no_known_network_it_makes_its_own_and_shows_both_codes(air, start, tmp_path):
    air(known={"Home": "at home!"}, routers=CLUB)
    away = start()
    away.box.referee.start("dread-fate")
    away = start()
    assert not away.reaches("changing", WAIT_S - 1)
    assert away.reaches("own")
    status, own = away.wifi.status, air()[OWN_ID]
    assert own[SECURITY] == {
        "key-mgmt": "wpa-psk", "proto": ["rsn"], "pairwise": ["ccmp"], "group": ["ccmp"],
        "pmf": 1, "wps-method": 1, "psk": status.own_password,
    }  # fmt: skip
    assert (own["ipv4"]["method"], own["saved"]) == ("shared", False)
    assert [(each.name, each.known) for each in status.nearby] == [("Zoë's", False), ("Home", True)]

    away.wait(1)
    assert away.box.state.prompt.qr == f"WIFI:T:WPA;S:{status.name};P:{status.own_password};;"
    assert status.own_password in away.made.panel.screen.text
    away.box.choose_in_guide("Next")
    away.wait(1)
    assert "/J" in away.box.state.prompt.qr
    away.box.start_tool("pair")
    away.wait(1)
    assert away.box.state.prompt.qr.startswith("WIFI:")

    again = start()  # a restart drops nobody, and keeps the password
    assert again.reaches("own", 1)
    assert (air()[OWN_ID], again.wifi.status.own_password) == (own, status.own_password)
    write_archive(tmp_path / "data", tmp_path / "backup.zip")
    assert b"wifi.json" not in (tmp_path / "backup.zip").read_bytes()


def test_it_does_not_take_the_screen_from_play(start):
    away = start()
    away.box.referee.start("dread-fate")
    assert away.reaches("own", WAIT_S + 10)
    away.wait(1)
    assert (away.box.state.prompt, "its own Wi-Fi" in away.box.state.message.text) == (None, True)


@pytest.mark.parametrize(
    ("world", "box", "link"),
    [
        ({"known": {"Home": "at home!"}, "routers": HOME}, {}, "joined"),
        ({"cable": True}, {}, "wired"),
        ({}, {"mode": "off"}, "none"),
        ({}, {"network": False}, "none"),
    ],
)
def test_it_makes_none_that_is_not_wanted(air, start, world, box, link):
    air(**world)
    away = start(**box)
    away.wait(WAIT_S + 10)
    assert (away.wifi.status.link, OWN_ID in air()) == (link, False)
    assert away.finding.state == ("warning" if link == "none" else "ok")


def test_it_goes_back_to_a_known_network_only_once_nobody_is_on_its_own(air, start):
    air(known={"Home": "at home!"})
    away = start()
    assert away.reaches("own", WAIT_S + 10)
    away.wait(1)
    assert not away.reaches("changing", ALONE_S + 15)  # its code is on the screen
    away.box.close_guide()
    assert away.reaches("none", ALONE_S + 15)
    assert away.reaches("own", GLANCE_S + 10)

    air.phones.write_text("Station 02:00:00:00:01:00 (on wlan0)")
    before = air(routers=HOME)[OWN_ID]["active"]
    away.wait(ALONE_S + 15)
    assert air()[OWN_ID]["active"] == before
    air.phones.write_text("")
    assert away.reaches("joined", ALONE_S + 25)
    assert list(air()) == ["Home"]


def test_a_failed_join_brings_its_own_back_and_says_why_and_the_second_try_works(air, start):
    full = {"password": "", "fails": 5, "ipv6": True}
    air(routers=CLUB | {"Full": full, "Uni": {"password": "", "flags": 512}})
    away = start(mode="own")
    assert away.reaches("own")
    for name, password, refusal in (("Zoë's", "short", "8 to 63"), ("Uni", "a" * 9, "user name")):
        with pytest.raises(FateboxError, match=refusal):
            away.wifi.join(name, password)
    for name, password, why in (
        ("Zoë's", "open barley", "password is wrong"),
        ("Full", "", "no address"),
        ("Hidden", "open sesame", "out of reach"),
    ):
        status = away.after(away.wifi.join, name, password)
        assert (status.link, list(air())) == ("own", [OWN_ID])
        assert why in status.failure and why in away.finding.text
        assert away.box.state.message.text == status.failure

    status = away.after(away.wifi.join, "Zoë's", "open sesame")
    assert (status.link, status.name, status.mode) == ("joined", "Zoë's", "auto")
    assert not status.failure
    assert {id: each["saved"] for id, each in air().items()} == {"Fatebox: Zoë's": True}


def test_a_wrong_password_spoils_no_known_network_and_only_its_own_are_forgotten(air, start):
    air(known={"Home": "at home!"}, routers=HOME | CLUB)
    away = start()
    assert away.reaches("joined")
    assert away.after(away.wifi.join, "Home", "not at home").name == "Home"
    for _ in range(2):
        assert away.after(away.wifi.join, "Zoë's", "open sesame").name == "Zoë's"
    assert away.after(away.wifi.join, "Home", "").name == "Home"
    with pytest.raises(FateboxError, match="forgets only"):
        away.wifi.forget("Home")
    away.after(away.wifi.forget, "Zoë's")
    assert {id: each[SECURITY]["psk"] for id, each in air().items()} == {"Home": "at home!"}


def test_the_panel_chooses_it_outright_and_switches_it_off(air, start, tmp_path):
    air(known={"Home": "at home!"}, routers=HOME)
    away = start()
    assert away.reaches("joined")
    away.box.start_tool("wifi")
    for choice, mode, link in (("Own Wi-Fi", "own", "own"), ("Never its own", "off", "joined")):
        away.box.choose_in_guide(choice)
        away.box.choose_in_guide("Change")
        assert away.reaches(link)
        assert load_settings(tmp_path / "data").wifi.mode == mode


def test_a_new_password_is_in_use_at_once(air, start):
    away = start(mode="own")
    assert away.reaches("own")
    old = away.wifi.status.own_password
    assert away.after(away.wifi.renew).own_password == air()[OWN_ID][SECURITY]["psk"] != old


@pytest.mark.parametrize(
    ("broken", "mended", "code"),
    [
        ({"rights": ["wifi.scan"]}, None, "wifi.rights"),
        ({"enabled": False}, {"enabled": True}, "wifi.blocked"),
        ({"state": 10}, None, "wifi.unmanaged"),
        ({"state": 20}, None, "wifi.unavailable"),
        ({"can": 0}, None, "wifi.adapter"),
        ({"hosting_fails": 18}, {"hosting_fails": 0}, "wifi.sharing"),
        ({"hosting_fails": 11}, None, "wifi.start"),
    ],
)
def test_the_doctor_explains_each_way_in_which_it_fails(air, start, broken, mended, code):
    air(**broken)
    away = start()
    away.wait(WAIT_S + 6)
    assert (away.finding.code, away.finding.advice, air()) == (code, ADVICE[code], {})
    if mended:
        air(**mended)
        assert away.reaches("own", part.RETRY_S + 10)
        away.wait(1)
        assert away.finding.state == "ok"


def test_with_no_network_manager_it_says_so_but_not_while_the_machine_boots(start, tmp_path):
    away = start(bus=f"unix:path={tmp_path}/no-bus")
    away.wait(WAIT_S - 3)
    assert not away.box.state.faults
    away.wait(6)
    assert away.finding.code == "wifi.manager"
    with pytest.raises(FateboxError, match="does not answer"):
        away.wifi.choose("own")


def test_phones_get_the_answers_that_open_no_sign_in_window(start, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(Wifi, "checks_at", taken.getsockname())
        away = start(mode="own")
        assert away.reaches("own")
        away.wait(1)
        assert [fault.code for fault in away.box.state.fault_list] == ["wifi.checks"]
    away.wait(3)
    assert not away.box.state.faults
    url = "http://{}:{}".format(*Wifi.checks_at)
    with httpx.Client(base_url=url, trust_env=False, verify=False, timeout=60) as phone:
        apple = phone.get("/hotspot-detect.html", headers={"host": "captive.apple.com"})
        assert (apple.status_code, "<BODY>Success</BODY>" in apple.text) == (200, True)
        android = phone.get("/generate_204", headers={"host": "connectivitycheck.gstatic.com"})
        assert (android.status_code, android.content) == (204, b"")
        assert phone.get("/").headers["location"] == f"http://{away.made.page.address()}/"
