"""What a move came to, gravest first. The OLED, the page, the TV and the voice all tell this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from fatebox.store.records import AnyMove
from fatebox_rules import Event, Game, Gravity, Result, Table, counted
from fatebox_rules.dice_kinds import HUNDRED
from fatebox_rules.records import net_changes

Tone = Literal["good", "bad", "plain"]
Moment = Literal["death", "grave", "legendary", ""]
Look = Literal["critical", "great", "good", "success", "mixed", "failure", "dire", "fumble", ""]

_TONES: Mapping[str, Tone] = {"success": "good", "failure": "bad"}
_MOMENTS: Mapping[Gravity, Moment] = {
    Gravity.FATAL: "death",
    Gravity.GRAVE: "grave",
    Gravity.GLORY: "legendary",
}


@dataclass(frozen=True)
class NetChange:
    who: str
    changes: Mapping[str, int]  # {"fate": -2}
    text: str  # "Ann −2 fate, +1 sanity"


@dataclass(frozen=True)
class OwnOutcome:
    """How it went for one character."""

    who: str
    outcome: str
    word: str
    tone: Tone


@dataclass(frozen=True)
class Announcement:
    """A move's verdict as the table is told it. `lines` has every text, in the order to show."""

    title: str
    word: str  # the one large word: a grave event's, else the result's; empty while there is none
    about: str | None  # whose grave word it is
    result: str  # the result's word, also where it is outranked; empty for a plain Done
    tone: Tone
    moment: Moment
    final: bool
    detail: str
    grave: tuple[str, ...]
    stricken: tuple[OwnOutcome, ...]  # the same in a word for each, where room is short
    net: tuple[NetChange, ...]
    each: tuple[OwnOutcome, ...]  # of a group check, so far
    news: tuple[str, ...]
    lines: tuple[str, ...]
    look: Look = ""  # of a degree of success, where the game has them


def announce(
    game: Game[Any, Any], seen: AnyMove, *, table: Table[Any] | None = None
) -> Announcement:
    """Of a move as some viewer sees it. With the `table`, a foe's fall is good news."""
    foes = {sheet.name for sheet in table.seats if sheet.npc} if table else set()
    ranked = sorted(seen.events, key=lambda event: (-game.gravity(event), event.who in foes))
    grave = [event for event in ranked if game.gravity(event) >= Gravity.GLORY]
    stricken = _stricken([e for e in grave if game.gravity(e) >= Gravity.GRAVE], foes)
    gravest = stricken[0] if stricken else None
    net = tuple(_net(who, changes) for who, changes in net_changes(seen.events).items())
    each = tuple(_own_outcome(event) for event in seen.events if event.kind == "outcome")
    result = seen.result
    detail = result.detail if result and not each else ""
    detail = ": ".join(filter(None, [dice_counted(game, seen), detail]))
    news = [event.text for event in ranked if _is_news(game.gravity(event), event)]
    lines = [
        *(event.text for event in grave),
        *(change.text for change in net),
        *(f"{own.who}: {own.word.lower()}" for own in each),
        *filter(None, [detail]),
        *news,
        *(event.text for event in ranked if game.gravity(event) == Gravity.BOOKKEEPING),
    ]
    return Announcement(
        title=seen.title,
        word=gravest.word if gravest else result.word if result else "",
        about=gravest.who if gravest else None,
        result=result.word if result and result.word != Result().word else "",
        tone=gravest.tone if gravest else _tone(result.outcome if result else ""),
        moment=_MOMENTS[game.gravity(grave[0])] if grave else "",
        final=seen.question is None,
        detail=detail,
        grave=tuple(event.text for event in grave),
        stricken=stricken,
        net=net,
        each=each,
        news=tuple(news),
        lines=tuple(lines),
        look=next((look for look in get_args(Look) if result and look == result.look), ""),
    )


def dice_counted(game: Game[Any, Any], seen: AnyMove) -> str:
    """`3 dice`, of a handful that nobody asked for: only its thrower knows if that is all."""
    thrown = next((event for event in seen.events if event.kind == "dice"), None)
    kinds = thrown.data.get("dice") if thrown and seen.call.move == game.unasked else None
    return counted(len(kinds) + kinds.count(HUNDRED), "die", "dice") if kinds else ""


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def amounts(changes: Mapping[str, int]) -> str:
    return ", ".join(f"{signed(change)} {noun}" for noun, change in changes.items())


def _net(who: str, changes: Mapping[str, int]) -> NetChange:
    return NetChange(who, changes, f"{who} {amounts(changes)}")


def _is_news(gravity: Gravity, event: Event) -> bool:
    """A mere change of a number is told by the net change."""
    return gravity == Gravity.NEWS or (gravity == Gravity.CHANGE and not event.net)


def _stricken(gravest_first: Sequence[Event], foes: set[str]) -> tuple[OwnOutcome, ...]:
    worst: dict[str, OwnOutcome] = {}
    for event in gravest_first:
        if event.who and event.word:
            tone: Tone = "good" if event.who in foes else "bad"
            worst.setdefault(event.who, OwnOutcome(event.who, event.kind, event.word, tone))
    return tuple(worst.values())


def _own_outcome(event: Event) -> OwnOutcome:
    outcome = str(event.data.get("outcome", ""))
    word = Result(outcome, event.data.get("headline", "")).word
    return OwnOutcome(event.who or "", outcome, word, _tone(outcome))


def _tone(outcome: str) -> Tone:
    """By the first part of its id: `success-at-a-cost` is a success."""
    return _TONES.get(outcome.partition("-")[0], "plain")
