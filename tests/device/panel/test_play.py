"""An evening at the panel alone."""

import random

import pytest

from fatebox.app.fingers import pick, pick_card, set_dice
from fatebox.app.random_play import open_sample_table
from fatebox.box.state import Notice, Proposal
from fatebox.panel.draw import draw
from fatebox.panel.keys import BACK, BUTTONS, CHECKS, KNOB, LEFT, MIDDLE, RIGHT
from fatebox.panel.screens import Banner, Row
from fatebox_rules import Refused
from fatebox_rules.games import game_ids
from tests.device.panel.conftest import KNOB_ONLY, PanelRig
from tests.device.panel.spelling import spell


def throws(rig, faces):
    rig.press(KNOB)
    set_dice(rig, faces)


def test_the_usual_check_is_one_press(rig):
    rig.press(MIDDLE)
    assert (rig.view.question.who, rig.view.question.wanted) == ("Ann", "3 d6")
    throws(rig, "141")
    assert rig["Ann"].fate == 1
    assert rig.screen.word == "FAILURE"


def test_presses_add_parts_and_the_knob_changes_whose_until_the_first_answer(rig):
    rig.press(LEFT, LEFT, MIDDLE)
    rig.turn(1)
    assert rig.view.open.title == "Bob: Turn 2 and Death"
    rig.turn(2)
    assert rig.view.open.title == "Everyone: Turn 2 and Death"
    rig.turn(-1)
    rig.press(KNOB)
    pick_card(rig, "ace-of-cups")
    rig.wait(2)
    rig.press(RIGHT)
    assert rig.view.open.title == "Zoë: Turn 2 and Death"


def test_holding_death_is_a_sanity_roll(rig):
    rig.hold(MIDDLE)
    throws(rig, "123")
    assert (rig["Ann"].fate, rig["Ann"].sanity) == (3, 2)


def test_one_back_drops_a_check_however_it_was_built(rig):
    rig.press(LEFT, MIDDLE)
    rig.turn(1)
    rig.press(BACK)
    assert rig.view.open is None
    assert len(rig.view.table.seats) == 3


def test_back_reopens_the_last_answer_and_holding_it_drops_the_move(rig):
    rig.type("check Ann turn=1; card the-hermit; dice 1 1 2; dice 7")
    rig.press(BACK, BACK)
    assert [slot.face for slot in rig.screen.slots] == ["1", "1", "2"]
    assert rig["Ann"].fate == 3
    rig.hold(BACK)
    assert rig.view.open is None
    assert rig.view.table.deck.left == 78


def test_a_doubted_die_is_corrected_without_visiting_the_others(rig):
    rig.press(MIDDLE)
    rig.box.proposal = Proposal(rig.view.seq, ("5", "1", "6"), frozenset({1}), "Glare")
    rig.wait(0.5)
    rig.turn(2)
    rig.press(KNOB)
    assert rig.view.last.steps[0].value == ["5", "3", "6"]


def test_a_card_that_the_ledger_had_as_drawn_can_be_insisted_on(rig):
    rig.type("check Ann turn=1; card the-fool; check Bob turn=1")
    rig.box.proposal = Proposal(rig.view.seq, ("the-fool",), frozenset({0}), insist=True)
    rig.wait(0.5)
    rig.press(KNOB)
    assert (rig["Bob"].sanity, rig.view.table.deck.left) == (2, 77)


def test_a_sheet_is_corrected_in_the_middle_of_a_check(rig):
    rig.press(MIDDLE)
    rig.hold(KNOB)
    pick(rig, "Correct", "Correct a sheet", "Fate")
    rig.turn(2)
    rig.press(RIGHT)
    throws(rig, "111")
    assert (rig["Ann"].fate, rig["Ann"].status) == (2, "alive")


def test_players_are_seated_by_knob_and_a_taken_name_is_refused(rig):
    rig.press(KNOB)
    pick(rig, "Seat a character")
    spell(rig, "Zoë")
    assert "already" in rig.screen.rows[0].left
    rig.press(KNOB, BACK, BACK, BACK)
    spell(rig, "Cy")
    rig.press(RIGHT, KNOB, KNOB, RIGHT, RIGHT)
    assert [sheet.name for sheet in rig.view.table.seats][3:] == ["Cy", "Player 5"]


