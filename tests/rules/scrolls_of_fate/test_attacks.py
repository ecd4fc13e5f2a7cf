"""Attack, defence, damage and the thirteen conditions."""

import pytest


def finish(host, lines):
    """Play, and decline what is offered at the end."""
    host(lines)
    while host["asking"] and host["asking.optional"]:
        host("skip")
    return host


def hit(host, words="", attack="5 3", defence="2 3"):
    return finish(host, f"attack Ann target=Bob {words}; dice {attack}; dice {defence}")["result"]


@pytest.mark.parametrize(
    ("words", "attack", "defence", "outcome", "damage"),
    [
        ("", "5 3", "4 4", "success", 2 * 5 + 3 - 4),
        ("", "5 3", "4 5", "failure", 0),
        ("magic", "5 3", "4 4", "success", 2 * 5 + 1 - 1),
        ("bonus=-20", "5 3", "4 4", "success", 0),
        ("defence-dice=3", "6 6", "5 5 6", "success", 3 * 6 + 3 - 4),
        ("dice=3", "5 5 6", "6 6", "failure", 0),
        ("", "6 6", "6 6", "success", 3 * 6 + 3 - 4),
        ("defence-dice=3", "6 6", "6 6 1", "failure", 0),
        ("modifier=9", "1 1", "1 2", "failure", 0),
        ("defence-modifier=9", "1 2", "1 1", "success", 2 * 2 + 3),
        ("", "1 1", "1 1", "success", 2 * 1 + 3),
        ("dice=1", "1", "1 1", "failure", 0),
    ],
)
def test_who_wins_and_by_how_much(duo, words, attack, defence, outcome, damage):
    result = hit(duo, words, attack, defence)
    assert (result["outcome"], result["damage"], duo["Bob.hp"]) == (outcome, damage, 30 - damage)


def test_a_weapon_can_have_its_own_critical_rank(duo):
    assert hit(duo("set Ann cr=5 pd=0"), attack="6 6")["damage"] == 5 * 6 - 4


def test_damage_uses_the_highest_die_after_swaps(duo):
    finish(duo, "attack Ann target=Bob; dice 1 3; choose 1:6; dice 2 3")
    assert duo["result.damage"] == 2 * 6 + 3 - 4


def test_the_defender_is_shown_the_swap_that_saves_them(duo):
    duo("attack Ann target=Bob; dice 5 3; dice 1 5")
    assert (duo["provisional.word"], duo["asking.options"][0]) == ("Hit", "1:4")
    assert finish(duo, "choose 1:4")["result.word"] == "Miss"


def test_a_critical_turns_one_spirit_die(duo):
    duo("attack Ann target=Bob; dice 6 6; skip; choose 1:5; dice 6 6; skip; choose 2:6")
    assert (duo["Ann.spirit"], duo["Bob.spirit"]) == ([2, 2, 5, 6], [3, 4, 5, 6])


def test_a_fumble_turns_the_highest_spirit_die_to_one(duo):
    hit(duo, attack="1 1", defence="1 1")
    assert (duo["Ann.spirit"], duo["Bob.spirit"]) == ([1, 1, 2, 2], [1, 2, 3, 4])


def test_a_plain_check_moves_no_spirit(duo):
    assert finish(duo, "check Ann; dice 1 1")["Ann.spirit"] == [1, 2, 2, 6]


def test_an_element_is_only_logged(duo):
    assert hit(duo, "element=frost")["damage"] == 9
    assert "Bob takes 9 frost" in duo.told


@pytest.mark.parametrize(
    ("condition", "totals"),
    [("staggered", [7, 7, 5, 5]), ("blinded", [5, 7, 5, 7]), ("flying", [8, 7, 8, 7])],
)
def test_conditions_change_totals_by_kind_of_check(duo, condition, totals):
    duo(f"condition Ann {condition}")
    kinds = ("active", "passive", "accuracy", "evasion")
    assert [finish(duo, f"check Ann kind={k}; dice 3 4")["result.total"] for k in kinds] == totals


def test_an_attack_is_accuracy_and_a_defence_is_evasion(duo):
    duo("set Ann accuracy=1 conditions=blinded; set Bob evasion=3 conditions=blinded,staggered")
    result = hit(duo)
    assert (result["total"], result["defence"]["total"]) == (8 + 1 - 2, 5 + 3 - 2)


