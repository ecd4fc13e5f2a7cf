"""Seats' keys over the API: joining, own moves, requests, and what a seat is never told."""

import importlib
import re

import pytest
from typer.testing import CliRunner

from fatebox.cli.common import app
from fatebox.games.catalogue import all_games
from fatebox.referee.sight import sight
from fatebox.voice.lines import of_change
from fatebox_rules.viewers import TABLE
from tests.device.page.running import FROM_AFAR, bare_box, listening

importlib.import_module("fatebox.cli.log")  # which registers it

FOR_A_SEAT = re.compile(
    r"state|events|story|topics.*|cards/.*|speech/.*|pictures/.*|join.*|player.*|answer|decline"
    r"|entering|moves/{name}(/form|/draft)?|openapi.json"
)


def phone(box, who):
    return box.client(
        **FROM_AFAR, authorization=f"Bearer {box.post('access/seats', who=who)['key']}"
    )


def move(client, name, /, **args):
    return client.post(f"moves/{name}", json={"args": args})


def answer(client, value):
    asking = client.get("state").json()["asking"]
    return client.post(
        "answer", json={"question": asking["id"], "kind": asking["kind"], "value": value}
    )


def test_a_seat_has_no_route_of_the_hosts(box):
    box.start()
    ann = phone(box, "Ann")
    for path, methods in box.get("openapi.json")["paths"].items():
        route = path.removeprefix("/api/")
        for method in () if FOR_A_SEAT.fullmatch(route) or route == "pair" else methods:
            if (method, route) != ("delete", "requests/{id}"):
                assert ann.request(method, re.sub(r"{\w+}", "1", route)).status_code == 403, path


def test_a_seat_outlasts_a_rename_and_a_restart_and_is_one_campaigns(tmp_path):
    with bare_box(tmp_path) as box:
        first = box.start()["campaign"]["id"]
        given = box.post("access/seats", who="Ann")
        box.move("rename", who="Ann", name="Anya")
        box.move("whisper", who="Anya", text="For Anya")
        box.move("whisper", who="Bob", text="For Bob")
    story = CliRunner().invoke(app, ["log", "--as", "anya", "--data", str(tmp_path)]).stdout
    assert "For Anya" in story and "For Bob" not in story
    with bare_box(tmp_path) as box:
        ann = box.client(**FROM_AFAR, authorization=f"Bearer {given['key']}")
        assert ann.get("state").json()["player"]["name"] == "Anya"
        box.start()
        assert ann.get("state").status_code == 401
        resumed = box.post(f"campaigns/{first}/resume")
        box.do(lambda: None)
        assert box.state["revision"] == resumed["revision"]  # nothing of it comes late
        with listening(ann) as states:
            assert next(states)["host"] is None
            box.http.put(f"access/seats/{given['id']}", json={"who": "Bob"})
            assert next(states)["player"]["name"] == "Bob"
            box.http.delete(f"access/seats/{given['id']}")
            list(states)
        assert ann.get("state").status_code == 401


def test_one_code_lets_many_ask_and_only_the_host_lets_them_in(box):
    box.start()
    first, second, late = (box.client(**FROM_AFAR) for _ in range(3))
    assert first.get("join").status_code == 401
    code = box.post("tools/join")["host"]["prompt"]["headline"]
    assert first.get("join", params={"code": "x1"}).status_code == 401
    for each in (first, second):
        assert each.post("join", json={"code": code, "who": "Ann"}).json()["status"] == "waiting"
    assert first.get("state").status_code == 401
    for _ in range(2):
        box.post("prompt", option="Let Ann in")
    assert [each.get("join").json()["status"] for each in (first, second)] == ["in", "refused"]
    assert first.get("state").json()["player"]["name"] == "Ann"
    assert second.get("state").status_code == 401
    assert "Ann" not in late.get("join", params={"code": code}).json()["free"]

    late.post("join", json={"code": code, "who": "Dee", "new": True})
    box.post("prompt", option="Let Dee in")
    assert late.post("player/making/0", json={"args": {"who": "Dee", "fate": 5}}).status_code == 422
    assert late.post("player/making/0", json={"args": {"who": "Dee"}}).json()["player"]["id"]
    assert late.post("player/making/0", json={"args": {"who": "Two"}}).status_code == 409
    assert late.post("player/making/2", json={"args": {"name": "Rope"}}).status_code == 200
    assert move(late, "check", death=True).status_code == 200
    assert late.post("player/making/2", json={"args": {"name": "Gun"}}).status_code == 403


