import json
import re
import socket

import pytest
import segno
from playwright.sync_api import expect
from typer.testing import CliRunner

import fatebox.cli.access  # noqa: F401 (it adds the commands)
from fatebox.app.run import _greeting
from fatebox.box.guide import Guide
from fatebox.box.parts import SimulatedClock
from fatebox.cli.common import app
from fatebox.errors import FateboxError
from fatebox.page.guard import MOST_BODY_BYTES
from fatebox.page.keys import CODE_LASTS_S, LOCKED_S, MOST_GUESSES, Keys
from fatebox.page.pairing import pairing_tool
from fatebox.settings.sections import PageSettings
from fatebox.store.own_key import OWN_KEY_FILE
from fatebox.store.pairings import PAIRINGS
from fatebox_rules.viewers import HOST
from tests.device.page.running import FROM_AFAR, bare_box, listening

# What the table view's key is answered. The last few are let in, and lack what they ask for.
WATCHING = dict.fromkeys(
    ("state", "events", "story", "cards/{card}/picture", "topics", "topics/at-hand"), 200
) | {"topics/found": 422, "speech/{number}": 404, "pictures/{name}": 404, "join/qr": 409}


def guess(phone, code):
    return phone.post("pair", json={"code": code, "name": "Ann's phone"})


def paired(box, whose="Host's phone"):
    phone = box.client(**FROM_AFAR)
    assert guess(phone, box.code(whose)).status_code == 200
    return phone


def other_than(code):
    return f"{(int(code) + 1) % 10**6:06}"


def test_every_route_needs_a_key_and_the_table_key_only_watches(box):
    box.start()
    stranger, tv = box.client(**FROM_AFAR), paired(box, "TV or player")
    paths = box.get("openapi.json")["paths"]
    del paths["/api/pair"], paths["/api/join"]  # these take a code
    assert len(paths) > 20
    for path, methods in paths.items():
        url = re.sub(r"{\w+}", "1", path.removeprefix("/api/"))
        for method in methods:
            assert stranger.request(method, url).status_code == 401, path
            with tv.stream(method, url) as reply:
                assert reply.status_code == WATCHING.get(path.removeprefix("/api/"), 403), path


def test_the_box_itself_needs_a_key_as_a_visitor_behind_a_bare_proxy_does(box):
    for host in ("127.0.0.1", "localhost:8340", "[::1]", socket.gethostname()):
        local = box.client(host=host)
        assert local.get("state").status_code == 200
        local.cookies.clear()
        assert [local.get(path).status_code for path in ("state", "backup")] == [401, 401]


def printed_key(folder, *more):
    return CliRunner().invoke(app, ["key", "--data", str(folder), *more]).stdout.removesuffix("\n")


def test_the_printed_key_works_from_before_the_first_start_until_it_is_replaced(tmp_path):
    first = printed_key(folder := tmp_path / "data")
    assert (folder / OWN_KEY_FILE).stat().st_mode & 0o777 == 0o600
    with bare_box(folder) as box:
        assert printed_key(folder) == first
        assert box.get("state", key=first)["host"]
        second = printed_key(folder, "--new")
        assert box.http.get("state", params={"key": first}).status_code == 401
        assert box.get("state", key=second)["host"]
        (folder / OWN_KEY_FILE).write_text(second[:1])
        assert box.http.get("state", params={"key": second[:1]}).status_code == 401
        assert box.get("state", key=printed_key(folder))["host"]


def test_the_link_lets_a_browser_in_and_leaves_no_key_in_its_address(box, visit):
    box.post("campaigns", game="dread-fate", name="Innsmouth")
    page = visit(box.page.link)
    expect(page.get_by_role("heading", name="Innsmouth")).to_be_visible()
    assert page.url == box.url
    page.goto(f"{box.url}table")
    expect(page.get_by_role("heading", name="Innsmouth")).to_be_visible()


def test_no_key_is_printed_to_a_log(tmp_path, monkeypatch):
    with (tmp_path / "log").open("w") as file, socket.socket(socket.AF_UNIX) as journal:
        for log in (file, journal.makefile("w")):
            monkeypatch.setattr("sys.stdout", log)
            assert "SECRET" not in _greeting("http://box/", "http://box/?key=SECRET")
        log.close()


