from fractions import Fraction
from itertools import product

import pytest
from icepool import d6, d8, d10, d20

from fatebox_rules import Answer, Call, replay


@pytest.mark.parametrize(
    ("words", "check", "change"),
    [
        ("Ann", 2 @ d10, 0),
        ("Ann luck=2", 2 @ d10, 2 @ d6),
        ("Imm luck=3 curse=Dem:2", 2 @ d10, 3 @ d8 - 2 @ d6),
        ("Ann luck=1 bless=Dem:5 curse=Imm:4 doom=2 danger", 2 @ d10, 6 @ d6 - 4 @ d8 - 2 @ d6),
        ("Ann skill luck=2 curse=Imm:1 doom=1 danger", d20, 6 - 4 - d6),
        ("Bob skill doomed", d20, -d6),
    ],
)
def test_with_icepool(table, words, check, change):
    table("option skill_dice=d20; doom Ann dice=2; doom Bob dice=3")
    for tn in range(-2, 30, 3):
        assert table.odds(f"check {words} tn={tn}").success == (check - change <= tn).mean()


def test_every_throw_played_out(table):
    view = table("option attribute_dice=d10").referee.view
    args = {"who": "Ann", "tn": 6, "luck": 1, "curse": {"Imm": 1}}
    outcomes = []
    for faces in product(range(1, 7), range(1, 9), range(1, 11)):
        throws = zip(("Ann", "Imm", "Ann"), faces, strict=True)
        steps = [Answer("dice", who, [str(face)]) for who, face in throws]
        outcomes.append(replay(view.game, view.table, Call("check", args), steps).result.outcome)
    played = Fraction(outcomes.count("success"), len(outcomes))
    assert table.referee.odds("check", args).success == played


def test_the_odds_shown_follow_the_dice_already_rolled(table):
    assert table("check Ann tn=7 luck=1; dice 3")["asking.odds"] == "9/20"
