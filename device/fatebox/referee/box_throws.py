"""The dice and cards that the box throws itself. The rules see only an answer like any other."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from fatebox.store.records import Tried
from fatebox_rules import Answer, fold
from fatebox_rules.dice_kinds import PERCENTILE, TENS_FACES
from fatebox_rules.questions import Question
from fatebox_rules.records import BOX
from fatebox_rules.replay import Progress, Step

AUTO = "auto"  # given in place of the faces or the card


def asks_the_box(kind: str, value: object) -> bool:
    words = value if isinstance(value, list | tuple) else [value]
    return kind != "choice" and [fold(str(word)) for word in words] == [AUTO]


def thrown(move: Progress, tried: Iterable[Tried], luck: Random) -> object:
    """What the box threw for the move's question before that was taken back; or else anew."""
    question = move.question
    assert question
    place = len(_alike(move.steps, question))
    for steps in _same_move(move, tried):
        for answer in _alike(steps, question)[place : place + 1]:
            if answer.source == BOX and (
                question.kind == "dice" or answer.value in question.options
            ):
                return answer.value
    if question.kind == "dice":
        numbers = [luck.randint(1, question.one(die).sides) for die in range(question.count)]
        fell = zip(question.dice, numbers, strict=True)
        return [TENS_FACES[number] if kind == PERCENTILE else number for kind, number in fell]
    cards = list(question.options)
    return luck.choices(cards, [question.weights.get(card, 1) for card in cards])[0]


def _same_move(move: Progress, tried: Iterable[Tried]) -> Iterator[Sequence[Step]]:
    """One that was undone and is made again counts as the same. One that was dropped is over."""
    for each in tried:
        if each.ref == move.ref or (each.call == move.call and not each.dropped):
            yield each.steps


def _alike(steps: Sequence[Step], question: Question) -> list[Answer]:
    """The answers to questions like this one."""
    wanted = (question.kind, question.who_id, question.die, len(question.dice))
    answers = (step for step in steps if isinstance(step, Answer))
    return [each for each in answers if (each.kind, each.who_id, each.die, _dice(each)) == wanted]


def _dice(answer: Answer) -> int:
    return len(answer.value) if isinstance(answer.value, list) else 0
