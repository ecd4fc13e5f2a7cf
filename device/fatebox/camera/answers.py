"""Joins what the camera saw to what is being asked. All of it runs on the referee's thread,
so no question can change between the two."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from fatebox.box.loop import EXPECTED, Box
from fatebox.box.state import Proposal
from fatebox.camera.asked import Asked, Guess, awaited, behind_offer
from fatebox.camera.faces import dice_needed
from fatebox.camera.thrown import ThrownDice
from fatebox.camera.turned import TurnedCards
from fatebox.camera.witness import Witness
from fatebox.referee.view import View
from fatebox_rules import Answer
from fatebox_rules.dice_kinds import handful
from fatebox_rules.records import BOX
from fatebox_vision.pictures import Picture
from fatebox_vision.tray import Landing

SOURCE = "camera"


class Answers:
    def __init__(self, box: Box, dice: ThrownDice, cards: TurnedCards, witness: Witness) -> None:
        self.asked: Asked | None = None  # any thread may read it
        self._box, self._dice, self._witness = box, dice, witness
        self._unused: dict[str, ThrownDice | TurnedCards] = {"dice": dice, "card": cards}
        self._move_since = self._changed_at = 0.0
        self._unasked_at: float | None = None  # when the dice landed that are opening a move
        self._refused: Guess | None = None
        self._is_unasked = False  # the open move was made by its dice

    @property
    def takes_any_dice(self) -> bool:
        """Whether dice that land now are a move of their own. Any thread may ask."""
        view = self._box.state.view
        return bool(view and _is_open_to_any_dice(view))

    def follow(self, view: View) -> None:
        """For each of the referee's changes."""
        change, was = view.change, self.asked
        self._settle_answers(view, was)
        if change.began or change.kind == "amend":
            self._is_unasked = self._unasked_at is not None
        now, self._unasked_at = self._unasked_at or self._box.clock(), None
        self._changed_at = now
        another_move = change.began or change.new_table or not view.open
        if another_move:
            self._move_since = now
        goes_on = not (another_move or _seen(change.answers + change.withdrawn_answers))
        self.asked = self._now_asked(view, was if goes_on else None, now)
        for kind, unused in self._unused.items():
            unused.asked(self.asked if self.asked and self.asked.question.kind == kind else None)
        self._box.post(self._review)

    def saw(self, note: Callable[[], object]) -> None:
        """Take note of something seen, and answer if that is now possible."""
        note()
        self._review()

    def landed(self, landing: Landing, picture: Picture, unseen: bool) -> None:
        self._dice.add(landing, picture, unseen)
        if not self._make_move_of(landing):
            self.asked = self.asked or self._played_on_by(landing)
            self._review()

    def _played_on_by(self, landing: Landing) -> Asked | None:
        """The next throw declines an offer, if it comes whole: one die may be a swap, set down."""
        view, since = self._box.referee.view, self._changed_at
        if not (view and landing.new and (question := behind_offer(view))):
            return None
        if Counter(each.die.kind for each in landing.new) != dice_needed(question):
            return None
        asked = Asked(view.seq, question, since, self._move_since, confirming_since=since)
        self._dice.asked(asked)
        return asked

    def _settle_answers(self, view: View, was: Asked | None) -> None:
        """What was given is used up, and what was taken back is offered again."""
        given, withdrawn = _seen(view.change.answers), _seen(view.change.withdrawn_answers)
        self._witness.follow(view.change, given, withdrawn)
        if any(answer.source == BOX for answer in given + withdrawn):
            return  # it says nothing of what lies in the tray, and must teach nothing
        if given and withdrawn:
            if given[0].kind == withdrawn[0].kind:
                self._unused[given[0].kind].correct(withdrawn[0], given[0])
        elif given and was and given[0].kind == was.question.kind:
            self._unused[given[0].kind].spend(was, given[0])
        elif view.open and view.change.kind != "drop":
            for answer in reversed(withdrawn):
                self._unused[answer.kind].take_back(answer)

    def _now_asked(self, view: View, was: Asked | None, now: float) -> Asked | None:
        if not (question := awaited(view)):
            return None
        same = was and (was.question.kind, was.question.die) == (question.kind, question.die)
        confirming = None if question is view.question else now
        since = was.since if was and same else now
        return Asked(view.seq, question, since, self._move_since, confirming)

    def _make_move_of(self, landing: Landing) -> bool:
        """In a game that takes any handful, the landing opens the move that it then answers."""
        referee = self._box.referee
        if not ((view := referee.view) and view.game.unasked and _is_open_to_any_dice(view)):
            return False
        kinds: list[str] = []
        if self.asked:
            question = self.asked.question
            kinds = self._dice.complete_handful(landing) or self._dice.with_batch(question, landing)
            if not kinds and self._dice.mends(question, landing):
                return False
        if not (kinds := kinds or self._dice.start_handful(landing)):
            return False
        self._unasked_at = landing.since
        try:
            if view.open:
                referee.amend({**view.open.call.args, "dice": handful(kinds)})
            else:
                args = {**self._box.buttons.next_throw, "dice": handful(kinds)}
                referee.move(view.game.unasked, args)
        except EXPECTED:
            self._unasked_at = None
            raise
        return True

    def _review(self) -> None:
        if not (asked := self.asked):
            return
        guess = self._unused[asked.question.kind].guess(asked)
        self._witness.guessed(asked, guess, unasked=self._is_unasked)
        if guess and guess == self._refused:
            self._propose(asked, replace(guess.proposal, why="not stored; try again"))
        elif guess and not guess.proposal.why and asked.may_answer(guess.landed):
            self._answer(asked, guess)
        else:
            self._propose(asked, guess.proposal if guess else None)

    def _answer(self, asked: Asked, guess: Guess) -> None:
        kind, values = asked.question.kind, guess.proposal.values
        try:
            self._box.referee.answer(
                asked.id, kind, values if kind == "dice" else values[0], SOURCE
            )
        except EXPECTED:
            self._refused = guess
            self._review()
            raise

    def _propose(self, asked: Asked, proposal: Proposal | None) -> None:
        self._box.proposal = None
        if proposal and asked.confirming_since is None:
            self._box.proposal = replace(proposal, why=proposal.why[:1].upper() + proposal.why[1:])


def _seen(answers: tuple[Answer, ...]) -> list[Answer]:
    """Those that a camera could have given."""
    return [answer for answer in answers if answer.kind != "choice" and answer.value is not None]


def _is_open_to_any_dice(view: View) -> bool:
    if not view.open:
        return view.game.unasked is not None
    return view.open.call.move == view.game.unasked and view.unanswered
