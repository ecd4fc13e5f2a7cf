"""What is between one player and the host: answers, insights and the paranoid's target."""

import json

import pytest

from fatebox.box.snapshot import of_the_table
from fatebox.roster.file import as_toml, from_toml
from fatebox.telling.formats import Format, as_bytes
from fatebox_rules import Call, replay
from fatebox_rules.codec import encode
from fatebox_rules.games.dread_fate import GAME
from fatebox_rules.games.dread_fate.question_sets import SETS
from fatebox_rules.saved_characters import save
from fatebox_rules.viewers import HOST, TABLE, Viewer
from tests.host import read_story


@pytest.fixture
def table(host):
    return host("game dread-fate; seat Ann; seat Bob")


def seat(host, name):
    return Viewer("seat", host.referee.playing.table.sheet(name).id)


def readers(host, text):
    """Those whose state or story has the text."""
    viewers = {"host": HOST, "Ann": seat(host, "Ann"), "Bob": seat(host, "Bob"), "table": TABLE}

    def got(viewer):
        state = json.dumps(encode(of_the_table(host.referee.playing, viewer)), ensure_ascii=False)
        story = read_story(host.folder, "", None, viewer)
        return state + b"".join(as_bytes(story, Format.JSON)).decode()

    return [name for name, viewer in viewers.items() if text in got(viewer)]


def board(host, viewer):
    sections = of_the_table(host.referee.playing, viewer).board
    return {line.label: line.value for section in sections for line in section.lines}


ALL = ["host", "Ann", "Bob", "table"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("learn Ann Fear text=Wells", ["host", "Ann"]),
        ("learn Ann Fear text=Wells hidden", ["host", "Ann"]),
        ("learn Ann Fear text=Wells readers=host; relearn Ann Fear hidden", ["host"]),
        ("learn Ann Fear text=Wells; relearn Ann Fear hidden=no", ALL),
        ("ask Ann What of Wells?", ["host", "Ann"]),
        ("questionnaire everyone; answer Ann fear Wells are mine to share", ["host", "Ann"]),
        ("questionnaire Ann; answer Ann 2 Wells; share Ann 2", ALL),
        ("ask everyone Why?; answer Bob 1 Wells", ["host", "Bob"]),
        ("learn Ann Dream kind=insight; insight Ann Wells", ["host", "Ann"]),
        ("learn Ann Dream kind=insight; insight Ann Wells hidden=no", ALL),
    ],
)
def test_who_reads_it(table, lines, expected):
    assert readers(table(lines), "Wells") == expected


def test_each_player_gets_another_set_and_only_they_see_how_far_they_are(table):
    table("questionnaire everyone; seat Cy; questionnaire everyone; answer Ann Trade Nurse")
    fears = {who.thing("Fear")["question"] for who in table.referee.playing.table.seats}
    assert len(fears) == 3
    assert board(table, seat(table, "Ann")) == {"Ann": "1 of 7 answered"}
    assert list(board(table, HOST)) == ["Ann", "Bob", "Cy"]
    assert board(table, TABLE) == {}
    table.refuses("questionnaire Ann", "handed out already")
    assert len(table("questionnaire Ann heir")["Ann.things"]) == 12


def test_an_answer_keeps_its_paragraphs_in_a_file_and_in_the_story(table):
    long = "It was dark. " * 200 + "\n\n# Then it spoke."
    table("questionnaire Ann").referee.move(
        "answer", {"who": "Ann", "thing": "Fear", "text": long.replace("\n", "\r\n")}
    )
    view = table(f"learn Bob Past text={'x' * 4000}").referee.playing
    kept = view.table.sheet("Ann").thing("Fear")
    assert kept["text"] == long.replace(" \n", "\n")
    (read,) = from_toml(as_toml(GAME, [save(GAME, view.table, view.table.sheet("Ann"))]).encode())
    assert GAME.sheet_of(read).thing("Fear") == kept
    story = b"".join(as_bytes(read_story(table.folder, "", None, HOST), Format.MARKDOWN)).decode()
    assert "\n    \\# Then it spoke. *(Ann and the host)*" in story
    assert table(r'answer Ann 1 "One.\n\nTwo."')["Ann.things"][0]["text"] == "One.\n\nTwo."


def test_stored_answers_keep_their_audience_through_edits_and_replays():
    things = [
        {"name": "Trade", "kind": "answer", "values": {"text": "Nurse", "hidden": False}},
        {"name": "Guilt", "kind": "answer", "values": {"text": "Arson", "hidden": True}},
    ]
    table = GAME.load({"seats": [{"name": "Ann", "things": things}]})
    for call in (
        Call("relearn", {"who": "Ann", "thing": "Trade", "text": "Cook"}, stamp="7"),
        Call("learn", {"who": "Ann", "name": "Guilt", "text": "Theft"}, stamp="8"),
        Call("learn", {"who": "Ann", "name": "Old open"}),
        Call("learn", {"who": "Ann", "name": "Old hidden", "hidden": True}),
        Call("learn", {"who": "Ann", "name": "Old hidden", "text": "Still"}),
    ):
        table = replay(GAME, table, call).table
    assert [each["readers"] for each in table.seats[0].things] == ["table", "host"] * 2


def test_the_paranoid_name_a_target_in_private_and_play_does_not_wait(table):
    table("lose Ann sanity=3; dice 2")
    assert table["asking"] is None
    ann = seat(table, "Ann")
    assert board(table, ann) == {"Ann's target": "not chosen yet"}
    table.refuses("suspect Ann Ann", "own target").refuses("suspect Bob Ann", "not paranoid")
    table("check Bob death").referee.move("suspect", {"who": "Ann", "target": "Bob"}, by=ann)
    assert readers(table, "target is Bob") == ["host", "Ann"]
    assert board(table("dice 2 3 4; rename Bob Rob"), ann) == {"Ann's target": "Rob"}
    assert board(table("start-session; set Ann psychosis=paranoid"), ann) == {
        "Ann's target": "not chosen yet"
    }


def test_no_two_sets_share_a_fear():
    assert len({each.questions["Fear"] for each in SETS.values()}) == len(SETS)
