"""A drop names its move and a correction its answer, and neither touches anything else."""

import pytest

from fatebox_rules import Refused
from fatebox_rules.viewers import HOST, TABLE
from tests.host import read_story


@pytest.fixture
def table(host):
    return host("game dread-fate; seat Ann; seat Bob; seat Cy")


def correct(table, value):
    name = table.referee.view.last_answer
    table.referee.correct(name.move, name.place, value)
    return table


def story(table, viewer=HOST):
    moves = read_story(table.folder, "", None, viewer).moves
    return [event.text for move in moves for event in move.events]


def said(table):
    return table.referee.view.change.said


def test_a_correction_after_a_drop_leaves_the_dropped_move_dropped(table):
    table("check Bob death; dice 1 1 4; check Cy death; cancel")
    assert said(table) == "Dropped Cy: Death"
    correct(table, [1, 5, 4])
    assert (table["Bob.fate"], table["Cy.fate"], table["asking"]) == (2, 3, None)
    assert said(table) == "Changed 1 1 4 to 1 5 4 (Bob: Death)"
    table.referee.bring_back()
    assert (table["Bob.fate"], table["Cy.fate"], table["asking"]) == (1, 3, None)


def test_a_correction_keeps_the_check_that_has_begun_since(table):
    table("check Bob death; dice 1 1 4; note Thunder; check Cy death")
    correct(table, [2, 5, 4]).restart()
    assert (table["Bob.fate"], table["asking.who"]) == (3, "Cy")
    assert "Thunder" in story(table)


@pytest.mark.parametrize("taking_back", ["drop", "correct", "reopen"])
def test_an_edit_and_a_note_outlive_the_move_that_they_were_saved_in(table, taking_back):
    table("check Ann turn=1 death; card 3 of cups; set Cy sanity=5; note Thunder")
    ref = table.referee.view.ref
    if taking_back == "drop":
        table("cancel")
    elif taking_back == "correct":
        correct(table, "4 of cups")
    else:
        table.referee.reopen_answer(ref, 0)
    table.restart()
    assert (table["Cy.sanity"], story(table).count("Thunder")) == (5, 1)
    assert table["deck.left"] == (77 if taking_back == "correct" else 78)


def test_an_edit_outlives_a_move_that_the_correction_ends_sooner(table):
    table("check Ann turn=1; card the-tower; card 2 of cups; set Cy sanity=5")
    table.referee.correct(table.referee.view.ref, 0, "3 of cups")
    assert (table["asking"], table["Cy.sanity"], table["deck.left"]) == (None, 5, 77)


def test_a_wrong_entry_noticed_late_is_corrected_under_the_moves_after_it(table):
    wrong = table("check Ann death; dice 1 1 4").referee.view.ref
    table("check Bob death; dice 1 2 3; note Thunder; check Ann sanity; dice 2 3 4")
    times = [move.at for move in table.referee.story()]
    table.referee.correct(wrong, 0, [4, 4, 4])
    assert (table["Ann.fate"], table["Bob.fate"]) == (3, 2)
    assert [move.at for move in table.referee.story()] == times


def test_the_others_throws_stand_when_one_of_a_group_is_corrected(table):
    table("check everyone death; dice 1 2 3; dice 1 1 3; dice 2 2 2")
    table.referee.correct(table.referee.view.ref, 0, [6, 2, 3])
    assert [table[f"{who}.fate"] for who in ("Ann", "Bob", "Cy")] == [3, 1, 3]
    assert table["asking"] is None


def test_dice_thrown_for_a_misread_card_go_with_it(table):
    table("check Ann turn=1 death; card the-hermit; dice 1 2 3; dice 2; dice 4 4 4")
    table.referee.correct(table.referee.view.ref, 0, "3 of cups")
    assert (table["Ann.fate"], table["asking.label"]) == (3, "Death")


def test_the_other_cards_of_a_turn_stand_when_one_is_corrected(table):
    table("check Ann turn=3; card the-tower; card 2 of cups; card 4 of cups; card 5 of cups")
    table.referee.correct(table.referee.view.ref, 0, "3 of cups")
    assert (table["deck.left"], table["result.outcome"]) == (75, "success")


def test_a_drop_that_would_change_a_later_move_names_it_and_asks(table):
    seated = table.referee.view.ref
    before = table("check Cy death; dice 2 3 4").state
    table.referee.cancel(seated)
    assert table["asking.hint"] == "Cy: Death: no longer stands"
    assert table["characters"] == before["characters"]
    assert table("choose keep").state == before
    table.referee.cancel(seated)
    assert list(table("choose go-on")["characters"]) == ["Ann", "Bob"]


def test_a_second_tap_on_drop_takes_nothing_more(table):
    ref = table("check Ann death; dice 1 2 3").referee.view.ref
    table.referee.cancel(ref)
    with pytest.raises(Refused, match="taken back already"):
        table.referee.cancel(ref)
    assert list(table["characters"]) == ["Ann", "Bob", "Cy"]


def test_an_aside_that_cannot_stand_without_the_move_is_named(table):
    table("check Ann turn=1 death; card 3 of cups; put-back 3 of cups; cancel")
    assert said(table) == "Dropped Ann: Turn and Death. With it went: Put a card back"


def test_each_undo_and_redo_says_what_it_did(table):
    table("check Ann death; dice 1 2 3; note Thunder; note Ghoul secret")
    words = [said(table(line)) for line in ("undo", "undo", "undo", "undo", "redo", "redo")]
    assert words == [
        "Took back a secret",
        "Took back “Thunder”",
        "Took back 1 2 3 (Ann: Death)",
        "Took back Ann: Death",
        "Brought back Ann: Death",
        "Brought back 1 2 3 (Ann: Death)",
    ]


@pytest.mark.parametrize(
    "script",
    [
        "game fate; seat Ann; overcome Ann skill=fight against=3; dice 1 3 3 5",
        "game scrolls-of-fate; seat Ann spirit=1,2,4,5; check Ann difficulty=9; dice 2 3",
    ],
)
def test_a_roll_with_an_offer_open_is_in_the_story_with_later_notes(host, script):
    host(script)("note Thunder")
    assert host["asking.optional"]
    for viewer in (HOST, TABLE):
        assert story(host, viewer)[-len(host.told) :] == host.told
