"""What a Dread Fate sheet holds besides tokens: answers, injuries, insights owed, and items."""

from dataclasses import replace
from typing import Any

from fatebox_rules import (
    CLUE,
    HIDDEN,
    PARAGRAPHS,
    Kind,
    Number,
    Refused,
    Text,
    Thing,
    Using,
    Who,
    absent,
    move,
    tell_clue,
)
from fatebox_rules.games.dread_fate.model import Character, Dread, DreadTable
from fatebox_rules.games.dread_fate.questionnaire import ANSWER

_OWED = Number("owed", "How many", 1, 99, default=1)
_COUNT = Number("count", "How many", 0, 999, default=1)


class _Insights(Kind):
    def describe(self, who: Any, thing: Thing) -> str:
        return ", ".join(filter(None, [f"{thing['owed']} owed", thing["text"]]))


class _Items(Kind):
    def describe(self, who: Any, thing: Thing) -> str:
        count = {0: "none left", 1: ""}.get(_count(thing), f"{_count(thing)} left")
        return ", ".join(filter(None, [count, thing["text"]]))


INJURY = Kind("injury", "Injury", (PARAGRAPHS,), "Injuries")
INSIGHT = _Insights("insight", "Insight", (_OWED, PARAGRAPHS), "Insights owed")
ITEM = _Items("item", "Item", (_COUNT, PARAGRAPHS), "Carried")
KINDS = (ANSWER, INJURY, INSIGHT, ITEM)
_CARRIED = Using("thing", "Which", (ITEM,), required=True, bare=True, resets=("count",))
_WHICH = Using("using", "From", (INSIGHT,))


def gain_insight(play: Dread, who: Character, source: str) -> None:
    """It stays on the sheet, under the card or sign that gave it, until the host has told it."""
    name = f"Insight of {source}"
    if owed := next((each for each in INSIGHT.held(play.table, who) if each.name == name), None):
        owed.values["owed"] = min(owed["owed"] + 1, _OWED.high)
    else:
        who.things.append(Thing(name, INSIGHT.id, {"owed": 1}))
    play.say("insight", f"{who.name} gains an insight", who)


def insights_owed(table: DreadTable, who: Character) -> int:
    return sum(thing["owed"] for thing in INSIGHT.held(table, who))


def _owed_none(table: DreadTable, who: Character) -> str | None:
    return None if insights_owed(table, who) else f"{who.name} is owed no insight."


@move(
    "insight",
    "Give an insight",
    Who(unless=_owed_none),
    replace(_WHICH, default=_WHICH.first),
    Text("text", "What they learn", bare=True, longest=1000),
    replace(HIDDEN, label="In a whisper", default=True),
    CLUE,
    anytime=True,
)
def tell_insight(
    play: Dread, who: Character, using: str | None, text: str, hidden: bool, clue: str
) -> None:
    """Whisper an insight that is owed; with no text, it is the scene's next clue, if any."""
    thing, *_ = _WHICH.things(play.table, who, using) or INSIGHT.held(play.table, who)
    thing.values["owed"] -= 1
    if not thing["owed"]:
        who.things.remove(thing)
    play.say("insight", f"{who.name} has their insight", who)
    if text and hidden:
        play.whisper(who, text)
    elif text:
        play.say("note", text, who)
    tell_clue(play, clue, who if hidden else None)


def _count(thing: Thing) -> int:
    return int(thing.values.get("count", _COUNT.default))


def _empty_handed(table: DreadTable, who: Character) -> str | None:
    return None if ITEM.held(table, who) else f"{who.name} carries nothing."


def _takes_nothing(table: DreadTable, who: Character) -> str | None:
    return absent(table, who) if who.in_the_story else f"{who.name} is {who.condition}."


@move(
    "give",
    "Hand a thing over",
    Who(unless=_empty_handed),
    _CARRIED,
    Who("to", "To", unless=_takes_nothing),
    replace(_COUNT, default=_CARRIED.gives("count", _COUNT.default)),
    group="Sheet",
    anytime=True,
)
def give(play: Dread, who: Character, thing: str | None, to: Character, count: int) -> None:
    """Pass something that is carried, or some of it, to another sheet; also from the dead."""
    if not thing or to is who:
        raise Refused("That would hand nothing over. Pick a thing, and someone else to take it.")
    item = who.thing(thing)
    left = _count(item) - count
    if left < 0 or (left and not count):
        raise Refused(f"{who.name} has {_count(item)} of {item.name}. Hand over 1 to that many.")
    if theirs := to.thing_called(item.name):
        if (theirs.kind, theirs.hidden) != (item.kind, item.hidden):
            raise Refused(f"{to.name}'s sheet has another {theirs.name}. Rename one of them first.")
        theirs.values["count"] = min(_count(theirs) + count, _COUNT.high)
    else:
        to.add_thing(Thing(item.name, ITEM.id, item.values | {"count": count}))
    item.values["count"] = left
    if not left:
        who.things.remove(item)
    what = item.name if count <= 1 else f"{item.name} ({count})"
    known_to = item.audience(to if who.npc else who)
    play.say("sheet", f"{to.name} gets {what} from {who.name}", to, audience=known_to)
