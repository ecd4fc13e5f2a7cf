"""The virtual table is set for whichever campaign opens, on the whole box in simulated time."""

from fatebox.app.rig import Rig
from fatebox.settings.file import Settings

SETTINGS = Settings().simulated().changed(page={"port": 0}, camera={"part": "absent"})
SETTLING_S = 8


def unsettled(rig):
    rig.wait(SETTLING_S)
    return [chore.text for chore in rig.box.state.chores if not chore.done], rig.box.state.notice


def start(rig, game):
    rig.box.referee.start(game)
    rig.box.referee.move("seat", {"who": "Ann"})
    assert unsettled(rig) == ([], None)


def test_tokens_that_were_paid_are_not_asked_for_again_after_a_restart(tmp_path):
    with Rig(tmp_path, SETTINGS) as rig:
        start(rig, "dread-fate")
        rig.box.referee.move("lose", {"who": "Ann", "fate": 2})
        assert unsettled(rig)[0] == ["Ann: 2 fate to the bowl"]
        rig.hardware.pay(rig.view)
    with Rig(tmp_path, SETTINGS) as rig:
        assert unsettled(rig) == ([], None)
        assert rig.hardware.bowls.held == [3, 1]
        start(rig, "dread-fate")
        assert rig.hardware.bowls.held == [1, 1]


def test_fates_bowl_holds_enough_and_a_new_game_sweeps_the_tray(tmp_path):
    with Rig(tmp_path, SETTINGS) as rig:
        tray = rig.hardware.tray
        bare = tray.picture()
        tray.turn("the-tower")
        rig.wait(SETTLING_S)
        assert (tray.picture() != bare).any()
        start(rig, "fate")
        assert (tray.picture() == bare).all()

        rig.box.referee.move("seat", {"who": "Bob"})
        (owed,) = unsettled(rig)[0]
        assert owed == "Bob: 3 fate from the bowl"
        rig.hardware.bowls.move(0, -3)
        assert unsettled(rig) == ([], None)
