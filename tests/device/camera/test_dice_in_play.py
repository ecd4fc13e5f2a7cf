"""Rendered throws, through the real readers, to the referee."""

import numpy as np

from fatebox.camera.watch import DARK, NOTHING_THERE
from fatebox.errors import FateboxError
from fatebox.render import Die
from fatebox.settings.sections import CameraSettings
from fatebox.sim.tray import SimulatedTray
from fatebox.sim.tray_moves import Fall


def test_a_sure_throw_answers_with_no_press_and_only_once(table):
    table.type("check everyone death")
    table.throw("1 3 5")
    assert table.answers == ["1 3 5"]
    assert table.box.state.view.open.steps[0].source == "camera"

    for disturbance in (
        table.tray.wave,
        lambda: table.tray.wave(shadow_only=True),
        lambda: table.tray.light(0.55),
        table.tray.nudge,
        lambda: table.tray.hand(True),
        lambda: table.tray.hand(False),
        lambda: table.tray.knock(35),
    ):
        disturbance()
        table.settle()
        assert (table.answers, table.proposal) == (["1 3 5"], None)

    table.throw("1 3 5")
    assert table.answers == ["1 3 5", "1 3 5"]


def test_dice_lying_there_at_switch_on_are_no_throw(sit):
    table = sit()
    table.throw("2 3 4")
    table.type("check Ann death")
    lying = table.tray._last
    table = sit("", scene=lying)
    table.tray.wave()
    table.settle()
    assert (table.answers, table.proposal) == ([], None)


def test_a_throw_just_before_the_press_is_offered_and_an_old_one_is_not(table):
    table.throw("2 4 6")
    table.type("check Ann death")
    assert sorted(table.proposal.values) == ["2", "4", "6"]
    assert (table.proposal.why, table.answers) == ("Thrown before it was asked", [])
    table.type("cancel")
    table.clock.now += 11
    table.type("check Ann death")
    assert table.proposal is None


def test_batches_add_up_and_survive_a_change_of_player(table):
    table.type("check Ann death")
    table.throw("3 5")
    assert (table.proposal.values[2], table.proposal.why) == (None, "Throw 1 more")
    table.do(lambda: table.box.referee.amend({"who": "Bob", "death": True, "cthulhu": True}))
    assert table.proposal.question == table.box.state.view.seq
    table.throw("2")
    assert table.answers == ["2 3 5"]
    assert table.box.state.view.open.steps[0].who == "Bob"


def test_dice_kept_aside_and_other_kinds_are_no_part_of_a_throw(table):
    table.type("check everyone death")
    table.throw("2 2 2")
    table.tray.throw(["d6", "d6", "d6", "d20"], ["3", "4", "5", "7"], keep=True)
    table.settle()
    assert table.answers == ["2 2 2", "3 4 5"]


def test_a_die_thrown_ahead_of_its_question_waits_for_a_press(table):
    table.type("check Ann death cthulhu")
    table.tray.throw(["d6", "d6", "d6", "d12"], ["3", "4", "5", "7"])
    table.settle()
    assert (table.answers, table.proposal.values) == (["3 4 5"], ("7",))


def test_a_cocked_die_and_one_too_many_are_asked_about(table):
    table.type("check Ann death")
    table.throw("2 3 4", cocked=True)
    assert (len(table.proposal.doubts), table.answers) == (1, [])
    table.throw("2 3 4 5")
    assert (table.proposal.why, table.answers) == ("4 dice, not 3", [])
    table.throw("5 5 6")
    assert (table.answers, table.proposal) == (["5 5 6"], None)


def test_a_reading_taken_back_is_not_answered_again(table):
    table.type("check everyone death")
    table.throw("2 3 4")
    table.type("undo")
    table.tray.wave()
    table.settle()
    assert (table.answers, table.proposal.why) == ([], "Taken back")
    table.accept()
    assert (table.answers, table.proposal) == (["2 3 4"], None)
    table.type("undo")
    table.throw("4 5 6")
    assert (table.answers, table.proposal) == (["4 5 6"], None)


def test_throws_taken_back_one_after_another_come_back_in_order(table):
    table.type("check Ann death cthulhu")
    table.throw("2 3 4")
    table.throw("7", "d12")
    table.type("undo; undo; dice 2 3 5")
    assert (table.proposal.values, table.proposal.why) == (("7",), "Taken back")


def test_a_die_swept_aside_and_one_of_the_wrong_kind_are_asked_about(table):
    table.type("check everyone cthulhu")
    table.throw("7", "d12")
    table.tray.nudge(70)
    table.settle()
    assert (table.answers, table.proposal.why) == (["7"], "Nudged or thrown?")
    table.type("cancel")
    table.clock.now += 11
    table.type("check Ann cthulhu")
    table.throw("3")
    assert (table.proposal.values, table.proposal.why) == ((None,), "No d12 is seen")


def test_a_throw_entered_by_hand_before_the_camera_has_it_is_not_counted_twice(table):
    table.type("check everyone death")
    table.tray.throw(["d6"] * 3, ["2", "3", "4"])
    table.run(5, until=lambda: not table.tray.busy)
    table.run(0.07)
    table.type("dice 2 3 4")
    table.settle()
    assert (table.answers, table.proposal) == (["2 3 4"], None)


def test_dice_thrown_during_an_offer_neither_decline_it_nor_get_lost(sit):
    table = sit("game fate; seat Ann skills=fight:1; overcome Ann skill=fight against=3")
    kind = table.question.die
    first, second = ("+ + 0 -", "+ + + 0") if kind == "fudge" else ("5 5 3 2", "3 5 5 5")
    table.throw(first, kind)
    assert table.question.optional
    table.throw(second, kind)
    assert table.question.optional
    table.type("choose reroll")
    assert sorted(table.proposal.values) == second.split()


