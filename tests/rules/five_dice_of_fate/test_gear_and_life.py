"""Weapons, spells, damage, healing and death."""

import pytest


def test_jeff_and_the_goblin(empty):
    empty(
        "seat Jeff life=5 armor=2 skill=hurt gift=physical weapon=two-handed;"
        "specialize Jeff skill Barbarian; specialize Jeff gift Strength;"
        "seat Goblin npc life=13 worn=heavy;"
        "roll Jeff using=skill,barbarian,gift,strength weapon=two-handed; dice 3 4 5 3 6"
    )
    assert empty["result.successes"] == 3
    empty("damage Jeff target=Goblin; dice 3 4 4 6")
    assert (empty["result.damage"], empty["Goblin.life"]) == (11, 2)
    assert [e["text"] for e in empty["events"] if e["secret"]] == ["Goblin has 2 life"]


@pytest.mark.parametrize(
    ("words", "dice"),
    [
        ("", 1),
        ("weapon=one-handed", 2),
        ("weapon=two-handed", 3),
        ("weapon=two-handed one-hand", 2),
        ("weapon=light", 2),
        ("weapon=heavy", 3),
        ("weapon=heavy extra=4", 7),
    ],
)
def test_damage_dice(party, words, dice):
    assert party(f"damage Ann target=Orc {words}")["asking.count"] == dice


def test_what_damage_refuses(party):
    party.refuses("damage Ann target=Orc weapon=heavy one-hand", "both hands")
    party.refuses("damage Ann target=Ann", "own target")


@pytest.mark.parametrize(
    ("worn", "taken"), [("none", 7), ("light", 5), ("medium", 3), ("heavy", 1)]
)
def test_worn_armor_adds_to_natural(party, worn, taken):
    assert party(f"equip Bob worn={worn}; hurt Bob 9")["result.damage"] == taken


def test_armor_never_heals_and_life_stops_at_zero(party):
    party("damage Ann target=Bob; dice 1")
    assert (party["result.damage"], party["result.word"], party["Bob.life"]) == (0, "Blocked", 5)
    party("hurt Bob dice=2 pierce; dice 6 6")
    assert (party["Bob.life"], party["Bob.status"]) == (0, "fallen")
    party.refuses("roll Bob", "down")


def test_frost_bite_bob_casts_with_his_amulet(party):
    party("set Bob level=2; equip Bob spells=frost:2 items=frost-amulet:1")
    assert party("roll Bob spell=frost items=frost-amulet")["asking.count"] == 1 + 3
    assert party("cancel; roll Bob items=frost-amulet")["asking.count"] == 1 + 1


def test_items_never_stack(party):
    party("set Bob level=2; equip Bob items=neural-link:2,ring:1")
    assert party("roll Bob items=ring,neural-link")["asking.count"] == 1 + 2


def test_a_spell_takes_the_place_of_the_usual_weapon(party):
    party("equip Bob weapon=heavy spells=frost:1")
    assert party("damage Bob target=Orc spell=frost")["asking.count"] == 2
    assert party("cancel; damage Bob target=Orc spell=frost weapon=heavy")["asking.count"] == 3


def test_frost_bite_bobs_load_and_level(party):
    party("set Bob level=3; equip Bob spells=frost:3 items=sword:1,armor:1")
    assert party["Bob.load"] == 5
    assert party["warnings"] == []
    assert party("equip Bob weapon=light")["warnings"] == ["Bob carries more than 5 levels"]
    party("set Bob level=2").refuses("roll Bob spell=frost", "above Bob's 2")
    assert "Bob's Frost is above their level" in party["warnings"]


@pytest.mark.parametrize(("face", "holds"), [(3, False), (4, True)])
def test_damage_tests_concentration(party, face, holds):
    party("concentrate Bob; damage Ann target=Bob; dice 3")
    assert (party["asking.who"], party["asking.count"]) == ("Bob", 1)
    assert party(f"dice {face}")["Bob.concentrating"] is holds


def test_concentration_needs_no_roll_when_unhurt_or_fallen(party):
    party("concentrate Bob; hurt Bob 2")
    assert (party["asking"], party["Bob.concentrating"]) == (None, True)
    party("hurt Bob 9")
    assert (party["asking"], party["Bob.concentrating"]) == (None, False)


def test_concentration_bars_other_actions(party):
    party("concentrate Bob")
    for line in ("roll Bob", "heal Bob", "move Bob", "roll Ann helpers=Bob"):
        party.refuses(line, "concentrating")
    party("roll Bob react; dice 4; release Bob; roll Bob; dice 4")


def test_four_salves_heal_up_to_starting_life(party):
    party("set Bob life=1; heal Ann target=Bob; dice 2")
    assert (party["Bob.life"], party["Ann.salves"]) == (3, 3)
    assert party("heal Ann target=Bob; dice 6")["result.healed"] == 2
    party("heal Ann; dice 1; heal Ann; dice 1").refuses("heal Ann", "no salve")


@pytest.mark.parametrize(
    ("words", "dice", "salves"), [("", 2, 3), ("spell=heal", 4, 4), ("potion=6", 7, 4)]
)
def test_a_healer_adds_a_die(party, words, dice, salves):
    party(f"set Cy level=3 spells=heal:3; heal Cy target=Ann {words}")
    assert (party["asking.count"], party["Cy.salves"]) == (dice, salves)


@pytest.mark.parametrize(
    ("faces", "status", "life"),
    [("1 6", "standing", 1), ("1 1", "dead", 0), ("5 5", "fallen", 0), ("1 2", "fallen", 0)],
)
def test_the_death_roll(party, faces, status, life):
    party(f"hurt Ann 9; death-roll Ann; dice {faces}")
    assert (party["Ann.status"], party["Ann.life"]) == (status, life)


def test_the_fallen_can_be_healed_and_the_dead_cannot(party):
    assert party("hurt Ann 9; heal Bob target=Ann; dice 3")["Ann.life"] == 3
    party.refuses("death-roll Ann", "only the fallen")
    party("hurt Ann 9; death-roll Ann; dice 1 1").refuses("heal Bob target=Ann", "dead")


@pytest.mark.parametrize(("who", "target"), [("Bob", "Orc"), ("Orc", "Ann")])
def test_the_form_starts_on_the_other_side(party, who, target):
    view = party.referee.view
    assert view.game.move("damage").form(view.table, {"who": who})[1].value == target
