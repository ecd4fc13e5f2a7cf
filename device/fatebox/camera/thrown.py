"""Dice that have landed and not yet answered anything."""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from fatebox.box.state import Proposal
from fatebox.camera.asked import Asked, Caution, Guess
from fatebox.camera.faces import as_d10, dice_needed
from fatebox.camera.proposing import Throws, propose
from fatebox.camera.roles import Cast, Casting, awaits_plain_d10s
from fatebox.camera.settled import Settled, settled
from fatebox_rules import Answer
from fatebox_rules.dice_kinds import PERCENTILE
from fatebox_rules.questions import Question
from fatebox_vision.dice import Doubt
from fatebox_vision.pictures import Picture
from fatebox_vision.tray import Came, Followed, Landing, Throw, gather
from fatebox_vision.tray.throws import doubt_of

_MOST_LANDINGS = 64
_UNDOS = 20
_MOST_MISSED = 2  # dice: both of a stack
_SHORT = (Caution.UNCOUNTED, Caution.LOST, Caution.JOINED)


@dataclass
class _Waiting:
    """The landings that may yet answer a question for one shape of die."""

    landings: list[Landing] = field(default_factory=list)
    spent_at: float = float("-inf")
    # Later throws, which wait while an earlier answer is taken back.
    later: deque[list[Landing]] = field(default_factory=lambda: deque(maxlen=_UNDOS))


@dataclass
class _Spent:
    answer: Answer
    question: Question
    throws: Throws
    cast: Cast | None
    landings: dict[str, list[Landing]]  # by shape


