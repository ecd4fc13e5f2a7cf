"""Dice of one kind that play different roles: Hope and Fear, or a d100 thrown as two plain d10.

They come one role after the other, or together and are told apart by colour.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from fatebox.camera.faces import dice_needed
from fatebox_rules.dice_kinds import PERCENTILE
from fatebox_rules.questions import Question
from fatebox_vision.pictures import Picture
from fatebox_vision.tray import Followed, Landing, Throw, gather
from fatebox_vision.tray.places import grown

_ALIKE, _UNLIKE = 15, 30  # distances in CIE Lab, where black to white is 100
_HUNDRED = ("tens", "units")

Colour = tuple[float, ...]


@dataclass(frozen=True)
class Cast:
    """Which die plays which role."""

    throw: Throw  # its dice are in the order of `roles`
    roles: tuple[str, ...]  # the plain dice of a pool have the empty one
    together: bool
    sure: bool

    @property
    def throws(self) -> dict[str, Throw]:
        if self.roles != _HUNDRED:
            return {self.throw.kind: self.throw}
        tens, units = self.throw.dice
        face = f"{int(tens.die.face) % 10}0" if tens.die.face.isdecimal() else tens.die.face
        tens = replace(tens, die=replace(tens.die, kind=PERCENTILE, face=face))
        return {
            PERCENTILE: Throw(PERCENTILE, 1, (tens,)),
            "d10": Throw("d10", 1, (units,), self.throw.spare),
        }

    @property
    def doubt(self) -> str:
        if self.roles == _HUNDRED:
            return "which die is tens?"
        end, role = ("first", self.roles[0]) if self.roles[0] else ("last", self.roles[-1])
        count = self.roles.count(role)
        return f"is the {end} {role}?" if count == 1 else f"are the {end} {count} {role}?"


class Casting:
    """Remembers each player's colours, as the host has confirmed them."""

    def __init__(self) -> None:
        self._colours: dict[tuple[str, frozenset[str]], list[tuple[str, Colour]]] = {}

    def cast(self, question: Question, landings: Callable[[str], Sequence[Landing]]) -> Cast | None:
        """None where no dice differ, and until all have come. `landings` are those of a kind."""
        kind, roles = _roles(question, landings("d10"))
        if not roles or (throw := gather(landings(kind), kind, len(roles))).missing or throw.unread:
            return None
        role_of = {each.id: role for each, role in zip(throw.dice, roles, strict=True)}
        batches = [new for each in landings(kind) if (new := [d.id for d in each.thrown(kind)])]
        is_all = [id for batch in batches for id in batch] == list(role_of)
        if is_all and all(len({role_of[id] for id in batch}) == 1 for batch in batches):
            return Cast(throw, roles, together=False, sure=True)
        known = self._by_colour(question.who_id, throw.dice, roles)
        sure = bool(known) or len({each.die.face for each in throw.dice}) == 1
        return Cast(replace(throw, dice=known or _likeliest(throw.dice, roles)), roles, True, sure)

    def learn(self, question: Question, cast: Cast, said: Sequence[str]) -> None:
        """From the dice whose face only one role was said to show."""
        if cast.roles == _HUNDRED:
            digits = divmod(int(said[question.dice.index("d100")]) % 100, 10)
            faces = [str(digit or 10) for digit in digits]
        else:
            faces = [
                f for f, kind in zip(said, question.dice, strict=True) if kind == cast.throw.kind
            ]
        if not cast.together or Counter(faces) != Counter(d.die.face for d in cast.throw.dice):
            return
        learnt = []
        for each in cast.throw.dice:
            roles = {r for r, face in zip(cast.roles, faces, strict=True) if face == each.die.face}
            learnt += [(roles.pop(), each.colour)] if len(roles) == 1 else []
        if {role for role, _ in learnt} == set(cast.roles):
            self._colours[question.who_id, frozenset(cast.roles)] = learnt

    def _by_colour(
        self, who: str, dice: Sequence[Followed], roles: Sequence[str]
    ) -> tuple[Followed, ...]:
        """None unless the colours are known, far apart, and all there."""
        known = self._colours.get((who, frozenset(roles)), [])
        apart = (math.dist(a, b) for one, a in known for other, b in known if one != other)
        if min(apart, default=0) < _UNLIKE:
            return ()
        cast: dict[str, list[Followed]] = {role: [] for role in roles}
        for each in dice:
            away = [(math.dist(each.colour, colour), role) for role, colour in known]
            distance, role = min(away)
            if distance < _ALIKE:
                cast[role].append(each)
            elif "" in cast and all(far >= _UNLIKE for far, role in away if role):
                cast[""].append(each)  # plain dice may be of any other colour
        whole = all(len(own) == roles.count(role) for role, own in cast.items())
        return tuple(each for own in cast.values() for each in own) if whole else ()


def awaits_plain_d10s(question: Question, landings: Sequence[Landing]) -> bool:
    """Whether just one d100 is wanted, with no other d10, and no percentile die has come."""
    needed = dice_needed(question)
    is_one = "d100" in question.dice and needed[PERCENTILE] == needed["d10"] == 1
    return is_one and not gather(landings, PERCENTILE, 1).dice


def with_colours(landing: Landing, picture: Picture) -> Landing:
    """For the camera's thread."""

    def coloured(each: Followed) -> Followed:
        left, top, width, height = grown(each.die.box, 0.6)
        middle = picture[max(0, top) : top + height, max(0, left) : left + width]
        if not middle.size:
            return each
        body = np.median(middle, axis=(0, 1), keepdims=True).astype(np.float32) / 255
        return replace(each, colour=tuple(cv2.cvtColor(body, cv2.COLOR_BGR2Lab).ravel().tolist()))

    return replace(landing, dice=tuple(map(coloured, landing.dice)))


def _roles(question: Question, d10s: Sequence[Landing]) -> tuple[str, tuple[str, ...]]:
    """The first kind whose dice differ, and the role of each."""
    if awaits_plain_d10s(question, d10s):
        return "d10", _HUNDRED
    places = list(zip(question.dice, question.roles, strict=False))
    for kind in question.dice:
        if len(set(roles := tuple(role for each, role in places if each == kind))) > 1:
            return kind, roles
    return "", ()


def _likeliest(dice: Sequence[Followed], roles: Sequence[str]) -> tuple[Followed, ...]:
    """The order in which the dice of each role are most alike; the darker first, all else equal."""

    def from_one(first: Followed) -> tuple[Followed, ...]:
        return tuple(sorted(dice, key=lambda each: math.dist(each.colour, first.colour)))

    def spread(order: Sequence[Followed]) -> float:
        cast = list(zip(roles, order, strict=True))
        return sum(math.dist(a.colour, b.colour) for x, a in cast for y, b in cast if x == y)

    return min(map(from_one, sorted(dice, key=lambda each: each.colour)), key=spread)
