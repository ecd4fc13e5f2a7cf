"""A request that is sent again is applied once, and each reply is its own request's."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.device.page.running import bare_box


def post(box, path, key, **body):
    return box.http.post(path, json=body, headers={"Idempotency-Key": key})


def notes(box):
    return [move["args"]["text"] for move in box.get("story", limit=200) if move["move"] == "note"]


@pytest.fixture
def box(tmp_path):
    with bare_box(tmp_path) as box:
        post(box, "campaigns", "start", game="dread-fate")
        yield box


def test_a_repeat_gets_the_first_reply_and_changes_nothing(box):
    first = post(box, "moves/note", "a", args={"text": "One"})
    post(box, "moves/note", "b", args={"text": "Two"})
    assert post(box, "moves/note", "a", args={"text": "One"}).content == first.content
    assert post(box, "moves/note", "a", args={"text": "Other"}).status_code == 422
    assert post(box, "moves/note", "k" * 256, args={"text": "Long"}).status_code == 422
    assert notes(box) == ["Two", "One"]


def test_a_refusal_is_not_remembered(box):
    assert post(box, "moves/check", "a", args={"who": "Ann", "death": True}).status_code == 409
    box.move("seat", who="Ann")
    assert post(box, "moves/check", "a", args={"who": "Ann", "death": True}).status_code == 200


def test_keys_are_remembered_across_a_restart(tmp_path):
    def send(box):
        return [
            post(box, "campaigns", "a", game="fate").json()["campaign"],
            post(box, "rename", "b", name="Arkham").json()["campaign"],
            post(box, "access/table-key", "c").content,
        ]

    with bare_box(tmp_path) as box:
        first = send(box)
        box.http.post("rename", json={"name": "Dunwich"})
        table_key = box.get("access")["table_key"]
    with bare_box(tmp_path) as box:
        assert table_key.encode() in first[2] and table_key.encode() not in send(box)[2]
        assert [campaign["name"] for campaign in box.get("campaigns")] == ["Dunwich"]
        assert box.get("access")["table_key"] == table_key


def test_racing_clients_each_see_their_own_move_and_twins_count_once(box):
    def note(number):
        text = f"Note {number // 2}"
        reply = post(box, "moves/note", text, args={"text": text})
        assert reply.status_code == 200, reply.text
        return text, reply.json()

    with ThreadPoolExecutor(8) as clients:
        replies = list(clients.map(note, range(80)))
    assert [text for text, reply in replies if reply["move"]["args"]["text"] != text] == []
    assert len(notes(box)) == 40