class ThrownDice:
    def __init__(self, clock: Callable[[], float], learn: Callable[[Settled | None], None]) -> None:
        """`learn` is told what each answer settled, and None when that no longer stands."""
        self._clock, self._learn = clock, learn
        self._shapes: dict[str, _Waiting] = defaultdict(_Waiting)
        self._spent: deque[_Spent] = deque(maxlen=_UNDOS)
        self._pictured: deque[tuple[Landing, Picture]] = deque(maxlen=3)
        self._cautions: WeakKeyDictionary[Landing, Caution] = WeakKeyDictionary()
        self._something_came_at = float("-inf")
        self._casting = Casting()
        self._handful: Landing | None = None  # that was thrown unasked, until it is answered

    def add(self, landing: Landing, picture: Picture, unseen: bool) -> None:
        """`unseen` dice came while the camera was blind, so they may not be one throw."""
        thrown = {_shape(each.die.kind) for each in landing.new}
        for shape in thrown | self._shapes.keys():
            waiting = self._shapes[shape]
            # The host may have answered by hand while the camera was making up its mind.
            if landing.since >= waiting.spent_at and (waiting.landings or shape in thrown):
                waiting.landings = [*waiting.landings[1 - _MOST_LANDINGS :], landing]
        if thrown:
            self._pictured.appendleft((landing, picture))
        came = thrown or (landing.unread and not unseen)
        self._something_came_at = landing.since if came else float("-inf")
        if unseen:
            self._cautions[landing] = Caution.UNSEEN

    def start_handful(self, landing: Landing) -> list[str]:
        """The kinds of the dice that were thrown unasked; no earlier throw counts from now on."""
        dice = [each.die for each in landing.handful if not each.held]
        plain = [die for die in dice if die.doubt != Doubt.FAINT]
        if not plain:
            return []
        self._handful = landing
        for waiting in self._shapes.values():
            waiting.landings = [each for each in waiting.landings if each is landing]
        if landing.miscount:
            self._cautions.setdefault(landing, Caution.LOST if landing.lost else Caution.UNCOUNTED)
        return [die.kind for die in plain]

    def complete_handful(self, landing: Landing) -> list[str]:
        """The kinds of a handful that may have lacked a die, if that has now been thrown in.

        All of it is then one throw, which needs a press: it may as well be the next player's.
        """
        earlier = self._handful
        if not (earlier and self._cautions.get(earlier) in _SHORT and landing.new):
            return []
        ours = {each.id for each in earlier.handful}
        stayed = [each for each in landing.dice if each.id in ours and each not in landing.new]
        if not stayed or len(landing.new) > _MOST_MISSED:
            return []
        dice = (replace(e, came=Came.THROWN) if e in stayed else e for e in landing.dice)
        whole = replace(landing, dice=tuple(dice))
        self._cautions[whole] = Caution.JOINED
        self.add(whole, self._pictured[0][1], unseen=False)
        return self.start_handful(whole)

    def mends(self, question: Question, landing: Landing) -> bool:
        """Whether the landing adds to the throw that stands, or throws a part of it again."""
        needed = dice_needed(question)
        if awaits_plain_d10s(question, self._shapes["d10"].landings):
            return all(each.die.kind in needed for each in landing.new)
        ours = {each.id for throw in self._throws(question).values() for each in throw.dice}
        some_stayed = any(each.id in ours and each.came <= Came.NUDGED for each in landing.dice)
        fits = all(each.die.kind in needed for each in landing.new)
        return some_stayed and fits and not landing.miscount

    def with_batch(self, question: Question, landing: Landing) -> list[str]:
        """A pool that was thrown unasked may have been just its plain dice, and these the others.

        Then this gives the kinds of them all.
        """
        before = [
            each for each in self._shapes[_shape(question.dice[0])].landings if each is not landing
        ]
        lying = {each.id for each in landing.dice if each.came <= Came.NUDGED}
        ours = gather(before, question.dice[0], question.count).dice
        more = [each.die.kind for each in landing.new]
        others = [kind for kind, role in zip(question.dice, question.roles, strict=False) if role]
        stayed = len(ours) == question.count and all(each.id in lying for each in ours)
        fits = "" in question.roles and more == others and not landing.miscount
        return [*question.dice, *more] if stayed and fits else []

    def asked(self, asked: Asked | None) -> None:
        if asked:
            for waiting in self._waiting_for(asked.question).values():
                waiting.landings = [old for old in waiting.landings if asked.remembers(old.since)]

    def guess(self, asked: Asked) -> Guess | None:
        throws = self._throws(asked.question)
        came_in = [self._landing_of(each) for throw in throws.values() for each in throw.dice]
        if not came_in:
            return self._none_seen(asked) if throws else None
        cautions = {self._cautions[landing] for landing in came_in if landing in self._cautions}
        landed = min(landing.since for landing in came_in)
        if landed < asked.since:
            cautions.add(Caution.EARLY)
        ids = frozenset(each.id for throw in throws.values() for each in throw.dice)
        proposal = propose(asked, throws, cautions, self._cast(asked.question))
        return Guess(proposal, landed, ids, Caution.EARLY in cautions)

    def spend(self, asked: Asked, answer: Answer) -> None:
        question, guess = asked.question, self.guess(asked)
        spent = _Spent(answer, question, self._throws(question), self._cast(question), {})
        self._tell(spent, by_host=bool(guess and guess.proposal.why))
        for shape, waiting in self._waiting_for(question).items():
            spent.landings[shape] = waiting.landings
            waiting.landings = waiting.later.pop() if waiting.later else []
            waiting.spent_at = self._clock()
        self._spent.append(spent)
        self._handful = None

    def take_back(self, answer: Answer) -> None:
        self._learn(None)
        if not self._spent or self._spent[-1].answer != answer:
            return
        for shape, landings in self._spent.pop().landings.items():
            waiting = self._shapes[shape]
            waiting.later.append(waiting.landings)
            waiting.landings = [replace(each, since=self._clock()) for each in landings]
            self._cautions.update(dict.fromkeys(waiting.landings, Caution.TAKEN_BACK))

    def correct(self, was: Answer, now: Answer) -> None:
        if spent := next((each for each in reversed(self._spent) if each.answer == was), None):
            spent.answer = now
            self._tell(spent, by_host=True)

    def _tell(self, spent: _Spent, by_host: bool) -> None:
        said = spent.answer.values
        known = spent.throws and len(said) == spent.question.count
        if known and spent.cast:
            self._casting.learn(spent.question, spent.cast, said)
        self._learn(
            settled(spent.question, said, spent.throws, self._pictured, by_host) if known else None
        )

    def _none_seen(self, asked: Asked) -> Guess | None:
        if self._something_came_at <= asked.since:
            return None
        why = f"no {asked.question.dice[0]} is seen"
        nothing = Proposal(asked.id, (None,) * asked.question.count, why=why)
        return Guess(nothing, self._something_came_at)

    def _waiting_for(self, question: Question) -> dict[str, _Waiting]:
        return {shape: self._shapes[shape] for shape in map(_shape, dice_needed(question))}

    def _throws(self, question: Question) -> Throws:
        needed = dice_needed(question)
        throws = {
            kind: gather(self._landings(question, kind), kind, n) for kind, n in needed.items()
        }
        if cast := self._cast(question):
            throws |= cast.throws
            if not (cast.sure or self._still_shows(*cast.throw.dice)):
                throws |= {kind: Throw(kind, needed[kind]) for kind in cast.throws}
        return {kind: self._unless_swept(throw) for kind, throw in throws.items()}

    def _landings(self, question: Question, kind: str) -> list[Landing]:
        landings = self._shapes[_shape(kind)].landings
        if kind == "d10" and PERCENTILE not in dice_needed(question):
            return [replace(each, dice=tuple(map(as_d10, each.dice))) for each in landings]
        return landings

    def _cast(self, question: Question) -> Cast | None:
        return self._casting.cast(question, lambda kind: self._landings(question, kind))

    def _still_shows(self, *dice: Followed) -> bool:
        """Whether any of these dice of one shape is in the tray, or their answer was taken back."""
        lying = {each.id for each in self._shapes[_shape(dice[0].die.kind)].landings[-1].dice}
        return any(
            each.id in lying or self._cautions.get(self._landing_of(each)) is Caution.TAKEN_BACK
            for each in dice
        )

    def _unless_swept(self, throw: Throw) -> Throw:
        """A doubt is settled by looking at the dice, so its reading goes when they have all gone.

        It comes back if they do, for a hand may only be hiding them.
        """
        if not throw.dice or self._still_shows(*throw.dice):
            return throw
        cautioned = any(self._landing_of(each) in self._cautions for each in throw.dice)
        if not (throw.doubt or throw.spare or cautioned):
            return throw
        sure = (each for each in throw.dice if throw.missing and not doubt_of(each))
        return replace(throw, dice=tuple(sure), spare=0)  # an earlier batch stands

    def _landing_of(self, followed: Followed) -> Landing:
        """The latest in which this die moved."""
        landings = self._shapes[_shape(followed.die.kind)].landings
        for landing in reversed(landings):
            if any((each.id, each.came) == (followed.id, followed.came) for each in landing.dice):
                return landing
        return landings[0]


def _shape(kind: str) -> str:
    return "d10" if kind == PERCENTILE else kind
