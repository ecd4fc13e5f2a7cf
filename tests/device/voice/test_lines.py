"""What is said, and what is not."""

import re

import pytest

from fatebox.app.repertoire import random_evening
from fatebox.box.state import Proposal
from fatebox.voice import ear
from fatebox.voice.lines import Utterance, of_change, of_doubt
from fatebox_rules.games import game_ids


@pytest.fixture
def say(host):
    def say(script):
        for line in script.split(";"):
            utterance = of_change(host(line).referee.view) or Utterance()
        return utterance

    say("game dread-fate; seat Ann; seat Bob")
    return say


def test_any_dice_are_said_as_their_total(say):
    assert say("game any-dice; throw d20+2d4-1; dice 11 2 3").words.endswith("Total 15.")


def test_who_throws_what_then_the_verdict_and_its_cost(say):
    assert say("check Ann death").words == "Death. Ann, throw 3 dice."
    verdict = say("dice 1 1 4")
    assert (verdict.sound, verdict.words) == (
        "taken",
        "Ann rolls a 1, a 1 and a 4. Failure. Ann loses 2 fate.",
    )


def test_a_chain_is_told_step_by_step_and_summed_at_its_end(say):
    assert say("check Ann turn=1; card the-tower").words == "The Tower. Ann, turn another card."
    assert (
        "Ann loses 1 fate. Cthulhu. Ann, throw 1 D 12." in say("card 2 of cups; dice 1 2 3").words
    )
    assert "In all, Ann loses 1 fate and 1 sanity." in say("dice tentacle").words


def test_a_death_comes_first_with_its_own_sound(say):
    death = say("check Ann death; dice 1 1 1; choose dead")
    assert death.sound == "death"
    assert re.match("Ann (dies|is dead)", death.words)


@pytest.mark.parametrize("line", ["undo", "undo; redo", "cancel", "note Thunder", "resume 1"])
def test_nothing_is_said_again(say, line):
    assert say(f"check Ann death; dice 1 2 3; {line}") == Utterance()


def test_a_restart_is_silent(say, host):
    say("check Ann death")
    host.restart()
    assert of_change(host.referee.view) == Utterance()


def test_a_verdict_under_an_offer_is_said_once(say):
    say("game fate; seat Ann; overcome Ann skill=fight against=3")
    assert "Failure. Mediocre plus 0 against Good plus 3." in say("dice 1 3 3 5").words
    assert "Failure" not in say("skip").words


def test_any_dice_are_told_with_their_total(say):
    assert say("game any-dice; throw 2d6+1; dice 3 4").words == "A 3 and a 4. Total 8."
    assert say("throw d20 against=15; dice 4").words == "A 4. Failure. Total 4."


def test_notation_is_not_read_out(say):
    assert say("throw d20+2d4-1 who=Ann").words == "Ann, throw 1 D 20 and 2 D 4."
    assert say("cancel; throw 2d10 hits=8; dice 8 9").words == "An 8 and a 9. 2 hits."


def test_a_correction_says_the_new_verdict(say, host):
    say("check Ann death; dice 1 2 3")
    host.referee.correct(host.referee.view.ref, 0, [4, 2, 3])
    assert "Success" in say("show").words


def test_a_doubt_is_put_as_a_question_unless_the_dice_are_secret(say, host):
    def doubt(*values):
        view = host.referee.view
        return of_doubt(view, Proposal(view.seq, values, why="A die is cocked"))

    say("check Ann death")
    assert doubt("1", "4", "5").words == "A die is cocked. Is it a 1, a 4 and a 5?"
    say("game five-dice-of-fate; seat Boss npc")
    assert (doubt("5").sound, doubt("5").words) == ("doubt", "A die is cocked.")
    assert "5" not in say("dice 5").words


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("Great +4 vs Terrible -2", "Great plus 4 against Terrible minus 2."),
        ("2d6+1: 7 + 1", "2 D 6 plus 1, 7 plus 1."),
        ("Roll-off (Mary-Ann)", "Roll-off, Mary-Ann."),
        ("[[h@l'oU]] <break/>", "H@l'oU break/."),
    ],
)
def test_signs_are_written_out_and_a_name_is_never_markup(written, spoken):
    assert ear.sentence(written) == spoken


@pytest.mark.parametrize("game", game_ids())
def test_random_play_leaves_no_sign_unspoken(game):
    spoken = " ".join(utterance.words for _, utterance in random_evening(game, 120))
    assert len(spoken) > 1000
    assert set(re.findall(r"[^\w\s.,!?'’%-]", spoken)) == set()


def test_a_fudge_die_among_others_is_spoken_by_its_name(say):
    assert "A 4, blank and minus" in say("throw d6+2dF; dice 4 0 -").words
