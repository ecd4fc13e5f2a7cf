"""Learning in play, from what the host says that a die or a card really was."""

from collections.abc import Callable
from dataclasses import replace

from fatebox.box.loop import Box, Job
from fatebox.box.state import Notice
from fatebox.camera.faces import lesson_name, sign
from fatebox.camera.settled import Correction, Settled
from fatebox.camera.surveyor import Surveyor
from fatebox.errors import FateboxError
from fatebox.taught.decks import name_of
from fatebox.taught.dice import UNFIT
from fatebox.taught.in_use import InUse, unused
from fatebox_vision.cards import Corners
from fatebox_vision.cards.faces import cut_face, has_glare, is_blurred
from fatebox_vision.cards.floors import is_floor
from fatebox_vision.dice import FACES, Die, Doubt, TaughtDie
from fatebox_vision.pictures import Picture

LEARN, NO = "Learn it", "No"


class Corrections:
    """Learns from the host's answers: called on the referee's thread, done on the camera's."""

    def __init__(
        self, box: Box, in_use: InUse, surveyor: Surveyor, send: Callable[[Job], None]
    ) -> None:
        self._box, self._in_use, self._surveyor, self._send = box, in_use, surveyor, send
        self._notice: Notice | None = None
        self._learnt: set[str] = set()  # cards

    def settled(self, settled: Settled | None) -> None:
        if self._notice and self._box.notice is self._notice:
            self._box.notice = None
        if not settled:
            return
        dice = [*settled.right, *(die for each in settled.corrections for die in _as_said(each))]
        self._send(lambda: self._surveyor.learn(settled.picture, dice, settled.by_host))
        for correction in filter(self._worth_keeping, settled.corrections):
            self._offer_to_learn(correction, settled.picture)

    def _offer_to_learn(self, correction: Correction, picture: Picture) -> None:
        def choose(option: str) -> None:
            self._box.notice = None
            if option == LEARN:
                self._send(lambda: self._learn_face(correction, picture))

        if not self._box.notice:
            text = f"Learn that as {sign(correction.question, correction.face)}?"
            self._box.notice = self._notice = Notice(text, (LEARN, NO), choose)

    def learn_card(self, card: str, picture: Picture, corners: Corners) -> None:
        def learn() -> None:
            if card in self._in_use.deck.faces:
                self._learnt.discard(card)
                return
            face = cut_face(picture, corners)
            if is_floor(face):
                raise FateboxError(f"{name_of(card)} was not learnt: set up the camera. It counts.")
            if has_glare(face) or is_blurred(face):
                raise FateboxError(f"{name_of(card)} was not clear enough to learn. It counts.")
            self._in_use.save_deck(self._in_use.deck.with_card(card, face))
            self._learnt.add(card)

        self._send(learn)

    def unlearn_card(self, card: str) -> None:
        """An answer that is taken back may have been the wrong name."""

        def unlearn() -> None:
            if card in self._learnt:
                self._in_use.save_deck(self._in_use.deck.without([card]))
                self._learnt.discard(card)

        self._send(unlearn)

    def _worth_keeping(self, correction: Correction) -> bool:
        doubts = {die.doubt for die in correction.misread}
        taught = self._in_use.die(correction.question.die) or Doubt.SYMBOL in doubts
        return bool(taught) and doubts.isdisjoint((*UNFIT, Doubt.COCKED, Doubt.FAINT))

    def _learn_face(self, correction: Correction, picture: Picture) -> None:
        question, in_use = correction.question, self._in_use
        taught = in_use.die(question.die) or TaughtDie(question.die)
        meant = sign(question, correction.face)
        known = (face for face in taught.faces if sign(question, face) == meant)
        face = next(known, lesson_name(question, correction.face))
        for die in correction.misread:
            if other := self._surveyor.other_face(picture, die, taught, face):
                raise FateboxError(f"That die shows a plain {other}, so it is not learnt.")
            taught = taught.with_example(face, picture, die.box)
        name = in_use.die_names.get(question.die) or unused(in_use.dice_shelf, f"My {question.die}")
        in_use.save_die(name, taught)


def _as_said(correction: Correction) -> list[Die]:
    """None where the face that is meant has no one mark: a symbol, or a 7 that lies as 70."""
    question = correction.question
    face = lesson_name(question, correction.face)
    alike = (die for die in correction.misread if die.kind == question.die)
    return [replace(die, face=face) for die in alike if face in FACES[die.kind]]
