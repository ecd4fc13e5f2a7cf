"""What the referee wants of the tray, and what became of it, worked out from its views."""

from dataclasses import dataclass

from fatebox.referee.view import View
from fatebox_rules import Answer, Question, replay
from fatebox_rules.questions import DONE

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


def awaited(view: View | None) -> Question | None:
    """The open question, or the one behind mere confirmations.

    A real offer is never looked behind: dice thrown during one may be its reroll.
    """
    progress = view.open if view else None
    while view and progress and (question := progress.question):
        if question.kind != "choice":
            return question
        if not question.optional or list(question.options) != [DONE]:
            break
        steps = (*progress.steps, question.read("", None))
        progress = replay(view.game, view.settled, progress.call, steps)
    return None


def given(before: View | None, after: View | None) -> Answer | None:
    """The dice or card that lead from one view to the other; turned about, those taken back."""
    if not (before and after and before.open) or before.campaign.id != after.campaign.id:
        return None
    if after.last.id == before.last.id and after.open:
        steps = after.open.steps
    elif after.last.previous == before.last.id:
        steps = after.last.steps
    else:
        return None
    answers = (step for step in steps[len(before.open.steps) :] if isinstance(step, Answer))
    return next((a for a in answers if a.kind != "choice" and a.value is not None), None)