def test_lists_and_ratings_are_filled_in_by_knob(rig):
    rig.press(KNOB)
    pick(rig, "Fight", "Start a fight", "Order", "Who 1")
    rig.turn(3)
    rig.press(RIGHT, RIGHT)
    assert list(map(rig.view.table.name_of, rig.view.table.order)) == ["Zoë", "Ann", "Bob"]
    rig.type("game fate")
    rig.press(KNOB, KNOB, RIGHT)
    pick(rig, "Skills", "Athletics")
    rig.turn(3)
    rig.press(RIGHT, RIGHT)
    assert rig["Player 1"].skills == {"athletics": 3}


def test_in_a_fight_the_next_check_is_for_whoever_is_up(rig):
    rig.type("start-fight order=Bob,Zoë")
    rig.press(MIDDLE)
    throws(rig, "234")
    rig.press(MIDDLE)
    assert rig.view.question.who == "Zoë"


def test_an_earlier_campaign_is_resumed(rig):
    rig.type("check Bob cthulhu; game dread-fate")
    rig.press(KNOB)
    pick(rig, "Campaigns", "Dread Fate 1")
    assert rig.screen.name.left == "Bob"


def test_the_next_check_declines_an_open_offer(rig):
    rig.type("set Ann fate=6; check Ann turn=1; card death")
    assert rig.view.question.optional
    rig.press(RIGHT)
    assert rig.view.open.title == "Ann: Cthulhu"
    assert rig.view.last.title == "Ann: Turn"


def test_a_notice_is_taken_with_one_press(rig):
    taken = []
    rig.box.notice = Notice("Fate bowl +2", ("Add",), taken.append)
    rig.wait(0.2)
    rig.press(KNOB)
    assert taken == ["Add"]


def test_a_bouncing_contact_is_one_press(rig):
    pins = rig.hardware.pins
    for last in (pins.down, pins.up):
        for _ in range(4):
            pins.down(LEFT)
            rig.wait(0.002)
            pins.up(LEFT)
            rig.wait(0.002)
        last(LEFT)
        rig.wait(0.1)
    assert rig.view.open.title == "Ann: Turn"


@pytest.mark.parametrize("seed", range(3))
def test_mashed_buttons_spend_no_token_and_lose_no_verdict(bare, seed):
    rng = random.Random(seed)
    bare.type("game fate; seat Ann; overcome Ann against=2; dice 3 3 3 3")
    for _ in range(60):
        bare.press(rng.choice([*CHECKS, KNOB]), pause=rng.uniform(0.03, 0.3))
    assert bare["Ann"].points == 3
    assert "failure" in [played.result.outcome for played in bare.box.referee.story()]


def test_a_press_that_races_the_verdict_does_not_replace_it(rig):
    rig.press(MIDDLE)
    rig.box.post(lambda: rig.box.referee.answer(rig.view.seq, "dice", [1, 2, 3]))
    rig.wait(0.1)
    rig.press(MIDDLE)
    assert isinstance(rig.screen, Banner)
    assert rig.screen.word == "FAILURE"


def test_a_routine_fate_roll_is_two_presses_with_the_last_values(bare):
    bare.type("game fate; seat Ann skills=lore:2; overcome Ann skill=lore against=3; dice 6 6 6 6")
    bare.press(LEFT, LEFT)
    assert bare.view.open.call.args.items() >= {"skill": "lore", "against": 3}.items()


@pytest.mark.parametrize("game", game_ids())
def test_no_run_of_keys_breaks_the_panel(tmp_path, game):
    rng = random.Random(game)
    with PanelRig(tmp_path, KNOB_ONLY.changed(oled={"part": "absent"})) as rig:
        open_sample_table(rig.box.referee, game, rng)
        seen = set()
        for _ in range(600):
            if rng.random() < 0.45:
                rig.turn(rng.choice([-2, -1, 1, 1, 3]))
            elif rng.random() < 0.05:
                rig.hold(rng.choice(BUTTONS))
            else:
                rig.press(*rng.choices(BUTTONS, [1, 1, 2, 1, 10]))
            if rig.screen not in seen:
                seen.add(rig.screen)
                assert draw(rig.screen).getbbox()
        assert len(seen) > 80


