"""The check buttons, which the panel and the page share."""

import pytest

from fatebox.referee.buttons import CheckButtons
from fatebox_rules import Refused
from tests.host import Host

LEFT, MIDDLE, RIGHT = range(3)


@pytest.fixture
def table(tmp_path):
    with Host(tmp_path) as host:
        yield host("game dread-fate; seat Ann; seat Bob; seat Cy")


@pytest.fixture
def buttons(table):
    return CheckButtons(table.referee)


def test_presses_add_up_and_a_pick_takes_the_unanswered_check_along(table, buttons):
    for place in (LEFT, LEFT, MIDDLE):
        buttons.press(place)
    buttons.pick("Cy")
    assert table.referee.view.open.title == "Cy: Turn 2 and Death"


@pytest.mark.parametrize("leaving", ["away Bob", "unseat Bob", "set Bob status=dead"])
def test_the_pick_moves_on_when_that_player_leaves(table, buttons, leaving):
    buttons.pick("Bob")
    table(leaving)
    buttons.press(MIDDLE)
    assert table["asking.who"] == buttons.picked == "Ann"


def test_a_press_does_not_replace_a_check_that_is_under_way(table, buttons):
    table("check Ann turn=2; card 2 of cups")
    with pytest.raises(Refused, match="waiting for a card"):
        buttons.press(MIDDLE)


def test_what_the_knob_added_goes_with_its_throw_whatever_comes_next(table, buttons):
    table("game any-dice")
    buttons.press(LEFT)
    buttons.add_to_throw(2)
    assert buttons.plus == 2
    table("dice 5; note Later")
    assert buttons.plus == 0
