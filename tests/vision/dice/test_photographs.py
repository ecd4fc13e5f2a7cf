"""Real photographs: every third of each set, so that the suite stays short."""

import json

import pytest

from fatebox_vision.dice import DiceReader
from fatebox_vision.pictures import load_picture
from tests.vision.dice.table import faces_of


@pytest.mark.parametrize(
    ("name", "least_right"),
    [("d6", 0.93), ("d12", 0.9), ("d12-tiles", 0.97), ("other-dice", 0.9), ("hard", 0.5)],
)
def test_photographs_are_read_right_and_seldom_sure_and_wrong(shared, name, least_right):
    folder, reader, marks = shared / "photos" / name, DiceReader(), []
    for line in (folder / "labels.jsonl").read_text().splitlines()[::3]:
        label = json.loads(line)
        kind = label["dice"][0]["kind"] if label["dice"] else "d6"
        reading = reader.read(
            load_picture(folder / label["file"]), kind, len(label["dice"]) or None
        )
        right = faces_of(reading.dice) == sorted(die["face"] for die in label["dice"])
        marks.append((right, reading.sure))
    assert sum(right for right, _ in marks) >= least_right * len(marks)
    assert marks.count((False, True)) <= 1
