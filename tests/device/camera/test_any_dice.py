"""Mixed dice, the d100, and handfuls thrown unasked."""

from dataclasses import replace
from itertools import count

import pytest

from fatebox.camera.asked import Asked
from fatebox.camera.thrown import ThrownDice
from fatebox.render import Die as Drawn
from fatebox.render import Style
from fatebox.sim.tray_moves import Fall
from fatebox_rules.dice_kinds import dice_in
from fatebox_rules.questions import Question
from fatebox_vision.dice import Die, Doubt
from fatebox_vision.tray import Came, Followed, Landing


def proposed(asked_for, *throws):
    """Each throw is dice such as `d20:7`; `?` is cocked. Earlier dice stay where they lie."""
    kinds = dice_in(asked_for, 1) if "+" in asked_for else asked_for.split()
    question = Question("dice", None, "Throw").asking_for(kinds)
    thrown, lying = ThrownDice(lambda: 0, print), []
    for words in throws:
        lying = [Followed(each.id, each.die, Came.LAY) for each in lying]
        for word in words.split():
            kind, face = word.strip("?").split(":")
            die = Die(kind, face, 1, (0, 0, 9, 9), Doubt.COCKED if "?" in word else None)
            lying.append(Followed(len(lying), die, Came.THROWN))
        thrown.add(Landing(tuple(lying), since=1), None, unseen=False)
    proposal = thrown.guess(Asked(1, question, 0, 0, None)).proposal
    return " ".join(face or "_" for face in proposal.values), proposal.why


@pytest.mark.parametrize(
    ("asked_for", "throws", "faces", "why"),
    [
        ("d20+2d4", ["d4:3 d20:17 d4:1"], "17 3 1", ""),
        ("d20+2d4", ["d20:17"], "17 _ _", "throw 2 d4"),
        ("d20+2d4", ["d20:17", "d4:2", "d4:4 d6:6"], "17 2 4", ""),
        ("d20+2d4", ["d20:17 d20:3 d4:1 d4:1"], "17 1 1", "2 d20, not 1"),
        ("d20+2d4", ["d20:17 d4:2? d4:1"], "17 2 1", "cocked"),
        ("d20+d3", ["d20:17"], "17 _", "enter the d3"),
        ("d100", ["d10:5 percentile:40"], "45", ""),
        ("d100", ["percentile:00 d10:10"], "100", ""),
        ("d100", ["percentile:40 d10:10"], "40", ""),
        ("d100", ["d10:5"], "_", "throw the other die"),
        ("d100", ["d10:5", "percentile:40"], "45", ""),
        ("d100", ["d10:4", "d10:5"], "45", ""),
        ("d100", ["d10:10", "d10:10"], "100", ""),
        ("d100", ["d10:4?", "d10:5"], "45", "cocked"),
        ("d100", ["d10:4 d10:5"], "45", "which die is tens?"),
        ("d100", ["d10:4 d10:4"], "44", ""),
        ("d100+d10", ["percentile:70", "d10:3 d10:9"], "73 9", ""),
        ("d10 d10", ["percentile:70 d10:3"], "7 3", ""),
        ("d10 d10", ["percentile:00 percentile:10"], "10 1", ""),
    ],
)
def test_each_die_goes_to_its_place_in_the_question(asked_for, throws, faces, why):
    assert proposed(asked_for, *throws) == (faces, why)


def total(table):
    return table.box.state.view.result.facts["total"]


def test_a_handful_needs_no_press_and_is_added_up_once(sit):
    table = sit("game any-dice")
    table.tray.throw(["d6", "d20", "d6"], ["2", "17", "5"])
    table.settle()
    first = table.box.state.view.last.id
    assert (total(table), table.question) == (24, None)
    for disturbance in (table.tray.wave, table.tray.nudge):
        disturbance()
        table.settle()
    assert (table.box.state.view.last.id, table.question) == (first, None)
    table.throw("3", keep=True)
    assert total(table) == 3


def test_a_doubted_handful_gives_way_to_the_next(sit):
    table = sit("game any-dice")
    table.throw("2 3 4", cocked=True)
    assert (table.question.die, table.proposal.why) == ("d6", "Cocked")
    table.throw("7", "d12")
    assert (total(table), table.question) == (7, None)


def test_dice_thrown_unasked_in_another_game_make_no_move(table):
    last = table.box.state.view.last.id
    table.throw("2 3 4")
    assert (table.box.state.view.last.id, table.question) == (last, None)


def test_a_d100_of_two_colours_is_asked_about_once(sit):
    table, dark, pale = sit("game any-dice"), Style((150, 40, 20), (240, 240, 240)), Style()

    def throw(*dice):
        table.type("throw d100")
        table.tray.sweep()
        table.settle()
        fell = [Drawn("d10", f, 70 * n - 30, 10, 30, style=s) for n, (f, s) in enumerate(dice)]
        table.tray.let_fall(Fall(fell))
        table.settle()

    throw(("4", dark), ("7", pale))
    assert (table.proposal.values, table.proposal.why) == (("47",), "Which die is tens?")
    table.type("dice 74")
    throw(("2", pale), ("5", dark))
    assert (total(table), table.question) == (25, None)
    throw(("3", pale), ("8", pale))
    assert table.proposal.why == "Which die is tens?"


def cast(roles):
    """A way to throw batches of d10s such as `7r`, where the letter is a colour."""
    question = replace(Question("dice", None, "Pool").asking_for(["d10"] * len(roles)), roles=roles)
    thrown, asked = ThrownDice(lambda: 0, lambda settled: None), Asked(1, question, 0, 0, None)
    colours, ids = {"r": (40, 60, 40), "w": (90, 0, 0), "b": (30, 20, -60)}, count()

    def throw(*batches, said=""):
        lying = []
        for words in batches:
            lying = [replace(each, came=Came.LAY) for each in lying]
            for word in words.split():
                die = Die("d10", word[:-1], 1, (0, 0, 9, 9), None)
                lying.append(Followed(next(ids), die, Came.THROWN, colour=colours[word[-1]]))
            thrown.add(Landing(tuple(lying), since=1), None, unseen=False)
        proposal = thrown.guess(asked).proposal
        thrown.spend(asked, question.read("dice", said.split() or proposal.values))
        return " ".join(proposal.values), proposal.why

    return throw


def test_dice_that_differ_come_in_batches_or_are_known_by_colour():
    throw = cast(("", "", "Hunger"))
    assert throw("2w 3w", "9w") == ("2 3 9", "")
    assert throw("9w", "2w 3w")[1] == "is the last Hunger?"
    assert throw("2w 9r 3w") == ("2 3 9", "is the last Hunger?")
    assert throw("1r 7b 4w") == ("7 4 1", "")
    assert throw("1r 7r 4w")[1] == "is the last Hunger?"
    throw = cast(("Hope", "Fear"))
    assert throw("3r 8w", said="8 3") == ("3 8", "is the first Hope?")
    assert throw("5r 6w") == ("6 5", "")
    assert throw("5b 6w")[1] == "is the first Hope?"


def test_hunger_dice_can_follow_a_pool_that_was_thrown_unasked(sit):
    table = sit("game any-dice; option system=vampire5; seat Ann; learn Ann Hunger now=1")
    table.box.buttons.pick("Ann")
    table.throw("8 3", "d10")
    assert table.proposal.why == "Is the last Hunger?"
    table.throw("1", "d10", keep=True)
    facts = table.box.state.view.result.facts
    assert (table.question, facts["faces"][2], facts["also"]) == (
        None,
        "1",
        ["Bestial if it fails"],
    )
