"""Close calls between kinds, from what the networks said."""

import numpy as np
import pytest

from fatebox_vision.dice import Doubt
from fatebox_vision.dice.guess import doubt_about_guess, guess_at
from fatebox_vision.dice.looks import CloseLook, Sighting, WideLook
from fatebox_vision.dice.thresholds import KNOWN
from fatebox_vision.dice.views import MARKS, SHAPES


def sighting(shapes, marks, familiarity=0.9):
    def spread(names, chances):
        return np.array([chances.get(name, 1e-5) for name in names], np.float32)

    die = Sighting(None, 0, 0, 60, 1, (0, 0))
    die.wide.append(WideLook(None, spread(SHAPES, shapes), np.eye(7)[0], 0, np.zeros(2), 0j))
    any_shape, familiarities = np.ones(len(SHAPES)), np.full(len(MARKS), familiarity)
    die.close.append(CloseLook(spread(MARKS, marks), any_shape, np.ones(64), familiarities))
    return die


def read(die, expected, usual=(), patterned=False):
    guess = guess_at(die, [expected], False, dict.fromkeys(usual, KNOWN), patterned)
    return guess.kind, guess.face, doubt_about_guess(guess)


@pytest.mark.parametrize("minus", [0.1, 0.5, 0.9])
def test_a_bare_stroke_on_a_cube_is_what_was_asked_for(minus):
    die = sighting({"d6": 1}, {"minus": minus, "1": 1 - minus})
    assert read(die, "d6") == ("d6", "1", None)
    assert read(die, "fudge") == ("fudge", "-", None)


def test_a_plain_minus_is_no_d6_s_one():
    assert read(sighting({"d6": 1}, {"minus": 1}), "d6")[:2] == ("fudge", "-")


def test_marbling_is_a_blank_only_on_a_known_fudge_die():
    die = sighting({"d6": 1}, {"symbol": 0.7, "blank": 0.3}, familiarity=0)
    assert read(die, "fudge") == ("fudge", "0", Doubt.UNCLEAR)
    assert read(die, "fudge", {"fudge"}) == ("fudge", "0", None)


def test_a_strong_pattern_is_a_blank_once_the_host_has_said_so():
    die = sighting({"d6": 1}, {"symbol": 0.999}, familiarity=0)
    assert read(die, "fudge", {"fudge"})[2]
    assert read(die, "fudge", {"fudge"}, patterned=True) == ("fudge", "0", None)
    maybe_a_plus = sighting({"d6": 1}, {"symbol": 0.7, "plus": 0.3}, familiarity=0)
    assert read(maybe_a_plus, "fudge", {"fudge"}, patterned=True)[2] == Doubt.UNCLEAR


def test_a_ten_is_a_d10_s_where_the_table_has_no_percentile_die():
    die = sighting({"d10": 0.6, "percentile": 0.4}, {"10": 1})
    assert read(die, "d10")[2] == Doubt.UNCLEAR
    assert read(die, "d10", {"d10"}) == ("d10", "10", None)
