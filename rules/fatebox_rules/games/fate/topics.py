"""Fate, to look up."""

from fatebox_rules import Topic, listed, topics
from fatebox_rules.games.fate.ladder import rated, rung

_RUNGS = range(-2, 9)

TOPICS = (
    *topics("Outcomes", {
        "Failure": "Below the opposition. An overcome fails, or works at a serious cost. An "
        "advantage comes to nothing, or the opponent invokes it free. An attack misses.",
        "Tie": "Level with the opposition. An overcome works at a minor cost. An attack or a new "
        "advantage gives only a boost; an existing aspect gives a free invocation.",
        "Success": "1 or 2 shifts ahead. An overcome works, an advantage has one free invocation, "
        "and an attack hits for its shifts.",
        "Success with style | style": "3 or more shifts ahead. An overcome or a defence adds a "
        "boost, an advantage has two free invocations, and an attack may trade a shift for a "
        "boost.",
        "Success at a cost | cost": "A failed overcome works after all, and the host names a "
        "serious price.",
        "Victory | won": "The highest result in a contest's exchange, or two victories for a lead "
        "of 3 or more. Three win the contest.",
        "Twist": "A tie for highest in a contest. Nobody gains a victory, and the situation "
        "changes.",
        "Absorbed | hit": "A hit is soaked up by one stress box at most, and any free "
        "consequences.",
    }),
    *topics("Conditions", {
        "Stress": "Each box absorbs shifts up to its number, and one can be checked for a hit. "
        "All clear when the scene ends.",
        "Mild consequence | mild | consequence": "Absorbs 2 shifts, and clears when the scene "
        "ends. It is an aspect, which the attacker invokes once free.",
        "Moderate consequence | moderate | consequence": "Absorbs 4 shifts, and clears when the "
        "next session ends. It is an aspect, which the attacker invokes once free.",
        "Severe consequence | severe | consequence": "Absorbs 6 shifts, and clears when the "
        "scenario ends. It is an aspect, which the attacker invokes once free.",
        "Taken out | out": "A hit was not absorbed. You leave the scene, and the attacker says "
        "what becomes of you.",
        "Conceded | concede": "You give up before the opponent's dice fall, and have a say in how "
        "you lose. It earns a fate point, and one for each consequence from this conflict.",
    }),
    *topics("Aspects", {
        "Invoking | invoke | invocation": "Pay a fate point, or use a free invocation, for +2 or "
        "a reroll. An aspect is paid for once a roll.",
        "Hostile invocation": "Someone pays to use your own aspect against you. You get the point "
        "when the scene ends.",
        "Boost": "One free invocation with no lasting aspect. It goes when used, or when the "
        "scene ends.",
        "Compel | accepted | refused": "An aspect brings you trouble. Accept it and take a fate "
        "point, or pay one to refuse.",
        "Story detail | declared": "Pay a fate point to make something true that fits an aspect.",
        "Stunt": "A named knack, usually +2 with one skill and action. Three are free, and each "
        "other costs a refresh.",
        "Refresh": "Fate points rise to this number at each new session. A surplus is kept.",
    }),
    Topic("The ladder", "The ladder", f"{listed(map(rated, _RUNGS))}.", tuple(map(rung, _RUNGS))),
    Topic("The ladder", "Shifts", "How far a total is above or below its opposition."),
)  # fmt: skip
