"""From the scales to the OLED's pixels, and from the knob back to the ledger."""

from contextlib import closing

import numpy as np

from fatebox.app.fingers import pick
from fatebox.bowls.counter import Memory
from fatebox.bowls.stored import save_memories
from fatebox.panel.draw import draw
from fatebox.panel.keys import KNOB
from tests.device.panel.conftest import KNOB_ONLY, PanelRig
from tests.firmware.rig import Rig as Simavr

WITH_BOWLS = KNOB_ONLY.changed(bowls={"part": "sim"})


def footer(rig):
    """The bottom line, once the pixels at the far end of the bus are seen to show it."""
    assert np.array_equal(rig.hardware.oled.picture(), draw(rig.screen))
    return rig.screen.footer and rig.screen.footer.texts[0]


def test_the_real_firmware_puts_the_tick_on_the_oled(tmp_path):
    save_memories(tmp_path, [Memory(8600, 10, 5000 - 8600, 5000, 1)] * 2)
    with closing(Simavr()) as board:
        settings = KNOB_ONLY.changed(bowls={"part": "real", "port": board.path})
        with PanelRig(tmp_path, settings) as rig:
            rig.box.every_tick(lambda: board.step(rig.clock.now))
            rig.type("game dread-fate; seat Ann").type("lose Ann fate=2")
            assert footer(rig) == "☐ Ann: 2 fate to the bowl"
            board.load(0, 5000 + 90_000)  # a hand
            rig.wait(0.5)
            board.load(0, 5000 + 17_900)
            rig.wait(1)
            assert footer(rig) == "✓ Ann: 2 fate to the bowl"


def test_the_hosts_tokens_are_added_to_the_pool_from_the_notice(tmp_path):
    with PanelRig(tmp_path, WITH_BOWLS) as rig:
        rig.type("game dread-fate; seat Ann").wait(2)
        rig.wait(rig.hardware.bowls.move(0, 2) + 1.1)
        assert footer(rig) == "Fate pool +2? ›"
        rig.press(KNOB)
        pick(rig, "Make the pool 3")
        assert rig.view.table.pools["fate"] == 3
        rig.wait(rig.hardware.bowls.move(0, -1) + 1.1)
        rig.press(KNOB)
        pick(rig, "Make the pool 2")
        assert (rig.view.table.pools["fate"], rig.box.state.notice) == (2, None)


def test_in_fate_a_token_dropped_after_the_roll_offers_the_plus_two(tmp_path):
    with PanelRig(tmp_path, WITH_BOWLS) as rig:
        rig.type("game fate; seat Ann skills=athletics:3").wait(2)
        rig.wait(rig.hardware.bowls.move(0, 1) + 2)  # before the roll it means nothing
        rig.type("overcome Ann skill=athletics against=3; dice 1 3 3 3")
        assert rig.box.state.notice is None
        rig.wait(rig.hardware.bowls.move(0, 1) + 1.1)
        assert "+2" in str(rig.screen.lines) and footer(rig) == "Press: yes"
        assert rig["Ann"].points == 3
        rig.press(KNOB)
        assert (rig["Ann"].points, rig.view.open.result.facts["total"]) == (2, 4)
        assert rig.box.state.notice is None
        assert [(c.text, c.done) for c in rig.box.state.chores] == [
            ("Ann: 1 fate to the bowl", True)
        ]


def test_a_dropped_token_is_asked_about_alike_whatever_a_foe_could_pay(tmp_path):
    def asked(points):
        with PanelRig(tmp_path / str(points), WITH_BOWLS) as rig:
            rig.type("game fate; option host-pool=no; seat Ann; seat Bob").wait(2)
            rig.type(f"seat Boss npc points={points} aspects=Vain")
            rig.type("attack Boss target=Ann; dice 3 3 3 5; dice 3 3 3 3")
            rig.wait(rig.hardware.bowls.move(0, 1) + 1.5)
            seen = [rig.box.state.notice, rig.screen]
            rig.press(KNOB)
            return *seen, rig["Ann"].points, rig["Boss"].points - points

    assert asked(2) == (plain := asked(0))
    assert "Ann" in plain[0].text and plain[2:] == (2, 0)
