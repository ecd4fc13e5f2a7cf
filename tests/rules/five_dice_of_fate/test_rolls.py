"""Pools, successes, teamwork and the rebuttal, with the text's examples."""

import pytest


@pytest.fixture
def jamie(empty):
    return empty(
        "seat Jamie life=4 armor=2 nature=shady skill=control gift=mental;"
        "specialize Jamie nature Deception; specialize Jamie skill Fast Talk"
    )


def test_the_guard_example_earns_six_dice_and_keeps_five_without_deception(jamie):
    jamie("roll Jamie using=nature,deception,skill,fast-talk,gift")
    assert jamie["asking.count"] == 5
    jamie("cancel; roll Jamie using=nature,skill,fast-talk,gift")
    assert jamie["asking.count"] == 5
    jamie("cancel; roll Jamie using=nature,skill,gift,gift")
    assert jamie["asking.count"] == 4


def test_only_what_is_on_the_sheet_applies(jamie):
    jamie.refuses("roll Jamie using=allies", "Expected nature, skill, gift, deception or fast-talk")


@pytest.mark.parametrize(
    ("skill", "word", "using", "dice"),
    [("take", "Cat Burglar", "skill,cat-burglar", 3), ("drive", "Drayman", "drayman", 2)],
)
def test_the_specialization_examples(empty, skill, word, using, dice):
    empty(f"seat Al life=4 armor=2 skill={skill}; specialize Al skill {word}")
    assert empty(f"roll Al using={using}")["asking.count"] == dice


@pytest.mark.parametrize(
    ("faces", "successes", "flubs", "word"),
    [
        ("2 3", 0, 0, "Failure"),
        ("1 4", 0, 1, "Failure"),
        ("1 6", 1, 0, "Barely"),
        ("1 1 6", 0, 1, "Failure"),
        ("4 5", 2, 0, "Narrowly"),
        ("1 6 6 4", 3, 0, "Got it"),
        ("4 4 5 6 2", 4, 0, "Nailed it"),
        ("4 4 5 6 6", 5, 0, "Heroic"),
        ("6", 1, 0, "Legendary"),
    ],
)
def test_successes_flubs_and_levels(party, faces, successes, flubs, word):
    result = party(f"roll Ann dice={len(faces.split())}; dice {faces}")["result"]
    assert (result["successes"], result["flubs"], result["word"]) == (successes, flubs, word)
    assert result["outcome"] == ("success" if successes else "failure")


def test_chuck_succeeds_with_one_flub_and_ray_fails_with_three(party):
    party("roll Ann dice=3; dice 1 4 5")
    assert party["result.outcome"] == "success"
    assert "Consequence of 1 flub" in party.told
    party("roll Ann dice=3; dice 1 1 1")
    assert party["result.outcome"] == "failure"
    assert "Consequence of 3 flubs" in party.told


def test_free_successes_wait_for_that_characters_next_action_roll(party):
    party("roll Ann dice=2; dice 6 6; damage Ann target=Orc; dice 1; roll Bob; dice 2")
    assert party["result.successes"] == 0
    assert party("roll Ann dice=2; dice 1 2")["result.successes"] == 2
    assert party("roll Ann; dice 2")["result.successes"] == 0


def test_the_level_tops_out_at_five(party):
    party("roll Ann; dice 6; roll Ann dice=4; dice 4 4 5 5")
    assert (party["result.successes"], party["result.word"]) == (5, "Heroic")


def test_the_table_can_ask_more_dice_of_a_legend(party):
    assert not party("option legendary-dice=2; roll Ann; dice 6")["result.legendary"]
    assert party("roll Ann dice=2; dice 6 6")["result.legendary"]


def test_the_boulder_example_with_help_arriving_after_the_roll(party):
    assert party("roll Ann dice=3; dice 4 5 2")["result.successes"] == 2
    assert party("assist Bob; dice 5")["result.successes"] == 3
    party.refuses("assist Bob", "part of this roll").refuses("assist Ann", "part of this roll")
    assert party("assist Cy; dice 1")["result.successes"] == 2
    party("seat Dee life=3 armor=3").refuses("assist Dee", "cap of 5")


def test_who_cannot_help(party):
    party.refuses("assist Bob", "no roll to help with")
    party.refuses("roll Ann dice=4 helpers=Bob,Cy", "at most 1 helper")
    party.refuses("roll Ann helpers=Ann", "own helper").refuses("roll Ann helpers=Orc", "NPC")
    party("set Bob life=0").refuses("roll Ann helpers=Bob", "down")


def test_a_helpers_die_can_spoil_a_legend(party):
    party("roll Ann; dice 6; assist Bob; dice 4")
    assert (party["result.legendary"], party["Ann.free_successes"]) == (False, 0)


def test_late_help_keeps_the_free_successes_that_the_roll_used(party):
    party("roll Ann; dice 6; roll Ann; dice 2; assist Bob; dice 4")
    assert party["result.successes"] == 4


@pytest.mark.parametrize(
    ("faces", "outcome", "detail"),
    [
        ("4 6", "success", "With style"),
        ("5 3", "success", "At a cost"),
        ("2 3", "failure", "And a consequence"),
        ("1 5", "failure", "And a consequence"),
    ],
)
def test_the_tuxedo_rebuttal(party, faces, outcome, detail):
    assert party("rebuttal")["asking.who"] is None
    party(f"dice {faces}")
    assert (party["result.outcome"], party["result.detail"]) == (outcome, detail)
