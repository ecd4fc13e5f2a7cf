"""Each of the Major Arcana, drawn by Ann, with Bob on her left and Cy on her right."""

import pytest

from fatebox_rules import tarot
from fatebox_rules.games.dread_fate.arcana import ARCANA

# The card, what follows it, and then the fate and sanity of Ann, Bob and Cy.
DRAWS = [
    ("the-fool", "", "32 33 33"),
    ("the-magician", "", "52 23 23"),
    (
        "the-high-priestess",
        "dice 2; dice 5; dice 5; dice 1; dice 6; dice 6; dice 1; dice 1",
        "34 33 43",
    ),
    ("the-empress", "choose Cy; dice 1 1 4", "33 33 13"),
    ("the-emperor", "choose Bob; dice 12", "33 11 33"),
    ("the-hierophant", "", "34 33 33"),
    ("the-lovers", "choose Bob; choose sanity", "33 34 33"),
    ("the-chariot", "card the-moon; card the-fool", "43 33 32"),
    ("strength", "", "42 33 33"),
    ("the-hermit", "dice 1 2 3; dice 2", "22 33 33"),
    ("wheel-of-fortune", "dice 2 2 3; dice 7", "64 33 33"),
    ("wheel-of-fortune", "dice 1 2 3; dice 7", "24 33 33"),
    ("justice", "choose Bob; dice 2 3 4", "34 63 33"),
    ("justice", "choose Ann; dice 1 3 4", "24 33 33"),
    ("the-hanged-man", "dice 1 1 3", "12 33 33"),
    ("death", "choose dead; skip", "00 33 33"),
    ("temperance", "dice 2 3 4", "35 33 33"),
    ("temperance", "dice 1 1 4", "31 33 33"),
    ("the-devil", "dice 1 1 4; dice 3", "31 13 33"),
    ("the-devil", "dice 2 2 4; dice 1", "61 33 33"),
    ("the-tower", "card the-star; dice 1 2 3; dice 6", "15 33 33"),
    ("the-star", "", "34 33 33"),
    ("the-moon", "", "43 33 33"),
    ("the-sun", "", "44 33 33"),
    ("judgement", "dice 1", "42 33 33"),
    ("the-world", "dice 2", "42 43 43"),
]


@pytest.fixture
def table(host):
    return host("game dread-fate; seat Ann; seat Bob; seat Cy; pools fate=3 sanity=3")


def tokens(table):
    return " ".join(f"{s['fate']}{s['sanity']}" for s in table["characters"].values())


def test_all_22_are_here():
    assert set(ARCANA) == set(tarot.MAJORS) == {card for card, _, _ in DRAWS}


@pytest.mark.parametrize(("card", "then", "after"), DRAWS)
def test_what_each_card_does(table, card, then, after):
    table(f"check Ann turn=1; card {card}; {then}")
    assert (table["asking"], tokens(table)) == (None, after)
    assert table["result.outcome"] == ("success" if card == "strength" else "failure")


def test_all_cards_are_revealed_before_any_applies(table):
    table("check Ann turn=3; card judgement; card the-fool")
    assert (table["asking.kind"], tokens(table)) == ("card", "33 33 33")
    table("card two-of-cups; dice 12")
    assert table["asking.label"] == "Psychosis"


def test_the_dead_drawers_later_cards_lapse_but_for_deaths_deck_step(table):
    table("check Ann turn=3 cthulhu; card the-hanged-man; card the-world; card death")
    table("dice 1 1 1; choose dead; skip")
    assert (tokens(table), table["deck.left"]) == ("00 33 33", 76)
    assert table["result.parts"] == {"turn": "failure", "cthulhu": "lapsed"}


def test_the_magician_can_take_a_last_token_and_a_lone_neighbour_gives_one(table):
    table("away Cy; set Bob fate=1; check Ann turn=1; card the-magician; choose dead")
    assert (tokens(table), table["pools"]) == ("42 00 33", {"fate": 1, "sanity": 2})


def test_the_walking_dead_are_passed_over_and_win_no_prize(table):
    table(
        "lose Bob fate=3; choose walking-dead; check Ann turn=1; card the-devil; dice 1 2 3; dice 7"
    )
    assert tokens(table) == "33 03 23"
    table("check Cy turn=2; card the-hanged-man; card wheel-of-fortune; dice 1 1 1")
    table("choose walking-dead")
    assert table["asking.sides"] == 12
    table("dice 1")
    assert tokens(table) == "33 03 01"


def test_the_catatonic_still_make_a_revealed_cards_pick(table):
    table("set Ann sanity=1; check Ann turn=2; card the-fool; card justice; dice 4")
    assert (table["asking.who"], table["asking.options"]) == ("Ann", ["Bob", "Cy"])


def test_with_nobody_to_pick_the_step_lapses(host):
    host("game dread-fate; seat Ann; seat Ghoul npc")(
        "check Ann turn=2; card the-empress; card the-lovers"
    )
    assert host["asking"] is None


def test_no_roll_off_where_the_gain_would_be_nothing(table):
    table("pools fate=0 sanity=0; check Ann turn=1; card the-high-priestess")
    assert table["asking"] is None


def down_to(table, *kept):
    for card in tarot.CARDS:
        if card not in kept:
            table(f"discard {card}")


def test_death_on_the_bottom_deals_a_new_deck_of_21(table):
    down_to(table, "death", "ace-of-cups")
    table("set Ann fate=6; check Ann turn=3; card ace-of-cups; card death; skip")
    assert (table["deck.left"], table["chances.death"]) == (21, "1/21")
    table("check Bob turn=1; card the-sun; check Bob turn=1")
    table.refuses("card the-sun", "not in the deck")
    assert table["deck.left"] == 20


def test_a_card_put_back_mid_turn_can_be_drawn(table):
    table("check Ann turn=1; card the-moon; check Bob turn=1; put-back The Moon; card moon")
    assert (table["Bob.fate"], table["deck.left"]) == (4, 77)
