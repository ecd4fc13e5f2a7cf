import pytest

from tests.rules.fate.throws import hit


def test_the_defender_picks_one_box_and_any_consequences(table):
    table(hit(5))
    assert (table["asking.who"], table["asking.optional"]) == ("Bob", False)
    assert table["asking.options"] == [
        "box-3+mild", "box-1+moderate", "box-2+moderate", "box-3+moderate", "mild+moderate",
        "severe", "taken-out",
    ]  # fmt: skip
    table("choose box-3+mild")
    assert (table["Bob.stress"], table["Bob.consequences"]) == ([3], ["mild"])
    assert table["aspects.bobs-mild.free"] == {"Orc": 1}
    assert table(hit(3))["asking.options"] == ["moderate", "severe", "taken-out"]
    assert table("choose taken-out")["Bob.status"] == "taken-out"
    table.refuses("overcome Bob", "out of").refuses("attack Orc target=Bob", "out of")


def test_fifteen_shifts_is_the_most(table):
    assert table(hit(15))["asking.options"] == ["box-3+mild+moderate+severe", "taken-out"]
    table(f"cancel; {hit(16)}")
    assert (table["asking"], table["Bob.status"]) == (None, "taken-out")


def test_when_each_harm_clears(table):
    table(f"{hit(15)}; choose box-3+mild+moderate+severe; aspect Fog; set Bob boosts=1; end-scene")
    assert (table["Bob.stress"], table["Bob.boosts"]) == ([], 0)
    assert set(table["aspects"]) == {"bobs-moderate", "bobs-severe"}
    assert table("end-session; start-session")["Bob.consequences"] == ["moderate", "severe"]
    assert table("end-session")["Bob.consequences"] == ["severe"]
    assert table("end-scenario")["Bob.consequences"] == []
    assert table["aspects"] == {}


def test_a_new_moderate_consequence_starts_its_own_wait(table):
    table("hit Bob shifts=4; choose moderate; start-session; drop-aspect bobs-moderate")
    table("hit Bob shifts=4; choose moderate; start-session")
    assert table["Bob.consequences"] == ["moderate"]
    assert table("start-session")["Bob.consequences"] == []


def test_correcting_consequences_keeps_their_aspects_in_step(table):
    table(f"{hit(2)}; choose mild; set Bob consequences=none stress=2,1,2")
    assert (table["aspects"], table["Bob.stress"]) == ({}, [1, 2])
    table(f"{hit(2)}; set Bob stress=3").refuses("choose box-3", "correction")
    assert table("choose mild")["aspects.bobs-mild.free"] == {"Orc": 1}


def test_the_taken_out_return_in_the_next_scene(table):
    assert table(f"{hit(16)}; end-scene")["Bob.status"] == "active"


@pytest.mark.parametrize(
    ("rating", "shifts", "stress", "status"),
    [
        (1, 1, [], "taken-out"),
        (2, 1, [1], "active"),
        (3, 2, [2], "active"),
        (3, 3, [], "taken-out"),
    ],
)
def test_mooks_take_no_consequences_and_are_not_asked(table, rating, shifts, stress, status):
    table(f"mooks rating={rating}; hit Mook1 shifts={shifts}")
    assert (table["asking"], table["Mook1.stress"], table["Mook1.status"]) == (None, stress, status)
    assert ("Mook1" in table("end-scene")["characters"]) == (status == "active")


def test_mooks_are_numbered_and_roll_their_rating(table):
    table("mooks Rat number=2 rating=2; mooks Rat; overcome Rat2 skill=swim; dice 3 3 3 3; skip")
    assert table["result.total"] == 2
    assert list(table["characters"])[-3:] == ["Rat1", "Rat2", "Rat3"]


def test_conceding_pays_for_this_conflicts_consequences_only(table):
    table(f"{hit(6)}; choose severe; start-conflict; end-conflict; start-conflict")
    table("hit Bob shifts=6; choose mild+moderate; concede Bob")
    assert (table["Bob.points"], table["Bob.status"]) == (3 + 1 + 2, "conceded")