def test_by_default_it_is_closed_to_the_network(box):
    assert box.page._socket.getsockname()[0] == "127.0.0.1"
    box.page.settings = PageSettings()
    prompt = box.post("tools/pair")["host"]["prompt"]
    assert "page.network true" in prompt["text"]
    assert box.page.keys.offer is None


def test_a_code_pairs_one_phone_which_lasts_until_it_is_revoked(box):
    phone, code = box.client(**FROM_AFAR), box.code()
    reply = guess(phone, f"{code[:3]} {code[3:]}")
    key = reply.json()["key"]
    assert "HttpOnly" in reply.headers["set-cookie"]
    box.do(lambda: None)
    assert box.state["host"]["prompt"]["headline"] == "Paired"
    assert guess(box.client(**FROM_AFAR), code).status_code == 403
    assert phone.post("campaigns", json={"game": "fate"}).status_code == 200
    assert box.client(**FROM_AFAR, authorization=f"Bearer {key}").get("games").status_code == 200

    folder = box.page.folder
    assert key not in (folder / PAIRINGS.name).read_text()
    assert Keys(folder, SimulatedClock()).viewer_of(key) == HOST

    (pairing,) = box.get("access")["pairings"]
    assert pairing["name"] == "Ann's phone"
    with listening(phone) as states:
        next(states)
        box.http.delete(f"access/pairings/{pairing['id']}")
        assert list(states) == []
    assert phone.get("state").status_code == 401
    assert Keys(folder, SimulatedClock()).viewer_of(key) is None


def test_guesses_are_limited_and_codes_expire(tmp_path):
    clock = SimulatedClock()
    with bare_box(tmp_path, clock=clock) as box:
        phone, code = box.client(**FROM_AFAR), box.code()
        for _ in range(MOST_GUESSES):
            assert guess(phone, other_than(code)).status_code == 403
        locked = guess(box.client(**FROM_AFAR), box.page.keys.offer.code)
        assert (locked.status_code, locked.headers["retry-after"]) == (429, str(LOCKED_S))
        assert box.code() == f"Wait {LOCKED_S} s"

        clock.now += LOCKED_S
        code = box.code()
        clock.now += CODE_LASTS_S
        assert guess(phone, code).status_code == 403
        code = box.code()
        box.http.delete("prompt")
        assert guess(phone, code).status_code == 403
        assert guess(phone, box.code()).status_code == 200


def test_the_panel_can_forget_everyone(box):
    devices = paired(box), paired(box, "TV or player")
    for option in ("Pair another", "Forget all", "Forget"):
        assert [device.get("state").status_code for device in devices] == [200, 200]
        box.post("prompt", option=option)
    assert [device.get("state").status_code for device in devices] == [401, 401]


def test_the_longest_address_fits_the_oled_at_two_pixels_a_module(tmp_path):
    tool = pairing_tool(Keys(tmp_path, SimulatedClock()), lambda: "192.168.178.100:65535")
    guide = Guide(tool.start())
    guide.choose("Host's phone")
    assert segno.make_qr(guide.prompt().qr).symbol_size(scale=2, border=3)[0] <= 64


def test_a_damaged_file_of_keys_is_listed_until_a_phone_pairs_and_is_kept(tmp_path):
    (tmp_path / PAIRINGS.name).write_text('{"phones": [')
    with bare_box(tmp_path) as box:
        assert box.get("access")["pairings"] == []
        assert "pairings.json is damaged" in box.post("tools/pair")["host"]["faults"]["pairings"]
        paired(box)
        assert box.post("tools/pair")["host"]["faults"] == {}
    assert (tmp_path / "set-aside/1" / PAIRINGS.name).read_text() == '{"phones": ['


def test_a_newer_file_of_keys_is_listed_and_untouched(tmp_path):
    (tmp_path / PAIRINGS.name).write_text('{"format": 99}')
    with bare_box(tmp_path) as box:
        assert box.get("access")["table_key"] == ""
        assert guess(box.client(**FROM_AFAR), box.code()).status_code == 409
        assert "newer" in box.state["host"]["faults"]["pairings"]
    assert (tmp_path / PAIRINGS.name).read_text() == '{"format": 99}'


