"""The story as something to read: reasons, scenes, and looking back."""

import csv

import pytest

from fatebox.telling.formats import Format, as_bytes
from fatebox_rules.viewers import TABLE
from tests.host import read_story

EVENING = """
    game dread-fate; seat Ann; seat Bob; seat Cy; scene The lamp room
    throw d20 who=Ann against=15 why="Search the lamp room"; dice 17
    note "Bob is the killer" secret
    check Bob death why="Cross the bridge"; dice 1 1 1; choose dead
    end-session
"""
MOMENTS = ["Search the lamp room (Ann: success)", "Bob is dead (Cross the bridge)"]


@pytest.fixture
def ended(host):
    return host(EVENING)


def exported(host, format):
    story = read_story(host.folder, "", None, TABLE)
    return b"".join(as_bytes(story, format, for_file=False)).decode().splitlines()


def test_a_session_ends_on_who_lived_who_died_and_its_moments(ended):
    ended('note "Next time, the ship" secret').restart()
    recap = ended["recap"]
    assert (recap["lived"], recap["died"], recap["moments"]) == (["Ann", "Cy"], ["Bob"], MOMENTS)
    assert ended("undo; undo")["recap"] is None


def test_the_next_opens_with_previously_and_has_its_own_dead(ended):
    recap = ended("start-session")["recap"]
    assert (recap["previously"], recap["session"], recap["scenes"]) == (True, 1, ["The lamp room"])
    assert ended("skip")["recap"] == recap
    assert ended("check Ann death; dice 2 3 4")["recap"] is None
    recap = ended("end-session")["recap"]
    assert (recap["lived"], recap["died"], recap["moments"]) == (["Ann", "Cy"], [], [])


def test_markdown_has_scenes_as_headings_and_leads_with_the_reason(ended):
    lines = exported(ended, Format.MARKDOWN)
    assert "### The lamp room" in lines
    assert "- **Search the lamp room** (Ann: d20) — Success (17 vs 15: 17)" in lines
    assert lines[-5:-1] == ["- Lived: Ann and Cy", "- Died: Bob", *(f"- {m}" for m in MOMENTS)]


def test_csv_has_the_total_what_it_was_against_the_reason_and_the_scene(ended):
    row = next(r for r in csv.DictReader(exported(ended, Format.CSV)) if r["move"] == "throw")
    assert row["detail"].startswith("17 vs 15")
    assert (row["why"], row["scene"]) == ("Search the lamp room", "The lamp room")