def test_pain_comes_before_criticals_and_swaps(duo):
    finish(duo, "condition Ann pained; check Ann; dice 6 6")
    assert (duo["result.total"], duo["result.critical"]) == (7, False)
    assert finish(duo, "check Ann dice=1; dice 6")["result.fumble"]
    assert finish(duo, "check Ann; dice 4 5; choose 1:6")["result.total"] == 11


def test_cover_stops_five_unless_engaged(duo):
    assert hit(duo("take-cover Bob"))["damage"] == 9 - 5
    assert hit(duo("engage Ann target=Bob"))["damage"] == 9


@pytest.mark.parametrize("line", ["condition Bob staggered", "move Bob simple"])
def test_cover_is_lost(duo, line):
    assert "covered" not in duo(f"take-cover Bob; {line}")["Bob.conditions"]


def test_primed_helps_once_and_only_against_the_unaware(duo):
    result = hit(duo("condition Ann primed; condition Ann hidden"))
    assert (result["total"], result["damage"], duo["Ann.conditions"]) == (10, 14, [])
    result = hit(duo("condition Ann primed"), "aware")
    assert (result["total"], result["damage"], duo["Ann.conditions"]) == (8, 9, [])


def test_the_hidden_are_no_target_until_discovered(duo):
    duo("condition Bob hidden").refuses("attack Ann target=Bob", "hidden")
    assert hit(duo("clear Bob hidden"))["outcome"] == "success"


def test_only_a_flyer_engages_a_flyer_and_that_grounds_them(duo):
    duo("condition Bob flying").refuses("engage Ann target=Bob", "another flyer")
    duo("condition Ann flying; engage Ann target=Bob")
    assert (duo["Bob.conditions"], duo["Bob.hp"], duo["Bob.engaged"]) == ([], 30, ["Ann"])


def test_a_staggered_flyer_falls(duo):
    duo("condition Bob flying; condition Bob staggered")
    assert (duo["Bob.conditions"], duo["Bob.hp"]) == (["staggered"], 10)


def test_downed_taken_out_dead(duo):
    duo.refuses("coup-de-grace Ann target=Bob", "not downed")
    hit(duo("set Bob hp=3; engage Ann target=Bob"))
    assert (duo["Bob.hp"], duo["Bob.conditions"], duo["Ann.engaged"]) == (0, ["downed"], [])
    duo.refuses("check Bob", "downed")
    assert duo("coup-de-grace Ann target=Bob")["Bob.conditions"] == ["taken-out"]
    assert duo("coup-de-grace Ann target=Bob")["Bob.conditions"] == ["dead"]
    duo.refuses("heal Bob 5", "dead")


def test_the_unconscious_make_no_defence(duo):
    finish(duo, "condition Bob downed; attack Ann target=Bob; dice 1 2")
    assert (duo["result.outcome"], duo["result.defence"]) == ("success", None)


@pytest.mark.parametrize(
    ("line", "hp"),
    [("heal Bob 99", 30), ("use Ann target=Bob heals=4", 4), ("clear Bob downed", 1)],
)
def test_waking_the_downed(duo, line, hp):
    duo(f"hurt Bob 99; {line}")
    assert (duo["Bob.hp"], duo["Bob.conditions"]) == (hp, [])


def test_the_hosts_damage_can_be_reduced(duo):
    assert (
        duo("hurt Bob 6 less=guard; hurt Bob 6 less=ward; hurt Bob 6")["Bob.hp"] == 30 - 2 - 5 - 6
    )


def test_a_correction_triggers_nothing(duo):
    assert duo("set Bob hp=0")["Bob.conditions"] == []


@pytest.mark.parametrize(
    ("before", "target"),
    [
        ("", "Orc"),
        ("engage Ann target=Bob", "Orc"),
        ("seat Imp npc; engage Ann target=Imp", "Imp"),
        ("hurt Orc 99", None),
    ],
)
def test_the_form_starts_on_a_likely_target(fight, before, target):
    view = fight(before).referee.view
    assert view.game.move("attack").form(view.table, {"who": "Ann"})[1].value == target


@pytest.mark.parametrize(
    ("faces", "need"),
    [("5 3", "must beat 8"), ("6 6", "needs a critical"), ("1 1", "must not fumble")],
)
def test_the_attack_says_what_the_defence_needs(duo, faces, need):
    assert duo(f"attack Ann target=Bob; dice {faces}")["provisional.detail"] == f"Bob {need}"