def test_a_reading_that_cannot_be_stored_is_told_and_kept(table, monkeypatch):
    def full(*arguments):
        raise FateboxError("The disk is full.")

    table.type("check Ann death")
    with monkeypatch.context() as patch:
        patch.setattr(table.box.referee._journal, "add_entry", full)
        table.throw("2 3 4")
    assert (table.said, table.answers) == ("The disk is full.", [])
    assert table.proposal.why == "Not stored; try again"
    table.accept()
    assert table.answers == ["2 3 4"]


def test_a_pulled_cable_is_named_and_what_fell_meanwhile_is_offered(table):
    table.type("check Ann death")
    table.tray.plug(False)
    table.throw("2 3 4")
    assert "unplugged" in table.faults["camera"]
    table.tray.plug(True)
    assert table.run(2, until=lambda: table.proposal)
    assert (table.faults, table.proposal.why) == ({}, "The throw was not seen")


def test_dice_entered_by_hand_while_the_camera_hung_are_not_counted_again(table):
    table.type("check everyone death")
    table.tray.hung = True
    table.throw("2 3 4")
    assert table.run(2, until=lambda: table.faults)
    assert "stopped sending" in table.faults["camera"]
    table.type("dice 2 3 4")
    table.tray.hung = False
    assert table.run(2, until=lambda: not table.faults)
    table.settle()
    assert (table.answers, table.proposal) == (["2 3 4"], None)


def test_the_lamp_going_out_is_named_and_its_return_is_no_throw(table):
    table.type("check everyone death")
    table.throw("2 3 4")
    table.tray.light(0.01)
    table.settle()
    assert table.faults == {"lamp": DARK}
    table.tray.light(1)
    table.settle()
    assert (table.faults, table.answers, table.proposal) == ({}, ["2 3 4"], None)


def test_dice_in_the_near_wall_s_shadow_are_read(table):
    table.type("check Ann death")
    dice = [Die("d6", face, x, -92) for face, x in (("2", -142), ("4", 0), ("5", 90))]
    table.tray.let_fall(Fall(dice))
    table.settle()
    assert table.answers == ["2 4 5"]


def test_a_blank_die_on_the_edge_of_that_shadow_is_new(sit):
    table = sit("game any-dice; throw 2dF")
    table.tray.let_fall(Fall([Die("fudge", "0", 10, -84, 45), Die("fudge", "+", 60, 20)]))
    table.settle()
    assert table.answers == ["+ 0"]


def test_a_photograph_with_no_die_gets_an_answer_too(table):
    table.type("check Ann death")
    table.tray.show(np.full((300, 400, 3), 120, np.uint8))
    table.settle()
    assert (table.said, table.answers) == (NOTHING_THERE, [])


def test_what_the_host_corrects_later_is_learnt_and_is_not_offered_again(table):
    table.type("check Ann death")
    table.throw("2 3 4")
    view, memory = table.box.state.view, table.camera_part.watch.surveyor.table.memory
    assert [die.confirmed for die in memory._dice] == [False] * 3
    table.do(lambda: table.box.referee.correct(view.ref, 0, ["2", "3", "5"], "page"))
    table.run(0.1)
    assert sorted(die.face for die in memory._dice if die.confirmed) == ["2", "3"]
    table.type("check Bob death")
    assert table.proposal is None


def test_only_the_wait_for_a_frame_can_be_called_hung(table, monkeypatch):
    part, slow_during = table.camera_part, {}
    for owner, job in ((table.tray, "capture"), (part.watch, "see")):
        real = getattr(owner, job)

        def noted(*arguments, job=job, real=real):
            slow_during[job] = slow
            return real(*arguments)

        monkeypatch.setattr(owner, job, noted)
    for _ in range(3):
        slow = part.slow
        part.step()
    assert slow_during == {"capture": False, "see": True}


def test_a_mirrored_webcam_is_turned_back_by_its_setting(sit):
    class Mirror(SimulatedTray):
        def capture(self):
            return super().capture().mirrored()

    table = sit(camera=(tray := Mirror(lambda: 0)), settings=CameraSettings(mirrored=True))
    tray._clock = table.clock
    table.type("check Ann cthulhu")
    table.throw("7", "d12")
    assert table.answers == ["7"]


def test_a_die_far_smaller_than_the_table_s_others_is_asked_about(sit):
    table = sit("game any-dice")
    table.throw("1 2 3 4 5 6")
    table.tray.sweep()
    table.tray.let_fall(Fall([Die("d6", "4", 0, 0, size=11)]))
    table.settle()
    assert (table.proposal.values, table.proposal.why) == (("4",), "Face unclear")


def test_a_doubted_reading_goes_with_its_dice_and_a_sure_batch_stands(table):
    table.type("check Ann death")
    table.throw("2 3 4", cocked=True)
    assert table.proposal.doubts
    table.tray.sweep()
    table.settle()
    assert table.proposal is None
    table.throw("5 6")
    table.tray.sweep()
    table.settle()
    table.throw("2")
    assert table.answers == ["2 5 6"]


def test_the_defenders_whole_throw_declines_the_swap(sit):
    table = sit("game scrolls-of-fate; seat Ann; dice 6 6 5 5; seat Bob; dice 1 1 1 1")
    table.type("attack Ann target=Bob")
    table.throw("2 3")
    assert (table.question.who, table.question.optional) == ("Ann", True)
    table.throw("6", keep=True)  # a spirit die, set down
    assert (table.answers, table.question.who) == (["2 3"], "Ann")
    table.throw("4 5")
    assert table.answers == ["2 3", "4 5"]
