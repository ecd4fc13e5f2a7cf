"""Each landing is written as dice: a letter for the die, its face, and how it came.

`+` was thrown, `~` nudged, `^` tipped, nothing lay there; `?` is cocked. A lone `!` is
something that landed and was not read.
"""

import pytest

from fatebox_vision.dice import Die, Doubt
from fatebox_vision.tray import Came, Followed, Landing, gather

CAME = {"+": Came.THROWN, "~": Came.NUDGED, "^": Came.TIPPED, "": Came.LAY}


def landing(text):
    dice = []
    for place, word in enumerate(text.replace("!", "").split()):
        die = Die(
            "d6", word[1], 0.9, (50 * place, 0, 40, 40), Doubt.COCKED if "?" in word else None
        )
        dice.append(Followed(ord(word[0]), die, CAME[word[2:].strip("?")]))
    return Landing(tuple(dice), 0, "!" in text)


@pytest.mark.parametrize(
    ("landings", "faces", "why"),
    [
        ("a1 b2 c3~", "", "throw 3 more"),
        ("a6 b1+ c2+ d3+", "123", ""),
        ("a6~ b1+ c2+ d3+", "123", ""),
        ("a1+ b2+", "12", "throw 1 more"),
        ("a1+ b2+ / a1 c3+", "123", ""),
        ("a1+ / / b2+ / c3+", "123", ""),
        ("a1+ b2+ / a5^ b2 c3+", "123", ""),
        ("a1+ b2+ / c4+ d5+ e6+", "456", ""),
        ("a1+ b2+ / c4+ d5+", "145", "4 dice, not 3"),
        ("a1+ b2+ !", "12", "a die is not read"),
        ("a1+ b2+ ! / a1 b2 c3+", "123", "a die was not read"),
        ("a1+ b2+ ! / c4+ d5+ e6+ !", "456", ""),
        ("a1+ b2+ c3+?", "123", "cocked"),
        ("a1+ b2+ c3+? /", "123", "cocked"),
        ("a1+ b2+ c3+? / a1 b2 d6+", "126", ""),
        ("a1+ b2+ c3+? / a1 b2 c5^", "125", ""),
        ("a1+ b2+? / a1 c3+", "13", "throw 1 more"),
        ("a1+ b2+ c3~", "123", "nudged or thrown?"),
        ("a1+ b2+ c3^", "123", "nudged or thrown?"),
        ("z6^ a1+ b2+ c3+", "123", "4 dice, not 3"),
    ],
)
def test_which_dice_make_a_throw_of_three(landings, faces, why):
    throw = gather([landing(text) for text in landings.split("/")], "d6", 3)
    assert ("".join(each.die.face for each in throw.dice), throw.why) == (faces, why)