def test_what_is_not_their_own_waits_for_one_tap_or_the_knob(box):
    box.start()
    ann, bob = phone(box, "Ann"), phone(box, "Bob")
    assert move(ann, "check", who="Bob", death=True).status_code == 403
    assert [move(ann, "set", fate="+1").status_code for _ in range(2)] == [202, 202]
    (request,) = box.state["host"]["requests"]
    assert (request["title"], request["detail"]) == ("Ann: Correct a sheet", "Fate 3 → 4")
    assert bob.get("state").json()["player"]["requests"] == []
    bob.delete(f"requests/{request['id']}")
    box.move("set", who="Ann", fate=1)
    assert box.post(f"requests/{request['id']}")["seats"][0]["sheet"]["fate"] == 2
    assert box.http.post(f"requests/{request['id']}").status_code == 409

    move(ann, "note", text="Between us", secret=True)
    notice = box.box.state.notice
    assert "Between us" not in repr(notice)
    box.do(lambda: box.box.take_notice("Refuse"))
    assert [each["status"] for each in ann.get("state").json()["player"]["requests"]] == [
        "allowed", "refused",
    ]  # fmt: skip


def test_each_is_offered_their_own_and_an_onlooker_holds_nobody_up(box):
    box.start("fate")
    ann, bob, zoe = (phone(box, who) for who in ("Ann", "Bob", "Zoë"))
    assert move(ann, "attack", target="Bob").status_code == 200
    assert answer(bob, [3, 3, 3, 3]).status_code == 403
    answer(ann, [1, 1, 1, 1])
    answer(bob, [3, 3, 3, 3])
    offers = [each.get("state").json()["asking"]["options"] for each in (ann, bob, zoe)]
    for who, options in zip(("Ann", "Bob", "Zoë"), offers, strict=True):
        assert options and all(each["id"].startswith(f"{who}:") for each in options)
    assert answer(ann, offers[1][0]["id"]).status_code == 403
    view = box.box.state.view
    assert sight(view, TABLE).awaited(()) == ["Ann", "Bob"]
    assert "Ann and Bob, your choice" in of_change(view, box.box.phones).words

    assert answer(ann, None).json()["awaited"] == ["Bob"]
    assert move(ann, "overcome").status_code == 403
    box.move("note", text="This asks nobody again")
    assert answer(bob, None).json()["awaited"] == []
    assert move(ann, "overcome").json()["move"]["move"] == "overcome"


def test_no_form_or_refusal_tells_a_seat_a_secret(box):
    box.start("fate")
    ann = phone(box, "Ann")

    def told():
        tries = [{"target": "Ogre"}, {"using": "Zz"}, {"target": "Ogre", "defence_using": "Zz"}]
        replies = [ann.get("player"), move(ann, "advantage", aspect="Zz")]
        replies += [move(ann, "attack", **args) for args in tries[1:]]
        for path in ("attack/form", "attack/draft", "advantage/draft", "set-aspect/draft"):
            replies += [move(ann, path, **args) for args in tries]
        replies.append(move(ann, "set/draft", who="Ogre"))
        return [reply.text for reply in replies]

    before = told()
    box.move("set", who="Ogre", skills={"athletics": 7, "sorcery": 5})
    box.move("learn", who="Ogre", name="Zzap", kind="stunt", action="defend")
    box.move("learn", who="Ann", name="Zzing", kind="stunt", hidden=True)
    box.move("aspect", name="Zzone", hidden=True)
    assert told() == before
    assert move(ann, "attack/form", target="Ogre").json()["odds"] == {}
    assert move(ann, "attack/form", target="Bob").json()["odds"]


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
def test_every_game_gives_a_phone_something_to_roll_and_steps_that_fit(box, game):
    for step in game.making_steps:
        assert set(step.fields) <= game.move(step.move).names.keys(), step.title
    assert set(game.advancing) <= game.moves.keys()
    box.post("campaigns", game=game.id, sample=True)
    player = phone(box, box.state["seats"][0]["name"])
    offered = player.get("player").json()
    assert offered["buttons"] and (offered["rolls"] or game.id == "dread-fate")
    way = offered["rolls"][0]["ways"][0] if offered["rolls"] else offered["buttons"][0]
    reply = move(player, way["move"], **way["args"])
    assert (reply.status_code, reply.json().get("error")) == (200, None)
    assert reply.json()["player"]["asked"]
