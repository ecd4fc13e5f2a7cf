"""What a table teaches the reader, and what it must not."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from fatebox.render import Camera, Die, Style, random_style, scatter
from fatebox_vision.bundle import pack, unpack
from fatebox_vision.dice import Doubt, TableMemory
from fatebox_vision.dice.guess import Guess
from fatebox_vision.dice.looks import Sighting
from fatebox_vision.dice.memory import MOST_SEEN
from fatebox_vision.errors import VisionError
from tests.vision.dice.table import SMALL_TRAY, any_lens, faces_of, from_the_side, picture, reader

ASIDE = 90
CLOSE = Camera((500, 400))


@cache
def stored_table():
    """Three d20, thrown twice, seen from one side."""
    rng, table = Random(0), TableMemory()
    for _ in range(2):
        dice = scatter(rng, [("d20", Style())] * 3, tray=SMALL_TRAY)
        any_lens().study(table, from_the_side(dice, ASIDE))
    return table.to_bytes()


def test_a_learnt_lens_makes_a_slanted_d20_sure_and_outlasts_storing():
    frame = from_the_side([Die("d20", "14", 0, 0, 40), Die("d6", "2", 22)], ASIDE)
    assert any_lens().read(frame, "d20", 1).why in (Doubt.SLANTED, Doubt.COCKED)
    reading = any_lens().read(frame, "d20", 1, table=TableMemory.from_bytes(stored_table()))
    assert (reading.sure, faces_of(reading.dice)) == (True, ["14"])


def test_a_learnt_lens_does_not_excuse_a_leaning_die():
    dice = [Die("d20", "14", 0, 0, 40, tilt=18), Die("d6", "2", -21, 0)]
    table = TableMemory.from_bytes(stored_table())
    assert not any_lens().read(from_the_side(dice, ASIDE), "d20", 1, table=table).sure


def test_pictures_of_another_table_make_no_reading_worse():
    rng, table = Random(3), TableMemory.from_bytes(stored_table())
    for kind in ("d6", "d12", "d20", "d20"):
        dice = scatter(rng, [(kind, random_style(rng))] * 2, tray=SMALL_TRAY)
        frame = from_the_side(dice, 0)
        alone, advised = (any_lens().read(frame, kind, 2, table=t) for t in (None, table))
        assert advised == alone or (advised.sure and faces_of(advised.dice) == faces_of(dice))


def test_a_spare_die_that_never_moves_is_not_part_of_the_throw():
    spare, table = Die("d6", "2", 50, 35), TableMemory()
    frames = [picture(spare, Die("d6", "5", 9 * n - 40, -20), camera=CLOSE) for n in range(4)]
    for frame in frames[:3]:
        any_lens().study(table, frame)
    assert any_lens().read(frames[3], "d6", 1).why == "2 dice, not 1"
    reading = any_lens().read(frames[3], "d6", 1, table=table)
    assert (reading.sure, faces_of(reading.dice)) == (True, ["5"])


def flagged_one(spin):
    """A 1 whose flag is so long that it may be a 7."""
    return picture(Die("d8", "1", 10, 0, spin, Style(flag=(40, 4))), camera=CLOSE)


def test_a_mark_that_the_host_corrected_is_not_surely_misread_again():
    table, first = TableMemory(), reader().read(flagged_one(0), "d8", 1)
    assert not first.sure or faces_of(first.dice) == ["7"]
    reader().learn(table, flagged_one(0), [replace(first.dice[0], face="1")], confirmed=True)
    again = reader().read(flagged_one(100), "d8", 1, table=table)
    assert not again.sure or faces_of(again.dice) == ["1"]


def test_a_ruling_against_a_plain_face_teaches_nothing():
    frame, table = picture(Die("d6", "2"), camera=CLOSE), TableMemory()
    overruled = [replace(die, face="6") for die in reader().read(frame, "d6").dice]
    for _ in range(3):
        reader().learn(table, frame, overruled, confirmed=True)
    reading = reader().read(frame, "d6", 1, table=table)
    assert (reading.sure, faces_of(reading.dice)) == (True, ["2"])


@pytest.mark.parametrize(("second", "even"), [(("d10", "4"), False), (("percentile", "70"), True)])
def test_a_percentile_die_among_the_d10s_leaves_a_ten_in_question(second, even):
    frame = picture(Die("d10", "3", -30), Die("d10", "8"), Die(*second, 30), camera=CLOSE)
    table, dice = TableMemory(), reader().read(frame, "d10", 3).dice
    reader().learn(table, frame, dice, confirmed=False)
    left, top, side, _ = dice[0].box
    seen = Sighting(frame, left + side / 2, top + side / 2, side, 1, (0, 0)).looked(wide=1)
    odds = table.kinds_like(seen)
    assert (odds["d10"] == odds.get("percentile", 1)) == even


def test_a_bar_that_the_host_called_a_one_is_not_asked_about_again():
    def bar(x, spin):
        return picture(Die("d6", "1", x, 0, spin, Style(pips=False, seed=0)), camera=CLOSE)

    table, first = TableMemory(), any_lens().survey(bar(-20, 10))
    assert first.why == "may be another kind"
    said = [replace(die, kind="d6", face="1") for die in first.dice]
    reader().learn(table, bar(-20, 10), said, confirmed=True)
    again = any_lens().survey(bar(15, 130), table=table)
    assert (again.why, [(die.kind, die.face) for die in again.dice]) == ("", [("d6", "1")])


@pytest.mark.parametrize(("kind", "settled"), [("d8", True), ("d4", False)])
def test_the_host_s_word_settles_a_close_call_except_on_a_d4(kind, settled):
    frame, table = picture(Die(kind, "2"), camera=CLOSE), TableMemory()
    dice = reader().read(frame, kind, 1).dice
    reader().learn(table, frame, dice, confirmed=True)
    left, top, side, _ = dice[0].box
    seen = Sighting(frame, left + side / 2, top + side / 2, side, 1, (0, 0)).looked(1, 3)
    close_call = Guess(kind, 1, {"2": 0.6, "3": 0.4, "?": 0}, True)
    assert table.advised(close_call, seen).clear == settled


def test_only_the_latest_dice_are_kept():
    frame, table = picture(Die("d6", "2"), camera=CLOSE), TableMemory()
    dice = reader().read(frame, "d6").dice
    reader().learn(table, frame, dice * (MOST_SEEN + 5), confirmed=False)
    assert len(table) == MOST_SEEN


def test_what_other_weights_saw_is_forgotten():
    bundle = unpack(stored_table(), "table", 1)
    assert len(TableMemory.from_bytes(pack(bundle))) == 6
    older = replace(bundle, about={**bundle.about, "weights": 0})
    assert len(TableMemory.from_bytes(pack(older))) == 0


@pytest.mark.parametrize(
    "change", [{"size": "x"}, {"size": 0}, {"slant": [1]}, {"piled": float("nan")}]
)
def test_a_damaged_memory_is_refused(change):
    bundle = unpack(stored_table(), "table", 1)
    about = {**bundle.about, "dice": [bundle.about["dice"][0] | change]}
    with pytest.raises(VisionError, match="damaged"):
        TableMemory.from_bytes(pack(replace(bundle, about=about)))
