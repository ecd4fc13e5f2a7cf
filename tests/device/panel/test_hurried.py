"""The panel does what a host in a hurry meant."""

import pytest

from fatebox.app.fingers import pick
from fatebox.box.guide import Prompt, ask
from fatebox.panel.keys import KNOB, MIDDLE
from fatebox.panel.screens import Code
from tests.device.panel.conftest import KNOB_ONLY, PanelRig
from tests.device.panel.spelling import spell

SCROLLS = "game scrolls-of-fate; seat Ann spirit=6,6,6,6; seat Bob spirit=5,5,5,5"


def test_a_message_that_nobody_can_see_takes_no_press(rig):
    rig.press(MIDDLE)
    rig.hardware.oled.plug(False)
    assert rig.wait(3, until=lambda: "OLED" in rig.box.state.faults)
    rig.press(KNOB)
    rig.turn(1)
    assert rig.view.question.who == "Ann"
    assert rig.screen.slots


def test_a_box_with_no_screen_is_not_woken_by_a_press(tmp_path):
    no_screen = KNOB_ONLY.changed(oled={"part": "absent", "dim_after_s": 5, "blank_after_s": 10})
    with PanelRig(tmp_path, no_screen) as rig:
        rig.type("game dread-fate; seat Ann").wait(11)
        rig.press(MIDDLE)
        assert rig.view.question


def test_a_new_game_starts_its_own_pick_and_shows_it(rig):
    def start_and_seat():  # as one input, which is how the page seats a sample
        rig.box.referee.start("dread-fate")
        for name in ("Cy", "Dee"):
            rig.box.referee.move("seat", {"who": name})

    rig.box.post(lambda: rig.box.buttons.pick("everyone"))
    rig.box.post(start_and_seat)
    rig.wait(1)
    assert rig.screen.footer.texts == ("Next check: Cy",)
    rig.press(MIDDLE)
    assert rig.view.open.title == "Cy: Death"


def test_a_restart_in_the_middle_of_a_chain_keeps_the_pick(tmp_path):
    with PanelRig(tmp_path, KNOB_ONLY) as rig:
        rig.type("game dread-fate; seat Ann; seat Bob; check Bob turn=2; card 2 of cups")
    with PanelRig(tmp_path, KNOB_ONLY) as rig:
        assert rig.type("card 3 of cups").box.state.picked == "Bob"


def test_the_dice_in_the_corner_are_those_of_the_name_beside_them_as_they_now_lie(bare):
    bare.type(f"{SCROLLS}; attack Ann target=Bob; dice 2 3; choose 2:6")
    assert bare.screen.header.right == "3 6"
    bare.type("skip; dice 1 4")
    assert (bare.screen.header.left[:3], bare.screen.header.right) == ("Ann", "3 6")


def test_one_hit_is_told_in_two_lines(bare):
    bare.type("game fate-and-doom; bring party")
    dealer, victim = (sheet.name for sheet in bare.view.table.seats[:2])
    bare.type(f"damage {dealer} dice=d6 target={victim}; dice 5")
    assert bare.screen.word == "HIT 5"
    assert bare.screen.lines[0].left == f"{victim} −5 HP"
    assert not any("damage" in row.left for row in bare.screen.lines)


@pytest.mark.parametrize("address", ["192.168.178.123:8340", "10.0.0.5:8340"])
def test_an_address_beside_a_qr_code_is_never_broken(rig, address):
    prompt = Prompt("Pair", "123456", f"is the code at\n{address}", ("Done",), qr="HTTP://A/P1")
    rig.box.post(lambda: rig.box.start_guide("pair", lambda: ask(prompt)))
    rig.wait(1)
    assert isinstance(rig.screen, Code)
    if address not in rig.screen.text:
        rig.turn(1)
        assert (rig.screen.word, rig.screen.lines[-1].left) == ("123456", address)
        rig.turn(1)
        assert isinstance(rig.screen, Code)


def test_any_campaign_is_renamed_and_no_two_share_a_name(bare):
    def names():
        return [each.name for each in bare.box.referee.campaigns()]

    bare.type("game fate name=Ab; game fate name=Ab")
    assert names() == ["Ab 2", "Ab"]
    bare.press(KNOB)
    pick(bare, "Campaigns", "Rename another", "Ab")
    spell(bare, "Ba")
    assert names() == ["Ab 2", "Ba"]
    bare.box.post(lambda: bare.box.referee.rename("Ba"))
    bare.wait(1)
    assert "Another campaign is called Ba" in bare.box.state.message.text