def test_the_hosts_secrets_stay_off_the_oled(rig):
    rig.type("seat Ghoul npc dedication=7; note The butler did it secret")
    assert "butler" not in str(rig.screen)
    rig.press(KNOB)
    pick(rig, "Everyone's tokens")
    assert Row("Ghoul", "NPC") in rig.screen.rows
    rig.press(BACK)
    pick(rig, "The story so far")
    assert "Ghoul joins" in str(rig.screen)
    assert "butler" not in str(rig.screen)


def test_a_first_attack_inherits_nothing_from_the_foes(bare):
    bare.type(
        "game fate-and-doom; seat Ann; seat Bob; seat Orc npc hp=3; seat Imp npc;"
        "damage Orc dice=3d6 target=Bob; dice 1 1 1"
    )
    bare.turn(-2)
    for foe in ("Orc", "Imp"):
        bare.press(RIGHT, RIGHT)
        assert (bare.view.open.call.args["target"], bare.view.question.wanted) == (foe, "1 d6")
        bare.type("dice 6")


def test_the_knob_aims_a_one_press_attack_or_makes_it_none(rig):
    rig.type("seat Wolf npc dedication=3; seat Rat npc dedication=3; start-fight")
    rig.press(MIDDLE)
    seen = []
    for _ in range(3):
        rig.turn(1)
        seen.append(rig.screen.lines[0].left)
    assert seen == ["‹ at Rat ›", "‹ Not an attack ›", "‹ at Wolf ›"]
    rig.turn(-1)
    throws(rig, "234")
    assert (rig["Wolf"].dedication, rig["Rat"].dedication) == (3, 3)


def test_an_attacked_character_concedes_from_the_menu(bare):
    bare.type("game fate; seat Ann; seat Ogre npc skills=notice:3; start-conflict")
    bare.press(RIGHT, RIGHT)
    bare.hold(KNOB)
    pick(bare, "Ann concedes")
    assert (bare.view.question, bare.screen.word) == (None, "CONCEDED")


def test_a_check_waits_where_declining_the_offer_fells_someone(bare):
    bare.type("game fate; seat Ann skills=fight:4,notice:2; mooks Thug number=2; start-conflict")
    bare.press(RIGHT, RIGHT)
    bare.type("dice 6 6 6 6; dice 1 1 1 1")
    assert bare.view.question.optional
    bare.press(RIGHT)
    assert (bare.view.question, bare.screen.word) == (None, "TAKEN OUT")


def test_a_whole_sheet_shows_and_an_npcs_only_after_a_warning(bare):
    bare.type('game fate; seat Ann concept="Old soldier"; seat Ogre npc concept="Fears mice"')
    bare.press(KNOB)
    pick(bare, "Sheets", "Ann")
    assert Row("Old soldier") in bare.screen.rows
    bare.press(BACK)
    pick(bare, "Ogre")
    assert "mice" not in str(bare.screen)
    pick(bare, "Shield it, and show")
    assert "Fears mice" in str(bare.screen)


def test_dice_on_the_knob_stay_their_owners_until_they_are_left(rig):
    rig.press(MIDDLE)
    rig.press(KNOB)
    rig.turn(1)
    with pytest.raises(Refused, match="being entered"):
        rig.box.buttons.pick("Bob")
    rig.press(BACK)
    rig.turn(1)
    assert rig.view.question.who == "Bob"


def test_the_knob_edits_one_rating_while_a_phone_edits_another(bare):
    bare.type("game fate; seat Ann skills=fight:4,lore:2; seat Bob")
    bare.press(KNOB)
    pick(bare, "Correct", "Correct a sheet", "Skills", "Fight")
    bare.turn(1)
    bare.type("set Ann skills=lore:3; rename Ann Anna")
    bare.press(RIGHT)
    bare.wait(1)
    bare.press(RIGHT)
    assert bare["Anna"].skills == {"fight": 5, "lore": 3}
    assert bare.view.last.call.meant["skills"] == ["fight:+=1"]
