"""Between the faces that the camera reads and those that a question accepts."""

from dataclasses import replace

from fatebox_rules import FUDGE_FACES, Question, Refused


def accepted(question: Question, face: str) -> str | None:
    """The face as the question spells it; None where its die has no such face."""
    try:
        value = replace(question, count=1).read("dice", face).value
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
