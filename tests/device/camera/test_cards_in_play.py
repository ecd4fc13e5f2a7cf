import json

import pytest
from typer.testing import CliRunner

import fatebox.cli.decks  # noqa: F401 (it adds the commands)
from fatebox.cli.common import app
from fatebox.sim.simulation import Simulation
from fatebox.taught.decks import deck_shelf
from tests.vision.tray.films import film_throws, save_video


@pytest.fixture
def table(sit):
    return sit(deck=True)


def test_cards_count_in_order_and_those_left_lying_do_not(table):
    table.type("check Ann turn=3")
    table.turn("two-of-cups")
    table.turn("ace-of-swords", "king-of-wands")
    assert table.answers == ["two-of-cups", "ace-of-swords", "king-of-wands"]
    table.type("check Bob turn=1")
    table.tray.wave()
    table.settle()
    assert (table.answers, table.proposal) == ([], None)


def test_a_discarded_card_raises_a_question(table):
    table.type("check Ann turn=1; card two-of-cups; check Bob turn=1; card ace-of-cups")
    table.clock.now += 30
    table.type("check Ann turn=1")
    table.turn("two-of-cups")
    assert (table.proposal.why, table.proposal.insist, table.answers) == ("Already drawn", True, [])
    table.accept()
    assert table.answers == ["two-of-cups"]


def test_a_card_too_many_waits_until_the_host_adds_a_turn(table):
    table.type("check Ann turn=1")
    table.turn("two-of-cups", "ace-of-swords")
    assert (table.proposal.why, table.answers) == ("2 cards, not 1", [])
    table.do(lambda: table.box.referee.amend({"who": "Ann", "turn": 2}))
    assert table.answers == ["two-of-cups", "ace-of-swords"]


def test_one_press_accepts_the_cards_turned_before_the_button(table):
    table.turn("two-of-cups", "ace-of-swords")
    table.type("check Ann turn=2")
    assert (table.proposal.why, table.answers) == ("Turned before it was asked", [])
    table.accept()
    assert table.answers == ["two-of-cups", "ace-of-swords"]
    table.type("undo; undo")
    table.run(0.5)
    table.accept()
    assert (table.answers, table.proposal.why) == (["two-of-cups"], "Taken back")


def test_death_shuffled_back_counts_again_and_playing_on_confirms_the_shuffle(table):
    table.type("check everyone turn=1")
    table.turn("death")
    while (question := table.question).label != "Deck":
        dice, choice = "dice" + " 3" * question.count, f"choose {min(question.options, default=0)}"
        table.type(dice if question.kind == "dice" else choice)
    table.turn("death")
    assert [card for card in table.answers if card[0].isalpha()] == ["death", "death"]


def test_a_card_picked_by_hand_is_not_taken_again_when_it_is_laid(table):
    table.type("check everyone turn=1; card two-of-cups")
    table.turn("two-of-cups")
    assert (table.answers, table.proposal) == (["two-of-cups"], None)


def test_an_unknown_card_is_picked_once_and_known_from_then_on(sit):
    table = sit()
    table.type("check Ann turn=1")
    table.turn("king-of-cups")
    assert (table.proposal.values, table.proposal.why) == ((None,), "Not a taught card")
    table.type("card queen-of-cups")
    table.run(0.1)
    table.type("undo; card king-of-cups")
    table.run(0.1)
    assert list(deck_shelf(table.folder).load("My deck").faces) == ["king-of-cups"]

    table = sit()
    table.type("check Ann turn=1")
    table.turn("king-of-cups")
    assert table.answers == ["king-of-cups"]


def test_dice_are_read_on_top_of_cards_and_what_is_printed_there_is_no_die(table):
    table.type("check Ann turn=3")
    table.turn("five-of-pentacles", "four-of-pentacles", "three-of-pentacles")
    table.type("check Bob death")
    assert table.proposal is None
    table.throw("2 3 6")
    if table.proposal:  # a busy ground may leave a die in doubt
        table.accept()
    assert table.answers == ["2 3 6"]


def test_a_card_that_a_resting_hand_hid_is_not_new_even_if_it_could_be_drawn(table):
    table.type("check Ann turn=2")
    table.turn("two-of-cups", "ace-of-swords")
    table.type("cancel; check Bob turn=1")
    for in_view in (True, False):
        table.tray.hand(in_view)
        table.settle()
    assert (table.answers, table.proposal) == ([], None)


def test_a_video_gives_one_line_for_each_card_laid(tmp_path):
    Simulation.teach_deck(tmp_path)
    save_video(video := tmp_path / "turn.avi", film_throws("the-tower", "ace-of-cups"))
    words = ["read", "cards", str(video), "--json", "--data", str(tmp_path)]
    lines = [json.loads(line) for line in CliRunner().invoke(app, words).stdout.splitlines()]
    assert [[card["card"] for card in line["cards"]] for line in lines] == [
        ["the-tower"],
        ["ace-of-cups"],
    ]
    assert all(line["sure"] and line["frame"] for line in lines)
