"""The questionnaire: the host asks, and each player answers for the host's eyes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from fatebox_rules import (
    HIDDEN,
    PARAGRAPHS,
    READERS,
    Args,
    Call,
    Choice,
    Kind,
    Line,
    Refused,
    Text,
    Thing,
    Who,
    counted,
    find,
    fold,
    has_no_player,
    move,
)
from fatebox_rules.games.dread_fate.model import Character, Dread, DreadTable
from fatebox_rules.games.dread_fate.question_sets import SETS

GROUP = "Questionnaire"
_QUESTION = Text("question", "Question", longest=300)
_PRIVATE, _SHARED = "player", "table"


class _Answers(Kind):
    """A thing's name stands for its question, where it has no other."""

    def players_form(self, who: Any, thing: Thing) -> Call:
        return Call("answer", {"who": who.id, "thing": thing.name})

    def label_of(self, thing: Thing) -> str:
        return str(thing["question"] or thing.name)

    def describe(self, who: Any, thing: Thing) -> str:
        return str(thing["text"] or ("Not answered yet" if thing["question"] else ""))


ANSWER = _Answers("answer", "Answer", (_QUESTION, PARAGRAPHS, READERS), GROUP)


def keep_audience(stored: dict[str, Any]) -> None:
    """For a thing as version 1 stored it. A written file may leave its kind out."""
    values = stored.setdefault("values", {})
    if fold(str(stored.get("kind") or ANSWER.id)) == ANSWER.id and "owed" not in values:
        hidden = HIDDEN.read(values.get(HIDDEN.name, False), DreadTable(), {})
        values.setdefault(READERS.name, "host" if hidden else _SHARED)


def _asked(who: Character) -> dict[str, Thing]:
    """All but those that the host keeps from the player."""
    return {thing.name: thing for thing in who.having(ANSWER.id) if not thing.hidden}


def progress(table: DreadTable) -> Iterator[Line]:
    """For the board: who has questions left, which only they and the host see."""
    for who in table.players:
        asked = [thing for thing in _asked(who).values() if thing["question"]]
        if left := [thing for thing in asked if not thing["text"]]:
            done, form = f"{len(asked) - len(left)} of {len(asked)} answered", {"who": who.name}
            own = ANSWER.players_form(who, left[0])
            yield Line(who.name, done, Call("answer", form), secret=True, seats=(who.id,), own=own)


def _question(name: str, question: str) -> Thing:
    return Thing(name, ANSWER.id, {"question": question, "readers": _PRIVATE})


_question_move = partial(move, group=GROUP, anytime=True)
_ANYONE = Who(unless=has_no_player, everyone=True)


@_question_move(
    "ask",
    "Ask a question",
    _ANYONE,
    Text("question", "Question", longest=_QUESTION.longest, bare=True),
    Text("name", "Short name", longest=80),
)
def ask(play: Dread, who: Character | str, question: str, name: str) -> None:
    """Add a question of your own to a player's questionnaire."""
    for each in play.table.meant(who):
        if name and each.thing_called(name):
            raise Refused(f"{name} is on {each.name}'s sheet already. Pick another name.")
        numbered = (f"Question {number}" for number in count(len(_asked(each)) + 1))
        called = name or next(text for text in numbered if not each.thing_called(text))
        each.add_thing(_question(called, question or called))
        text = f"{each.name} is asked: {question or called}"
        play.say("question", text, each, audience=each.in_private)


@_question_move(
    "questionnaire",
    "Ready questions",
    _ANYONE,
    Choice("set", "Set", {id: each.label for id, each in SETS.items()}, bare=True),
)
def deal(play: Dread, who: Character | str, set: str | None) -> None:
    """Hand out a ready questionnaire; with no set named, each player gets a different one."""
    dealt = False
    for each in play.table.meant(who):
        in_use = list(map(_set_of, play.table.seats))
        chosen = set or _set_of(each) or min(SETS, key=in_use.count)
        new = {n: q for n, q in SETS[chosen].questions.items() if not _has(each, q)}
        for name, question in new.items():
            names = (f"{name} {number}" if number > 1 else name for number in count(1))
            free = next(text for text in names if not each.thing_called(text))
            each.add_thing(_question(free, question))
        if new:
            dealt, text = True, f"{each.name} has {counted(len(new), 'question')} to answer"
            play.say("question", f"{text}: {SETS[chosen].label}", each, audience=each.in_private)
    if not dealt:
        raise Refused("Those questions are handed out already. Name another set.")


def _has(who: Character, question: str) -> bool:
    return any(thing["question"] == question for thing in who.having(ANSWER.id))


def _set_of(who: Character) -> str | None:
    """Every set has a `Fear` of its own."""
    return next((id for id, each in SETS.items() if _has(who, each.questions["Fear"])), None)


class _Which(Choice):
    """By its name, or by its place in the questionnaire."""

    def read(self, raw: Any, table: Any, args: Args) -> str:
        names = list(self.describe(table, args).options)
        places = {str(place): name for place, name in enumerate(names, 1)}
        return find(str(raw), names) or super().read(places.get(str(raw), raw), table, args)


def _own(args: Args) -> dict[str, Thing]:
    return _asked(args["who"]) if args["who"] else {}


def _first_open(table: DreadTable, args: Args) -> str | None:
    return next((name for name, thing in _own(args).items() if not thing["text"]), None)


def _which(**more: Any) -> _Which:
    return _Which(
        "thing", "Question",
        lambda table, args: {name: ANSWER.label_of(each) for name, each in _own(args).items()},
        ids=lambda table, args: {name: thing.id for name, thing in _own(args).items()},
        required=True, bare=True, **more,
    )  # fmt: skip


def _picked(args: Args) -> Thing:
    return _own(args).get(args["thing"]) or Thing("", ANSWER.id)


def _has_no_questions(table: DreadTable, who: Character) -> str | None:
    none = None if _asked(who) else f"{who.name} has no questionnaire. Hand one out first."
    return has_no_player(table, who) or none


@_question_move(
    "answer",
    "Answer a question",
    Who(unless=_has_no_questions),
    _which(default=_first_open, resets=("text", "readers")),
    Text(
        "text", "Answer", bare=True, longest=PARAGRAPHS.longest, paragraphs=True,
        default=lambda table, args: _picked(args)["text"] or "",
    ),
    replace(
        READERS, options={_PRIVATE: "Player and host", _SHARED: "Everyone"},
        default=lambda table, args: _picked(args)["readers"] or _PRIVATE,
    ),
    own=True,
)  # fmt: skip
def answer(play: Dread, who: Character, thing: str, text: str, readers: str) -> None:
    """Only the player and the host read an answer, unless it is shared."""
    _write(play, who, who.thing(thing), text=text, readers=readers)


@_question_move("share", "Share an answer", Who(unless=_has_no_questions), _which(), own=True)
def share(play: Dread, who: Character, thing: str) -> None:
    """Let the whole table read an answer."""
    _write(play, who, who.thing(thing), readers=_SHARED)


def _write(play: Dread, who: Character, asked: Thing, **values: str) -> None:
    asked.values = ANSWER.values(asked.values | values)
    text = f"{who.name}, asked “{ANSWER.label_of(asked)}”: {asked['text'] or 'no answer yet'}"
    play.say("sheet", text, who, audience=asked.audience(who))
