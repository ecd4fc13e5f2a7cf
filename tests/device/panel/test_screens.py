"""Every screen, reached by presses and read back from the OLED's memory.

After a change that is meant, run with FATEBOX_APPROVE=1 and look at the pictures.
"""

import os
import threading
from pathlib import Path

import pytest
from PIL import Image

from fatebox.app.fingers import pick, pick_card, set_dice
from fatebox.box.guide import Prompt, Tool, ask
from fatebox.box.state import Chore, Notice, Proposal
from fatebox.panel.keys import BACK, KNOB, LEFT, MIDDLE, RIGHT
from fatebox.upkeep.power import shutdown_tool
from tests.device.panel.spelling import spell

APPROVED = Path(__file__).parent / "approved"


def shows(rig, name):
    picture, path = rig.hardware.oled.picture(), APPROVED / f"{name}.png"
    if os.environ.get("FATEBOX_APPROVE"):
        picture.save(path, optimize=True)
    assert picture.tobytes() == Image.open(path).tobytes(), f"{name} differs: {rig.screen}"


def sets(rig, **attention):
    rig.box.post(lambda: vars(rig.box).update(attention))
    rig.wait(0.5)


def test_a_first_evening(bare):
    shows(bare, "welcome")
    bare.press(KNOB)
    pick(bare, "New campaign")
    shows(bare, "games")
    pick(bare, "Dread Fate")
    shows(bare, "empty-table")
    bare.press(KNOB)
    shows(bare, "menu-seating")
    bare.press(KNOB)
    bare.turn(-2)
    bare.press(KNOB)
    bare.turn(-11)
    bare.press(KNOB, LEFT)
    bare.turn(12)
    shows(bare, "spelling")
    bare.press(KNOB, RIGHT)
    pick(bare, "Creation rolls")
    bare.turn(1)
    shows(bare, "form-editing")
    bare.press(RIGHT)
    shows(bare, "ask-creation")
    bare.press(KNOB)
    bare.turn(6)
    shows(bare, "editor-d12")
    bare.press(KNOB)
    shows(bare, "done")


def test_a_death_check(rig):
    shows(rig, "home")
    rig.press(MIDDLE)
    shows(rig, "ask-death")
    rig.press(KNOB)
    rig.turn(1)
    rig.press(KNOB)
    shows(rig, "editor-blank")
    set_dice(rig, "145")
    shows(rig, "verdict-failure")
    sets(rig, chores=(Chore("Ann: 1 fate to the bowl"),))
    shows(rig, "verdict-chore")
    sets(rig, chores=(Chore("Ann: 1 fate to the bowl", done=True),))
    shows(rig, "verdict-ticked")
    sets(rig, chores=())
    rig.press(BACK)
    shows(rig, "editor-reopened")
    set_dice(rig, "245")
    shows(rig, "verdict-success")


def test_a_chain(rig):
    rig.press(LEFT, LEFT, MIDDLE)
    shows(rig, "ask-combination")
    rig.press(KNOB)
    shows(rig, "card-groups")
    pick(rig, "Major Arcana")
    shows(rig, "card-majors")
    pick(rig, "Wheel of Fortune")
    shows(rig, "card-major")
    rig.wait(3)
    rig.press(KNOB)
    pick_card(rig, "seven-of-pentacles")
    shows(rig, "card-minor")
    rig.type("dice 1 1 4")
    shows(rig, "ask-mid-chain")
    rig.type("dice 1; dice 2 3 4")
    shows(rig, "verdict-chain")
    rig.press(KNOB, KNOB)
    shows(rig, "recap")


def test_choices(rig):
    rig.type("check Ann turn=1; card the-empress")
    shows(rig, "choice-who")
    rig.type("cancel; check Ann turn=1; card death")
    shows(rig, "choice-death")
    rig.type("choose walking-dead")
    shows(rig, "confirm-deck")
    rig.press(KNOB)
    rig.turn(-4)
    shows(rig, "home-walking-dead")
    rig.press(MIDDLE)
    shows(rig, "refusal")
    rig.press(KNOB, KNOB)
    shows(rig, "menu")
    pick(rig, "Everyone's tokens")
    shows(rig, "tokens")
    rig.press(BACK)
    pick(rig, "The story so far")
    shows(rig, "story")
    rig.press(BACK)
    pick(rig, "Sheets", "Bob")
    shows(rig, "sheet")


