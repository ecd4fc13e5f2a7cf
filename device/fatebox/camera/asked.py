"""What the referee wants of the tray, and what the tray may offer it."""

from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

from fatebox.box.state import Proposal
from fatebox.referee.replaying import Replayer
from fatebox.referee.view import View
from fatebox_rules import Refused
from fatebox_rules.questions import DONE, Question
from fatebox_rules.replay import Progress

JUST_BEFORE_S = 10.0  # what lands this long before a move begins is still offered to it
_STALE_S = 60.0


@dataclass(frozen=True)
class Asked:
    """A question for dice or a card. Adding a part or changing whose it is keeps `since`."""

    id: int
    question: Question
    since: float
    move_since: float
    confirming_since: float | None  # the host has yet to confirm something that comes before it

    def remembers(self, landed: float) -> bool:
        return landed > max(self.move_since - JUST_BEFORE_S, self.since - _STALE_S)

    def may_answer(self, landed: float) -> bool:
        """Playing on confirms a job such as shuffling; what lay there before it does not."""
        return self.confirming_since is None or landed >= self.confirming_since


class Caution(Enum):
    """Why something needs a press, however plain it is to read."""

    EARLY = auto()  # it came before it was asked for
    UNSEEN = auto()  # it came while the camera was blind
    UNCOUNTED = auto()  # something else came with it, and nobody has said how many dice to expect
    LOST = auto()  # more dice were thrown than are seen, and nobody has said how many to expect
    JOINED = auto()  # it is taken for the die that such a handful lacked
    TAKEN_BACK = auto()


@dataclass(frozen=True)
class Guess:
    """An answer that is sure where its proposal has no `why`."""

    proposal: Proposal
    landed: float
    things: frozenset[int | str] = frozenset()  # the dice's ids, or the card's name
    early: bool = False  # it came before it was asked for


def awaited(view: View) -> Question | None:
    """The open question, or the one behind mere confirmations."""
    if not view.open or view.box_is_due:
        return None
    question = Replayer(view.game, view.settled).declined(view.open, _is_confirmation).question
    return question if question and question.kind != "choice" else None


def behind_offer(view: View) -> Question | None:
    """The dice that are asked for once the open offer is declined, if no option calls for others.

    Dice thrown during an offer of a reroll may be that reroll. This plays every option, so it is
    asked only once dice have landed.
    """
    offer = view.question
    if not (view.open and offer and offer.optional) or view.proposed:
        return None
    replayer = Replayer(view.game, view.settled)
    declined = replayer.declined(view.open)
    if not (behind := declined.question) or behind.kind != "dice" or view.is_for_the_box(declined):
        return None
    for option in offer.options:
        with suppress(Refused):
            taken = replayer.after(view.open, offer.read(offer.kind, option))
            other = replayer.declined(taken).question
            if other and _throw_of(other) != _throw_of(behind):
                return None
    return behind


def _is_confirmation(move: Progress) -> bool:
    return bool(move.question and list(move.question.options) == [DONE])


def _throw_of(question: Question) -> object:
    return question.kind, question.who_id, question.label, question.dice
