import json

import pytest

from fatebox.bowls.stored import BOWLS_FILE, load_memories
from fatebox.errors import FateboxError
from tests.device.bowls.table import FATE

FORMAT_1 = {
    "format": 1,
    "bowls": [{"token": -8600.5, "weighed": 10, "empty": 1e5, "level": 82799.0, "count": 2}, None],
}


@pytest.fixture
def new(set_table):
    return set_table(calibrated=False)


def test_calibration_is_asked_for_then_counts_and_outlasts_a_restart(new):
    assert "not calibrated" in new.box.state.faults["Bowl A"]
    new.calibrate()
    new.wait(2)
    assert (new.box.state.prompt, new.box.state.faults) == (None, {})
    assert new.chores == ["Take 9 fate from the bowl", "Take 9 sanity from the bowl"]
    for bowl in (0, 1) * 3:
        new.hand(bowl, -3)
    new.move("lose", who="Ann", fate=2)
    new.switch_off()
    new.clock.now += 60
    new.switch_on()
    assert (new.chores, new.notice) == (["Ann: 2 fate to the bowl"], None)
    new.hand(FATE, 2)
    assert new.chores == ["✓ Ann: 2 fate to the bowl"]


def test_tokens_put_in_the_other_bowl_are_noticed(new):
    new.do(new.box.start_tool, "calibrate-bowls")
    new.choose("Done")
    new.hand(1, 10)
    new.choose("Done")
    assert "other bowl" in new.box.state.prompt.text
    new.choose("Skip", "Skip")
    assert "Bowl A is not calibrated" in new.box.state.prompt.text
    assert not (new.folder / BOWLS_FILE).exists()


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda board: board.spoil(0, "saturated"), "out of range"),
        (lambda board: board.plug(False), "USB cable"),
        (lambda board: setattr(board.scales[0], "noise_g", 3), "will not settle"),
    ],
)
def test_a_bowl_that_cannot_be_weighed_says_why(new, spoil, said):
    new.do(new.box.start_tool, "calibrate-bowls")
    spoil(new.sim.board)
    new.choose("Done")
    assert said in new.box.state.prompt.text
    assert new.box.state.prompt.options == ("Try again", "Skip")


def test_a_recount_mends_a_zero_that_has_jumped(table):
    scale = table.sim.board.scales[FATE]
    scale.offset -= 30 * scale.counts_per_gram  # a lighter bowl
    table.wait(35)
    assert table.box.state.faults
    table.do(table.box.start_tool, "recount-bowls")
    assert table.box.state.prompt.headline == "Make it 1"
    table.choose("Done", "Skip", "Done")
    table.wait(3)
    table.hand(FATE, 1)
    assert (table.box.state.faults, table.notice.text) == ({}, "Fate pool +1?")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_stored_format_opens(tmp_path, encoding):
    (tmp_path / BOWLS_FILE).write_text(json.dumps(FORMAT_1), encoding)
    first, second = load_memories(tmp_path)
    assert (first.token, first.count, second) == (-8600.5, 2, None)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "damaged"),
        (json.dumps(FORMAT_1).replace("-8600.5", "0"), "damaged"),
        (json.dumps(FORMAT_1).replace("82799.0", "NaN"), "damaged"),
        ('{"format": 2}', "newer"),
    ],
)
def test_a_bad_file_is_named_and_left_alone(tmp_path, set_table, text, said):
    (tmp_path / BOWLS_FILE).write_text(text)
    with pytest.raises(FateboxError, match=said):
        load_memories(tmp_path)
    assert said in set_table(calibrated=False).box.state.faults["bowls' file"]
    assert (tmp_path / BOWLS_FILE).read_text() == text


def test_a_zero_that_moved_overnight_is_a_doubt_to_settle(new):
    new.calibrate()
    new.move("pools", fate=10, sanity=10)
    new.switch_off()
    scale = new.sim.board.scales[FATE]
    scale.offset += 4 * scale.counts_per_gram
    new.switch_on()
    assert new.notice.text == "Fate: bowl 11?, pool 10"
    new.do(new.box.take_notice, "Bowl does hold 10")
    assert (new.notice, new.chores, new.pools) == (None, [], (10, 10))
