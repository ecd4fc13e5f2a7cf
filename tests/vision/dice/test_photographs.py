"""Real photographs: every third of each set, so that the suite stays short."""

import json

import pytest

from fatebox_vision.dice import TableMemory
from fatebox_vision.pictures import load_picture
from tests.vision.dice.table import any_lens, faces_of

SET_ASIDE = ("skovy/",)  # for the manual's figure: nothing may be tuned to it, so no test sees it


def labels(folder):
    every = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    return [label for label in every if not label["repo"].startswith(SET_ASIDE)]


def mark(folder, label, table=None):
    """Whether it is right, and whether it is sure."""
    kind = label["dice"][0]["kind"] if label["dice"] else "d6"
    picture = load_picture(folder / label["file"])
    reading = any_lens().read(picture, kind, len(label["dice"]) or None, table=table)
    return faces_of(reading.dice) == sorted(die["face"] for die in label["dice"]), reading.sure


@pytest.mark.parametrize(
    ("name", "least_right", "least_sure"),
    [
        ("d6", 0.98, 0.95),
        ("d12", 1, 1),
        ("d12-tiles", 0.97, 0.92),
        ("other-dice", 0.96, 0.93),
        ("rigs", 0.94, 0.89),
        ("close-ups", 0.92, 0.92),
        ("hard", 0.55, 0.42),
    ],
)
def test_they_are_read_right_and_seldom_sure_and_wrong(shared, name, least_right, least_sure):
    folder = shared / "photos" / name
    marks = [mark(folder, label) for label in labels(folder)[::3]]
    assert sum(right for right, _ in marks) >= least_right * len(marks)
    assert marks.count((True, True)) >= least_sure * len(marks)
    assert marks.count((False, True)) <= 1


def test_a_translucent_die_shows_only_its_own_pips(shared):
    folder = shared / "photos" / "translucent"
    right, sure = mark(folder, labels(folder)[0])
    assert right
    if not sure:
        pytest.xfail("It is asked about: the square that it was cut out in looks like a die below.")


def test_a_real_percentile_die_counts_as_a_d10(shared):
    folder = shared / "photos" / "mixed"
    picture = load_picture(folder / labels(folder)[0]["file"])
    assert faces_of(any_lens().read(picture, "d10").dice) == ["5", "7"]
    everything = {(die.kind, die.face) for die in any_lens().survey(picture).dice}
    assert everything == {(die["kind"], die["face"]) for die in labels(folder)[0]["dice"]}


def test_d20s_seen_from_the_side_teach_no_lens(shared):
    folder, table = shared / "photos" / "hard", TableMemory()
    side_views = [label for label in labels(folder) if label["repo"].startswith("willward1")]
    for label in side_views[:8]:
        any_lens().study(table, load_picture(folder / label["file"]))
    assert (False, True) not in [mark(folder, label, table) for label in side_views[8:20]]
