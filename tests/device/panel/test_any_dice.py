"""Any dice at the panel: the total, the modifier, the table's buttons, and mixed dice by knob."""

import pytest

from fatebox.app.fingers import pick, set_dice
from fatebox.panel.keys import KNOB, LEFT, MIDDLE, RIGHT
from fatebox.panel.screens import Slot
from tests.device.panel.conftest import KNOB_ONLY, PanelRig


@pytest.fixture
def rig(bare):
    return bare.type("game any-dice")


def lands_unasked(rig, dice, faces):
    """As the camera does it."""
    box = rig.box
    box.post(lambda: box.referee.move("handful", {**box.buttons.next_throw, "dice": dice}))
    box.post(lambda: box.referee.answer(rig.view.seq, "dice", faces, "camera"))
    rig.wait(1)


def test_the_knob_sets_a_modifier_for_one_throw(rig):
    rig.turn(3)
    assert rig.screen.word == "+3"
    lands_unasked(rig, "d20+d6", [12, 4])
    assert (rig.screen.word, rig.screen.slots) == ("19", (Slot("12"), Slot("4", pips=True)))
    assert rig.screen.header.right == "2 dice"
    assert rig.screen.footer.texts == ("d20", "Adv", "Disadv")
    lands_unasked(rig, "d20", [12])
    assert rig.screen.word == "12"


def test_a_button_takes_the_modifier_before_or_after_and_another_replaces_it(rig):
    rig.turn(2)
    rig.press(LEFT, MIDDLE)
    rig.turn(3)
    rig.type("dice 4 12")
    assert (rig.screen.word, rig.screen.slots) == ("17", (Slot("4", dropped=True), Slot("12")))


def test_a_throw_is_nobodys_until_someone_is_picked(rig):
    rig.type("seat Ann; seat Bob")
    lands_unasked(rig, "d8", [3])
    assert "who" not in rig.view.last.call.args
    for name in ("Ann", "Bob"):
        rig.press(KNOB, KNOB)
        lands_unasked(rig, "d8", [3])
        assert rig.view.last.call.args["who"] == name


def test_mixed_dice_and_a_d100_are_set_and_corrected_by_knob(rig):
    rig.type("throw d100+d4+2dF")
    rig.press(KNOB)
    assert len(rig.screen.slots) == 5
    set_dice(rig, ["45", "3", "+", "0"])
    assert rig.view.result.facts["total"] == 49
    rig.press("back")
    assert [slot.face for slot in rig.screen.slots] == ["40", "5", "3", "+", "0"]
    set_dice(rig, ["100", "3", "-", "0"])
    assert rig.view.result.facts["total"] == 102


def test_in_any_game_dice_are_put_together_without_spelling(bare):
    bare.type("game dread-fate; seat Ann")
    bare.press(KNOB)
    pick(bare, "Table", "Throw any dice", "Dice")
    while bare.screen.rows[0].right != "Other…":
        bare.turn(-1)
    bare.press(KNOB)
    for row, clicks in (("d4", 1), ("d20", 2), ("Plus", 5), ("Keep only", 1)):
        pick(bare, row)
        bare.turn(clicks)
        bare.press(KNOB)
    bare.press(RIGHT, RIGHT)
    bare.type("dice 4 12 2")
    assert (bare.view.result.facts["dice"], bare.screen.word) == ("2d20kh1+d4+5", "19")


def test_the_camera_adds_the_knobs_modifier_to_the_picked_players_handful(tmp_path):
    with PanelRig(tmp_path, KNOB_ONLY.changed(camera={"part": "sim"})) as rig:
        rig.type("game any-dice; seat Ann")
        rig.press(KNOB)
        pick(rig, "Ann throws")
        rig.turn(3)
        rig.hardware.tray.throw(["d6", "d6"], ["2", "5"])
        assert rig.wait(8, until=lambda: rig.screen.slots)
        assert (rig.screen.header.left, rig.screen.word) == ("Ann: 2d6+3", "10")
