"""The best guess at one die's kind and face, and whether it is good enough."""

from dataclasses import dataclass

from fatebox_vision.dice.looks import Sighting
from fatebox_vision.dice.reading import UNKNOWN, Doubt
from fatebox_vision.dice.views import MARKS

_RIVAL = 0.09
_SURE = 0.7  # the face reader learns mostly from hard cases, so it understates its chances
_PLAIN = 0.99
_STRANGE = 0.7  # a symbol, beyond guessing at a number
_OF_KIND = 0.8
_FAMILIAR = 0.52
# A blank has little to be like. A cube seen edge-on shows two faces, which can pass for an odd six.
_FAMILIAR_MARKS = {"blank": 0.3, "pips-6": 0.74}


@dataclass(frozen=True)
class Guess:
    kind: str
    of_kind: float  # the chance that it is of that kind
    chances: dict[str, float]  # of each face
    familiar: bool

    @property
    def face(self) -> str:
        """A symbol that is only the likeliest is more often a plain face under glare."""
        if self.chances[UNKNOWN] >= _STRANGE:
            return UNKNOWN
        return max((face for face in self.chances if face != UNKNOWN), key=self.chances.__getitem__)

    @property
    def confidence(self) -> float:
        chance = self.chances[self.face]
        return chance**3 / (chance**3 + (1 - chance) ** 3)

    @property
    def leads(self) -> bool:
        """One close rival is worse than a little doubt spread thinly."""
        best = self.face
        rival = max(chance for face, chance in self.chances.items() if face not in (best, UNKNOWN))
        return self.chances[best] > _SURE and rival < _RIVAL

    @property
    def plain(self) -> bool:
        """So clear that another look would change nothing."""
        return self.familiar and min(self.chances[self.face], self.of_kind) > _PLAIN


def is_familiar(die: Sighting) -> bool:
    return die.familiarity > _FAMILIAR_MARKS.get(MARKS[die.marks.argmax()], _FAMILIAR)


def doubt_about_guess(guess: Guess) -> Doubt | None:
    if guess.face == UNKNOWN:
        return Doubt.SYMBOL
    if guess.of_kind < _OF_KIND:
        return Doubt.KIND
    if not (guess.leads and guess.familiar):
        return Doubt.UNCLEAR
    return None
