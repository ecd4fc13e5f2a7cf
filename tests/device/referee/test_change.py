"""What the referee publishes with each view."""

import pytest

from fatebox.box.loop import Box


@pytest.fixture
def table(host):
    return host("game dread-fate; seat Ann; seat Bob")


def texts(events):
    return [event.text for event in events]


def test_only_what_is_new_is_in_a_change(table):
    change = table("check Ann death sanity").referee.view.change
    assert (change.kind, change.began, change.events) == ("move", True, ())
    first = table("dice 1 2 3").referee.view.change
    second = table("dice 4 5 6").referee.view.change
    assert (first.finished, second.finished, second.began) == (False, True, False)
    assert texts(first.events + second.events) == table.told
    assert [answer.value for answer in second.answers] == [["4", "5", "6"]]


def test_an_undo_withdraws_what_its_answer_brought(table):
    brought = table("check Ann death; dice 1 2 3").referee.view.change
    undone = table("undo").referee.view.change
    assert (undone.onward, undone.events, undone.way_back) == (False, (), "redo")
    assert (undone.withdrawn, undone.withdrawn_answers) == (brought.events, brought.answers)


def test_a_note_in_the_middle_of_a_move_is_an_aside(table):
    change = table("check Ann death; note Thunder").referee.view.change
    assert (change.kind, change.began, texts(change.events)) == ("aside", False, ["Thunder"])


def test_a_listener_hears_each_change_of_one_job_in_order(table):
    box, heard = Box(table.referee), []
    box.on_change(lambda view: heard.append(view.change.kind))
    box.post(lambda: table("check Ann death; dice 2 3 4; cancel; game fate"))
    box.step()
    assert heard == ["opened", "move", "answer", "drop", "start"]
