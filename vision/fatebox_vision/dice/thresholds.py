"""Every threshold that depends on the weights. After training, check each against its benchmark.

Benchmarks are in tests/benchmarks: throws is dice_throws, faults is dice_faults, and tables
is dice_tables. Photographs are those scored in docs/dice.md.
"""

import math
from typing import NamedTuple

# The finder's scores. Set by: photographs with no count, against speed.
SPOT_INSISTENT = 0.85  # worth a second opinion, though the body reader denies it
SPOT_IN_FLIGHT = 0.1, 0.4  # is a die in the air if alone, and if touching. Set by: tray_handfuls
SPOT_STRONG = 0.5  # enough to choose the size at which the picture is searched
SPOT_LIKELY = 0.15  # always looked at
SPOT_TRACE = 0.03  # a blank or dark die may leave no more
HUNCHES = 3  # how many such traces are looked at
SPOT_UNCONFIRMED = 0.3  # what is left of a score that the pass at the dice's size does not repeat

# The chance that a thing is a die. Set by: throws (cards and tokens), and photographs.
BODY_SAYS, FINDER_SAYS = 1.3, 0.9  # the weights of their odds
FINDER_BIAS = 2.5  # by which training inflates its odds
CERTAIN = 0.99  # needs no second look
WELL_FRAMED = 0.01  # by the body reader, that it is none: any more, and it may be a part of one
PRESENT = 0.9  # is counted on
PRESENT_IF_ODD = 0.95  # needs no question, though its mark is not a telling one
PRESENT_IF_BLANK = 0.97  # with no mark, nor dice like it, to show that it is a die
DOUBTFUL = 0.7  # below this, its other doubts are not worth telling
LIKE_THE_FLOOR = 0.6  # the most, for a blank of its colour
COUNTED = 0.5
MAYBE_MISSED = 0.3  # with no count, makes the reading unsure
POSSIBLE = 0.05  # may make up a short count
WORTH_A_LOOK = 0.02
KNOWN = 15.0  # how much likelier it is if it bears a telling mark, or is like the table's dice
MARKLESS = 0.1  # and if it bears no mark in particular
ODD_SIZE = 0.01  # and if it is of another size than the dice

# The chances of a face and a kind. Set by: throws, for sure against sure and wrong.
PLAIN = 0.97  # another look would change nothing
PLAIN_FILTERED = 0.985  # settles a mark that was unclear in its own colours
PLAIN_PIPS = 0.99  # by the body reader alone, which saves the close look
BODY_COUNTS = 0.7  # the weight of its word on how many pips, after a close look
SURE = 0.85
# Every look tends to make the same mistake of a d4, an italic 1, and a 6 or 9 with no dot.
SURE_OF = {"d4": 0.9, "7": 0.95, "6": 0.95, "9": 0.95}
LIKELY_MARK = 0.7  # enough to show that a thing is a die
LEGIBLE = 0.4  # with no likelier mark, a faint thing is taken to bear none
FACE_SAYS = 0.7  # the weight of its word on the shape, against the body reader's
TENS_BIAS, TENS_SAYS = 0.4, 0.6  # it takes a d10 for a percentile die too readily, and too surely
OF_KIND, OF_UNASKED_KIND = 0.8, 0.9
MAYBE_OF_KIND = 0.001  # by its shape, and so worth a close look
EXPECTED = 12  # how much likelier a die is to be of a kind that was asked for
ALWAYS = 60.0  # and to be of the one kind that many dice of its look have all been
TOLD = 20  # and to be of the kind that the host gave for that mark, than another of its shape
TWIN, FELLOW = 60, 12  # and a cube to be of another cube's kind, if of its look and if not
STROKE_SAYS = 0.5  # the weight of the face reader's odds between a 1 and a minus
STRANGE = 0.7  # a symbol, beyond guessing at a number
MAYBE_MIRRORED = 0.3  # a 2 may then be a 5
MIRRORED = 0.8  # worth reading backwards
MISNAMED = 0.9  # an example so plainly another face is not taught
CREDIBLE = 0.005  # a correction to a less likely face is taken for the host's ruling

# How near an embedding lies to its mark's usual one. Set by: faults (untaught symbols).
FAMILIAR = 0.55
TELLING = 0.75
# A blank has little to be like. A cube seen edge-on shows two faces, which can pass for an odd six.
FAMILIAR_MARKS = {"blank": 0.3, "pips-6": 0.66}

# How near two embeddings lie. Set by: tables, and the taught photographs.
TAUGHT_ALIKE = 0.76  # a taught face and "none of them" are equally likely
TAUGHT_STEEPNESS = 30
SAME_MARK = 0.88  # the same mark on the same sort of die
VOUCHED = 0.3  # the least chance of a face that the table's memory can make sure

# The chance that a die lies on another. Set by: faults (twins), against photographs.
PILED_CUBE, PILED = 0.5, 0.85  # other shapes seldom come to rest so
PILED_IF_SHORT = 0.4  # enough to explain a missing die

# From the top face's centre to the picture's edge, in close looks. Set by: faults (cut).
CUT = 0.22  # part of any mark is lost
NEAR_EDGE = 0.38  # part of the face is lost, so its mark must be plain


class Tilts(NamedTuple):
    """The most degrees that pass. The nearer a die is to a ball, the sooner a new face is up."""

    propped: tuple[float, float]  # with something to lean on: through any lens, and a known one
    alone: tuple[float, float]  # with nothing, likewise
    upwards: float  # up the picture, as under a tilted camera
    tipped: float = math.inf  # beyond this, the top may be the next face, leaning the other way


# Set by: faults (leaning) against throws, and top views against oblique photographs.
TILTS = {
    "d4": Tilts((14, 10.5), (35, 24), 35),
    "d8": Tilts((13.5, 9.5), (24, 19), 34),
    "d12": Tilts((13.5, 9.5), (20, 18), 30, 22),
    "d20": Tilts((8, 8), (13, 13), 20, 13),
    **dict.fromkeys(("d6", "fudge"), Tilts((14.5, 10.5), (35, 20), 44)),
    **dict.fromkeys(("d10", "percentile"), Tilts((13.5, 9.5), (20, 18), 28, 15)),
}
ALIKE = 8  # between the slants of just two dice that both lie flat
SUSPECT_TILT = 7  # worth further looks, in the box or beside another die
PLAINLY_COCKED = 20  # and then what is under it is a prop, not the die that it lies on
# The usual degrees by which flat dice stray from a lens that is to be trusted. Set by: tables, and
# oblique photographs with --earlier.
STEADY_LENS = 5
STEADY_THROW = 8  # where the lens only excuses a tilt in the same picture
STEADY_LENS_OF_D20 = 3  # which never stray far, however they are seen
