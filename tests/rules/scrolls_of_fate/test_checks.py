"""Checks, swaps and talents, with the text's examples."""

import pytest


def test_the_texts_swap_then_its_talents(duo):
    duo("check Ann difficulty=8; dice 1 3")
    assert (duo["provisional.outcome"], duo["asking.hint"]) == ("failure", "Spirit 1 2 2 6")
    duo("choose 1:6; skip")
    assert (duo["result.total"], duo["result.outcome"]) == (9, "success")
    assert duo["Ann.spirit"] == [1, 1, 2, 2]
    duo.refuses("talent Ann cost=5", "ready dice are 1 1 2 2")
    duo("talent Ann cost=E")
    assert (duo["Ann.spirit"], duo["Ann.exhausted"]) == ([1, 1, 2], 1)
    duo("end-scene; dice 5")
    assert (duo["Ann.spirit"], duo["Ann.exhausted"]) == ([1, 1, 2, 5], 0)


@pytest.mark.parametrize(
    ("difficulty", "faces", "suggested"),
    [
        (7, "1 3", "1 for 4 makes 7 ✓"),  # wins, and keeps the 5
        (9, "1 2", "1 for 5 makes 7, swap on"),
        (12, "1 2", "1 for 5 makes 7 ✗"),
        (8, "6 5", "6 for 3 makes 8 ✓"),  # won already, so bank the 6
    ],
)
def test_the_first_option_is_the_swap_to_make(duo, difficulty, faces, suggested):
    duo(f"check Bob difficulty={difficulty}; dice {faces}")
    assert next(iter(duo["asking.labels"].values())) == suggested


def test_each_rolled_die_can_be_swapped_once(duo):
    duo("check Bob difficulty=9; dice 1 2; choose 1:5").refuses("choose 5:4")
    duo("choose 2:4")
    assert (duo["result.total"], duo["Bob.spirit"]) == (9, [1, 2, 2, 3])


def test_exhausted_dice_cannot_be_swapped(duo):
    duo("talent Ann cost=6; check Ann; dice 1 3").refuses("choose 1:6")


def test_a_pool_corrected_during_an_offer_is_offered_again(duo):
    duo("check Ann; dice 1 3; set Ann spirit=5,5,5,5; choose 1:6")
    assert duo["asking.options"] == ["1:5", "3:5"]


@pytest.mark.parametrize(("dice", "thrown"), [(0, 1), (1, 1), (5, 5), (9, 5)])
def test_the_pool_is_held_to_one_to_five(duo, dice, thrown):
    assert duo(f"check Ann dice={dice}")["asking.count"] == thrown


@pytest.mark.parametrize(
    ("option", "play", "outcome", "critical", "fumble"),
    [
        ("", "difficulty=8 modifier=2; dice 3 3", "success", False, False),
        ("", "difficulty=9 modifier=2; dice 3 3", "failure", False, False),
        ("", "difficulty=30; dice 6 6", "success", True, False),
        ("", "difficulty=1 dice=1; dice 1", "failure", False, True),
        ("", "difficulty=13; dice 6 3; choose 3:6", "failure", False, False),
        ("", "difficulty=3; dice 1 1; choose 1:6", "failure", False, True),
        ("judge-after-swaps", "difficulty=13; dice 6 3; choose 3:6", "success", True, False),
        ("judge-after-swaps", "difficulty=3; dice 1 1; choose 1:6", "success", False, False),
        ("criticals-decide=no", "difficulty=30; dice 6 6", "failure", True, False),
        ("criticals-decide=no", "difficulty=2; dice 1 1", "success", False, True),
    ],
)
def test_criticals_and_fumbles(duo, option, play, outcome, critical, fumble):
    result = duo(f"option {option}; check Ann {play}; skip")["result"]
    assert (result["outcome"], result["critical"], result["fumble"]) == (outcome, critical, fumble)


@pytest.mark.parametrize(
    ("cost", "left"),
    [
        ("none", [1, 2, 2, 6]),
        ("6", [1, 2, 2]),
        ("6,1", [2, 2]),
        ("22", [1, 6]),
        ("o", [2, 2, 6]),
        ("EEE", [1]),
        ("E,2,6", [1]),
        ("doubles", [1, 6]),
        ("Steps", [2, 6]),
    ],
)
def test_each_kind_of_cost(duo, cost, left):
    duo(f"talent Ann cost={cost}")
    assert (duo["Ann.spirit"], duo["Ann.exhausted"]) == (left, 4 - len(left))


def test_costs_that_cannot_be_paid_or_read(duo):
    for line in ("Ann cost=66", "Ann cost=OO", "Bob cost=doubles"):
        duo.refuses(f"talent {line}", "cannot pay")
    for cost in ("7", "EEEEE", "triples", ","):
        duo.refuses(f"talent Ann cost={cost}", "not a cost")
    duo("set Ann spirit=1,6").refuses("talent Ann cost=steps", "cannot pay")


def test_the_player_picks_where_several_ways_pay(duo):
    duo("talent Bob cost=steps")
    assert (duo["asking.options"], duo["asking.optional"]) == (["2,3", "3,4", "4,5"], False)
    assert duo("choose 3 4")["Bob.spirit"] == [2, 5]


def test_the_knob_can_reach_the_longer_costs(duo):
    view = duo.referee.view
    form = view.game.move("talent").form(view.table, {"who": "Ann"})
    (cost,) = (field for field in form if field.name == "cost")
    assert {"EE", "EO", "EEEO", "16", "226"} <= set(cost.options)


def test_gathering_changes_a_ready_die(duo):
    assert duo("gather Ann die=2 to=5")["Ann.spirit"] == [1, 2, 5, 6]
    assert duo("gather Ann")["Ann.spirit"] == [2, 5, 6, 6]
    duo.refuses("gather Ann die=3")


def test_a_session_brings_new_dice_and_latecomers_roll_theirs(duo):
    duo("seat Orc npc; away Bob; end-session; start-session; dice 4 3 2 1")
    assert (duo["asking"], duo["Ann.spirit"], duo["Orc.spirit"]) == (None, [1, 2, 3, 4], [])
    assert duo("back Bob; refresh Bob; dice 6 6 6 6")["Bob.spirit"] == [6, 6, 6, 6]
