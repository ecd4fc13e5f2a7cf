"""How a move that is played again differs from what it was, and asking the host about that."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from fatebox.games.slips import AnyGame
from fatebox.store.rewriting import Effect, Waiting
from fatebox_rules import Call, Event, Gravity, Table
from fatebox_rules.questions import Question
from fatebox_rules.replay import Progress

KEEP, GO_ON = "keep", "go-on"
_LABEL = "This would change"


def grave_events(game: AnyGame, events: Sequence[Event]) -> tuple[Event, ...]:
    """Those that are part of a verdict."""
    return tuple(e for e in events if e.kind == "outcome" or game.gravity(e) >= Gravity.GLORY)


def all_secret(events: Sequence[Event]) -> bool:
    return bool(events) and all(event.secret for event in events)


def effect(move: Waiting, words: str, *, secret: bool = False) -> Effect:
    return Effect(f"{move.title}: {words}", secret or move.secret)


def differences(game: AnyGame, was: Waiting, now: Progress, *, whole: bool) -> Iterator[Effect]:
    """Until the move is `whole`, only what has come of it so far is known."""
    if whole and (before := was.result) and (after := now.result):
        if before.word != after.word:
            yield effect(was, f"{before.word} becomes {after.word}")
        elif before.outcome != after.outcome:
            yield effect(was, f"{before.outcome} becomes {after.outcome}")
    gone = list(was.grave)
    for event in grave_events(game, now.events):
        if same := next((old for old in gone if _alike(old, event)), None):
            gone.remove(same)
        else:
            yield effect(was, f"now “{event.text}”", secret=event.secret)
    if whole:
        yield from (effect(was, f"no longer “{e.text}”", secret=e.secret) for e in gone)


def for_the_table(effects: Sequence[Effect]) -> list[str]:
    hidden = ["Something that only the host sees"] if any(e.secret for e in effects) else []
    return [*(each.text for each in effects if not each.secret), *hidden]


def asking(effects: Sequence[Effect], table: Table[Any], opened: Progress | None) -> Progress:
    """The host's choice, over the table as it still is. Keeping comes first, for a stray press."""
    options = {KEEP: "Leave it as it was", GO_ON: "Go on"}
    question = Question("choice", None, _LABEL, "; ".join(for_the_table(effects)), options=options)
    if opened:
        return replace(opened, question=question, result=None, openings=())
    return Progress(Call("correct"), "Taking back", (), table, (), question, None)


def _alike(old: Event, new: Event) -> bool:
    whose = old.who_id == new.who_id if old.who_id and new.who_id else old.who == new.who
    was, now = ((event.kind, event.word, event.data.get("outcome")) for event in (old, new))
    return whose and was == now