def test_a_flipped_bit_in_the_format_is_damage_and_pairing_goes_on(tmp_path):
    with bare_box(tmp_path) as box:
        phone = paired(box)
        file = tmp_path / PAIRINGS.name
        file.write_text(file.read_text().replace('"format": 2', '"format": 6'))
        assert box.http.delete("access/pairings/1").status_code == 200
        assert phone.get("state").status_code == 401


def test_the_hosts_phone_keeps_its_rights_at_the_tvs_code_and_leaves_it_for_the_tv(box):
    phone, code = paired(box), box.code("TV or player")
    assert guess(phone, code).json()["role"] == "table"
    assert phone.get("games").status_code == 200
    assert guess(box.client(**FROM_AFAR), code).json()["role"] == "table"


def test_phones_are_listed_once_with_a_name_a_date_and_which_one_asks(box):
    paired(box)
    second = paired(box)
    assert guess(second, box.code()).status_code == 200
    listed = second.put("access/pairings/2", json={"name": " Bob's "}).json()
    assert [each["name"] for each in listed["pairings"]] == ["Ann's phone", "Bob's"]
    assert all(each["paired_at"] for each in listed["pairings"])
    assert (listed["this_pairing"], box.get("access")["this_pairing"]) == (2, None)


def test_the_table_key_sees_no_secret_and_can_be_renewed(box):
    box.start()
    key = box.get("access")["table_key"]
    box.move("seat", who="Ghoul", npc=True, dedication=73)
    box.move("set", who="Ghoul", dedication=86)
    box.move("check", who="Ann", death=True)
    box.move("note", text="Mid-move whisper", secret=True)
    box.code()

    def shown():
        told = [box.get(path, key=key, view="host") for path in ("state", "story")]
        for move in (told[0]["move"] or {}, *told[1]):
            move.pop("at", None)
        assert told[0].pop("whispers") == []  # the key's own name is no leak
        return json.dumps([told[0] | {"table": None, "chances": None}, told[1]])

    during = shown()
    box.answer([2, 2, 2])
    box.move("note", text="Last whisper", secret=True)
    for text in (during, shown()):
        assert "Ghoul joins the story" in text and '"host": null' in text
        assert not any(secret in text for secret in ("whisper", "73", "86", "Correct a sheet"))

    assert box.post("access/table-key")["table_key"] != key
    assert box.http.get("state", params={"key": key}).status_code == 401


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"host": "other.example", "origin": "http://other.example"},
        {"host": "127.0.0.1.other.example"},
    ],
)
def test_another_sites_page_can_neither_act_nor_look(box, headers):
    visitor = box.client(**headers)  # only the headers name those sites; it all goes to our own box
    for reply in (visitor.post("campaigns", json={"game": "fate"}), visitor.get("state")):
        assert reply.status_code == 403
        assert "access-control-allow-origin" not in reply.headers
    assert box.state["campaign"] is None


def test_an_overlay_may_read_with_a_key_in_its_address(box):
    overlay, key = box.client(origin="null"), box.get("access")["table_key"]
    reply = overlay.get("state", params={"key": key})
    assert (reply.status_code, reply.headers["access-control-allow-origin"]) == (200, "*")
    assert overlay.get("state", params={"key": "wrong"}).status_code == 403


def test_a_large_body_is_refused_whether_or_not_it_says_so(box):
    large = b" " * (MOST_BODY_BYTES + 1)
    assert box.http.post("campaigns", content=large).status_code == 413
    assert box.http.post("campaigns", content=iter([large[:9], large[9:]])).status_code == 413


def test_a_box_with_no_oled_pairs_from_the_command_line(box, tmp_path):
    def run(folder):
        return CliRunner().invoke(app, ["pair", "--data", str(folder)], catch_exceptions=False)

    box.do(lambda: None)
    code = run(box.page.folder).stdout.partition(" and type ")[2][:6]
    assert guess(box.client(**FROM_AFAR), code).json()["role"] == "host"
    with pytest.raises(FateboxError, match="No box is serving"):
        run(tmp_path / "elsewhere")