def test_the_camera_in_doubt(rig):
    rig.press(MIDDLE)
    sets(rig, proposal=Proposal(rig.view.seq, ("5", "1", "6"), frozenset({1}), "A die is cocked"))
    shows(rig, "doubt-dice")
    sets(rig, proposal=Proposal(rig.view.seq, ("5", "3", None), why="Throw 1 more"))
    shows(rig, "doubt-batch")
    rig.type("cancel; check Ann cthulhu")
    sets(rig, proposal=Proposal(rig.view.seq, ("yellow-sign",), frozenset({0}), "Glare"))
    shows(rig, "doubt-sign")
    rig.type("cancel; check Ann turn=1")
    why = "It was drawn before. Take it anyway?"
    sets(rig, proposal=Proposal(rig.view.seq, ("the-high-priestess",), frozenset({0}), why))
    shows(rig, "doubt-card")


def test_long_and_accented_names(bare):
    bare.type('game dread-fate; seat "Éowyn Þórsdóttir-Łukasiewicz"; seat "Nguyễn Иван"; seat Al')
    bare.turn(1)
    shows(bare, "name-home-cyrillic")
    bare.turn(-1)
    shows(bare, "name-home-long")
    bare.press(RIGHT)
    shows(bare, "name-asking")
    bare.type("dice 12")
    shows(bare, "name-verdict")
    bare.press(KNOB)
    pick(bare, "Everyone's tokens")
    shows(bare, "name-tokens")


def test_everyone_notices_and_fights(rig):
    rig.turn(-1)
    shows(rig, "home-everyone")
    rig.hold(MIDDLE)
    rig.type("dice 2 3 4; dice 1 3 4; dice 6 6 6")
    shows(rig, "verdict-everyone")
    rig.type("start-fight order=Bob")
    rig.turn(4)
    sets(rig, notice=Notice("Fate bowl +2: add to pool", ("Add",), print))
    shows(rig, "home-fight-notice")


def test_other_games(bare):
    bare.type("game fate; seat Ann skills=fight:4,athletics:3; seat Bob")
    bare.turn(2)
    shows(bare, "fate-home")
    bare.press(LEFT)
    shows(bare, "fate-quick-form")
    bare.press(LEFT)
    bare.type("dice 1 3 3 1")
    shows(bare, "fate-offer")
    bare.turn(1)
    shows(bare, "fate-offer-picked")


def test_the_gravest_thing_first(rig):
    rig.type("set Ann fate=1; check Ann cthulhu; dice 6; choose dead")
    shows(rig, "verdict-death")
    rig.type("set Bob sanity=1; check Bob sanity; dice 1 2 3; dice 1")
    shows(rig, "verdict-psychosis")
    rig.hold(BACK)
    shows(rig, "dropped")
    rig.press(KNOB)
    shows(rig, "menu-redo")
    rig.hold(BACK)
    rig.type("check Zoë turn=2; card the-tower")
    rig.press(BACK)
    shows(rig, "ask-reopened")


def test_a_crowded_table(bare):
    names = ("Alexandra Montgomery", "Alexandra Winter", "Bartholomew", "Cy", "Dee", "Wilhelmina")
    bare.type("game dread-fate;" + ";".join(f'seat "{name}" fate=5' for name in names))
    bare.type("check everyone death; dice 1 2 3; dice 1 1 3")
    sets(
        bare,
        chores=(
            Chore("Alexandra Winter: 2 fate to the bowl", brief="Alexandra Winter pays 2 fate"),
        ),
    )
    shows(bare, "ask-owed")
    bare.type("dice 2 3 4; dice 1 2 3; dice 5 5 5")
    bare.box.post(lambda: bare.box.referee.answer(bare.view.seq, "dice", [1, 1, 1]))
    bare.wait(0.5)
    shows(bare, "own-outcome")
    bare.wait(3)
    shows(bare, "verdict-six")


