"""Between the dice and faces that the camera reads and those that a question accepts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from fatebox_rules import FUDGE_FACES, Refused
from fatebox_rules.dice_kinds import HUNDRED, PERCENTILE, hundred
from fatebox_rules.questions import Question
from fatebox_vision.dice import KINDS
from fatebox_vision.tray import Followed


def dice_for(kind: str) -> tuple[str, ...]:
    """The dice in the tray that give one face of this kind; none where the camera lacks it."""
    if kind == HUNDRED:
        return PERCENTILE, "d10"
    return (kind,) if kind in KINDS else ()


def dice_needed(question: Question) -> Counter[str]:
    return Counter(die for kind in question.dice for die in dice_for(kind))


def face_from(shown: Sequence[str]) -> str:
    """What the dice of `dice_for` say together."""
    return hundred(*shown) if len(shown) == 2 else shown[0]


def as_d10(each: Followed) -> Followed:
    """A set has one plain d10, so its percentile die is thrown as the second: 70 is 7."""
    if (die := each.die).kind != PERCENTILE:
        return each
    face = str(int(die.face) // 10 or 10) if die.face.isdecimal() else die.face
    return replace(each, die=replace(die, kind="d10", face=face))


def accepted(question: Question, face: str) -> str | None:
    """The face as a question about one kind of die spells it; None where it has no such face."""
    one = question.one(0)
    return _spelt(one.sides, one.fudge, tuple(one.faces.items()), face)


@lru_cache(maxsize=256)  # a question is forgiving of spelling, which makes it slow
def _spelt(sides: int, fudge: bool, names: tuple[tuple[int, str], ...], face: str) -> str | None:
    question = Question("dice", None, "", count=1, sides=sides, fudge=fudge, faces=dict(names))
    try:
        value = question.read("dice", face).value
    except Refused:
        return None
    return value[0] if value else None


def sign(question: Question, face: str) -> str | None:
    """The same for any two ways of naming one face, and for numbers that share a symbol."""
    if (spelt := accepted(question, face)) is None:
        return None
    number = question.number(spelt)
    return question.faces.get(number, str(number))


def lesson_name(question: Question, face: str) -> str:
    """What to teach a face as. A number serves in any game, so a name is for dice with none."""
    stands_in_for_fudge = question.faces == FUDGE_FACES and not question.fudge
    all_symbols = len(question.faces) == question.sides and not stands_in_for_fudge
    return str(sign(question, face) if all_symbols else question.number(face))
