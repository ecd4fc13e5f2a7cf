"""What a move is handed: the table to change, and the means to ask and to tell."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from typing import Any, Generic, TypeVar

from fatebox_rules import tarot
from fatebox_rules.errors import Refused
from fatebox_rules.ids import Ids
from fatebox_rules.params import MOST_SEATS, Options, labelled
from fatebox_rules.questions import DONE, Question
from fatebox_rules.records import CutIn, Event, Result, TurnedCard
from fatebox_rules.table import Sheet, T, Thing, Whisper
from fatebox_rules.viewers import HOST_ONLY, PUBLIC, Audience

R = TypeVar("R")
N = TypeVar("N", bound=Sheet | Thing)

_WHISPERS_KEPT = 6  # of each seat's, at hand; the story has them all

Steps = Generator[Question, Any, R]
"""Part of a move: call it with `yield from`."""


class Interrupted(Exception):
    """Thrown into a waiting move, for `Play.open_to` to catch."""

    def __init__(self, cut_in: CutIn) -> None:
        self.cut_in = cut_in


class Play(Generic[T]):
    """The table is a copy, so a move may raise Refused at any point and nothing has changed."""

    def __init__(self, table: T) -> None:
        self.table = table
        self.ids = Ids()  # for whoever and whatever the call in hand brings to the table
        self.by = ""  # the id of the seat that made that call; else the host did
        self.events: list[Event] = []
        self.provisional: Result | None = None  # the verdict if every offer is declined
        self.title = ""  # "Ann: Turn 2 and Death", where the move's label says too little
        self.next_odds: Fraction | None = None  # shown with the next question, in place of its own
        self.question: Callable[[], Question] | None = None
        self.cut_ins: Callable[[], Iterable[CutIn]] = tuple
        self.audience = PUBLIC  # narrow it, and nobody else knows of what is told or asked after

    def say(
        self,
        kind: str,
        text: str,
        who: Sheet | None = None,
        *,
        secret: bool = False,
        audience: Audience = PUBLIC,
        **data: Any,
    ) -> None:
        """`secret` is short for an audience of the host alone, as is any word of one backstage."""
        to = HOST_ONLY if secret or who in self.table.backstage else audience & self.audience
        self.events.append(Event(kind, text, _name(who), data, to.secret, _id(who), to.seats))

    @contextmanager
    def among(self, audience: Audience) -> Iterator[None]:
        """Nobody else knows of what is told or asked inside."""
        outer, self.audience = self.audience, self.audience & audience
        try:
            yield
        finally:
            self.audience = outer

    def write(self, kind: str, text: str, who: Sheet, **data: Any) -> None:
        """Say what is written on a sheet, to those who may read it."""
        self.say(kind, text, who, audience=who.audience, **data)

    def whisper(self, who: Sheet, text: str, lead: str = "") -> None:
        """Tell this character's player and the host, and keep it where a phone that slept finds it.

        In the story, `lead` goes before the text.
        """
        said = self.table.whispers.setdefault(who.id, [])
        said.append(Whisper(said[-1].number + 1 if said else 1, text, self.by == who.id))
        del said[:-_WHISPERS_KEPT]
        self.say("whisper", f"{lead}: {text}" if lead else text, who, audience=who.in_private)

    def dice(
        self, who: Sheet | None, count: int, sides: int, label: str, hint: str = "", **more: Any
    ) -> Steps[list[int]]:
        """`more` are further fields of the Question, such as `faces`, `odds` and `secret`."""
        question = Question("dice", _name(who), label, hint, count=count, sides=sides, **more)
        return self._roll(who, question)

    def throw(
        self, who: Sheet | None, dice: Sequence[tuple[str, str]], label: str, hint: str, **more: Any
    ) -> Steps[list[int]]:
        """Dice of any kinds as one throw. Each is its kind, and a role to tell like dice apart."""
        kinds, roles = zip(*dice, strict=True)
        differ = any(roles) and len(set(dice)) > len(set(kinds))
        question = Question("dice", _name(who), label, hint, roles=roles if differ else (), **more)
        return self._roll(who, question.asking_for(kinds))

    def card(
        self, who: Sheet, label: str, hint: str, *, deck: Callable[[], Iterable[str]], **more: Any
    ) -> Steps[str]:
        """`deck` is a function, since a correction can put a card back while the box waits.

        Where the cards are not equally likely, it gives a mapping from each to its weight.
        """

        def question() -> Question:
            left = deck()
            options = {card: tarot.title(card) for card in left}
            asked = Question("card", who.name, label, hint, count=1, options=options)
            return replace(asked, weights=left if isinstance(left, Mapping) else {}, **more)

        return self._ask(who, question)

    def show_card(self, who: Sheet, card: str, gist: str) -> None:
        """Tell of a turned card, which the displays show large with its gist."""
        turned = TurnedCard(card, tarot.title(card), gist)
        self.say("card", f"{who.name} turns {turned.title}", who, **turned._asdict())

    def choose(
        self, who: Sheet | None, label: str, options: Options, hint: str = "", **more: Any
    ) -> Steps[str]:
        """A choice with one option is not asked."""
        labels = labelled(options)
        if len(labels) == 1:
            return next(iter(labels))
        question = Question("choice", _name(who), label, hint, options=labels, **more)
        return str((yield from self._ask(who, lambda: question)))

    def pick(
        self, who: Sheet | None, label: str, among: Sequence[N], hint: str = "", **more: Any
    ) -> Steps[N | None]:
        """Choose a character or a thing; None where there is none. `labels` may word each name."""
        if not among:
            return None
        ids = {each.name: each.id for each in among}
        labels = more.pop("labels", {name: name for name in ids})
        chosen = yield from self.choose(who, label, labels, hint, meanings=ids, **more)
        return next(each for each in among if each.name == chosen)

    def offer(
        self, who: Sheet | None, label: str, options: Options, hint: str = "", **more: Any
    ) -> Steps[str | None]:
        """An optional choice; None where it is declined, or there is nothing to offer.

        `more` are further fields of the Question, such as `notes`.
        """
        if not options:
            return None
        question = Question("choice", _name(who), label, hint, options=labelled(options), **more)
        chosen: str | None = yield from self._ask(who, lambda: replace(question, optional=True))
        return chosen

    def confirm(self, label: str, job: str) -> Steps[None]:
        """Wait while the host does something with their hands; going on confirms it too."""
        yield from self.offer(None, label, (DONE,), job)

    def open_to(self, cut_ins: Callable[[], Iterable[CutIn]], steps: Steps[R]) -> Steps[R | CutIn]:
        """Take the steps, unless one of the cut-ins is made first; then give that instead."""
        self.cut_ins = cut_ins
        try:
            return (yield from steps)
        except Interrupted as interrupted:
            self.question = None
            return interrupted.cut_in
        finally:
            self.cut_ins = tuple

    def seat(self, sheet: Sheet) -> None:
        if len(self.table.everyone) >= MOST_SEATS:
            raise Refused(f"A table holds {MOST_SEATS} characters. Unseat one first.")
        sheet.drop_ids()
        self.table.seats.append(sheet)
        self.table.identify(self.ids)
        self.say("seat", f"{sheet.name} joins {'the story' if sheet.npc else 'the table'}", sheet)

    def end_session(self) -> None:
        self.table.in_session = False
        self.say("session", f"Session {self.table.session} ends")

    def start_session(self) -> None:
        self.table.session += 1
        self.table.in_session = True
        self.say("session", f"Session {self.table.session} begins")

    def _roll(self, who: Sheet | None, question: Question) -> Steps[list[int]]:
        if not question.count:
            return []
        given: list[str] = yield from self._ask(who, lambda: question)
        thrown, shown, names = [], [], []
        for place, face in enumerate(given):
            die = question.one(place)
            thrown.append(die.number(face))
            shown.append(die.faces[thrown[-1]] if die.fudge else face)
            names.append(die.faces.get(thrown[-1], ""))
        roller = _name(who) or ("The host" if self.table.seats else "Someone")
        self.say(
            "dice", f"{roller} rolls {' '.join(shown)}", who, secret=question.secret, names=names,
            faces=shown, sides=question.sides, label=question.label, dice=list(question.dice),
        )  # fmt: skip
        return thrown

    def _ask(self, who: Sheet | None, question: Callable[[], Question]) -> Steps[Any]:
        more: dict[str, Any] = {} if self.next_odds is None else {"odds": self.next_odds}
        more |= {"who_id": _id(who), "audience": self.audience}
        more["privy"] = who.audience if who else PUBLIC
        self.question, self.next_odds = lambda: _answerable(replace(question(), **more)), None
        answer = yield self.question()
        self.question = None
        return answer


def _answerable(question: Question) -> Question:
    """The box would wait for ever on a question with no answer, so what leads to one is refused."""
    if question.kind != "dice" and not question.options:
        nothing = "no card to turn" if question.kind == "card" else "nothing to choose from"
        raise Refused(f"{question.label} would have {nothing}. Do something else, or undo.")
    return question


def _name(who: Sheet | None) -> str | None:
    return who.name if who else None


def _id(who: Sheet | None) -> str:
    return who.id if who else ""