def test_a_fight(rig):
    rig.type('seat Ghoul npc dedication=1; seat "Cultist 1" npc; start-fight')
    rig.press(MIDDLE)
    shows(rig, "ask-aimed")
    rig.type("dice 2 3 4")
    shows(rig, "verdict-foe-falls")
    rig.press(KNOB)
    pick(rig, "Sheets", "Ghoul")
    shows(rig, "sheet-host-only")
    rig.type(
        "game scrolls-of-fate; seat Ann spirit=1,1,2,5; seat Orc npc initiative=9;"
        "learn Ann name=Block cost=E reaction guard=3; start-fight; attack Orc"
    )
    shows(rig, "ask-cut-in")
    rig.press(RIGHT)
    shows(rig, "cut-ins")
    rig.type("dice 5 3; dice 1 3")
    shows(rig, "scrolls-offer")
    rig.turn(1)
    shows(rig, "scrolls-offer-picked")


def test_named_things_in_fate(bare):
    bare.type(
        'game fate; seat Ann skills=fight:2 concept="Duellist for hire"; seat Ogre npc;'
        'learn Ann name=Riposte skill=fight action=attack; aspect "The barn is on fire"'
    )
    bare.press(MIDDLE)
    bare.turn(1)
    shows(bare, "fate-naming")
    bare.press(BACK)
    bare.type("attack Ann; dice 1 1 3 3; dice 5 5 3 3")
    bare.turn(1)
    shows(bare, "fate-invocations")
    bare.hold(KNOB)
    pick(bare, "In play")
    shows(bare, "fate-board")
    bare.press(BACK)
    pick(bare, "Sheets", "Ann")
    bare.turn(3)
    shows(bare, "fate-sheet")


def test_any_dice(bare):
    bare.type("game any-dice")
    shows(bare, "dice-home")
    bare.turn(5)
    shows(bare, "dice-modifier")
    bare.press(MIDDLE)
    shows(bare, "dice-asking")
    bare.type("dice 4 12")
    shows(bare, "dice-total")
    bare.type("throw 8d6+d100; dice 1 2 3 4 5 6 6 6 97")
    shows(bare, "dice-many")
    bare.press(BACK)
    bare.turn(1)
    shows(bare, "dice-editor-mixed")


@pytest.mark.parametrize(
    ("name", "prompt"),
    [
        (
            "guide-step",
            Prompt("Teach deck", "The Tower", "Lay it in the tray", ("Skip", "Pause"), (16, 78)),
        ),
        ("guide-text", Prompt("Doctor", "No bowls", "No board answered. " * 6, ("Next",))),
        (
            "guide-code",
            Prompt("Pair", "4F7-K2M", "Scan it, or type it", qr="http://10.0.0.9:8340/#4F7K2M"),
        ),
    ],
)
def test_guides(bare, name, prompt):
    bare.box.add_tool(Tool("job", "A job", lambda: ask(prompt)))
    bare.press(KNOB)
    pick(bare, "Set-up", "A job")
    shows(bare, name)


def test_shutting_down(bare, monkeypatch):
    off = threading.Event()
    monkeypatch.setattr("fatebox.upkeep.power.power_off", off.set)
    bare.box.add_tool(shutdown_tool(stop=None, is_service=True))
    bare.press(KNOB)
    pick(bare, "Set-up", "Shut down")
    shows(bare, "shut-down")
    bare.turn(1)
    bare.press(KNOB)
    assert off.wait(10)


def test_a_campaign_can_be_renamed(rig):
    rig.press(KNOB)
    pick(rig, "Campaigns")
    shows(rig, "campaigns")
    pick(rig, "Rename this one")
    spell(rig, "Old McRae 2")
    assert rig.view.campaign.name == "Old McRae 2"
