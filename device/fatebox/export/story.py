"""The story as others are told it. The API and the exports share these records."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from fatebox.errors import FateboxError
from fatebox.export.visible import visible
from fatebox.games.catalogue import find_game
from fatebox.games.slips import GameFailed, blamed
from fatebox.store.journal import Campaign, Entry, Journal, Played
from fatebox_rules import Answer, Call, Event, Progress, Refused, Result, replay_what_fits
from fatebox_rules.codec import encode
from fatebox_rules.words import pick


@dataclass(frozen=True)
class Verdict:
    outcome: str
    word: str
    detail: str
    facts: Mapping[str, Any]


@dataclass(frozen=True)
class Told:
    """A move. One that is still open has no `id`, and its `result` is provisional or null."""

    id: int | None
    session: int
    at: str | None  # by the box's clock, which may be wrong: `id` gives the order
    move: str
    title: str
    args: Mapping[str, Any]
    answers: tuple[Answer, ...]
    events: tuple[Event, ...]
    result: Verdict | None
    ref: str = ""  # names it for a drop or a correction, open or finished


@dataclass(frozen=True)
class Story:
    campaign: Campaign
    session: int | None  # None for all of them
    moves: tuple[Told, ...]  # oldest first


def tell(move: Played | Progress, *, secrets: bool, ref: str = "") -> Told | None:
    """Without `secrets`, only what players may see; None where that is nothing.

    A finished move knows its own `ref`.
    """
    if not (shown := visible(move, secrets=secrets)):
        return None
    finished = shown if isinstance(shown, Played) else None
    return Told(
        finished.id if finished else None,
        shown.session if isinstance(shown, Played) else shown.table.session,
        _time(finished.at) if finished else None,
        shown.call.move,
        shown.title,
        encode(shown.call.args),
        tuple(step for step in shown.steps if not isinstance(step, Call)),
        tuple(replace(event, data=encode(event.data)) for event in shown.events),
        _verdict(shown.result) if shown.result else None,
        finished.ref if finished else ref,
    )


def tell_open(move: Progress | None, ref: str, *, secrets: bool) -> Told | None:
    """An open move is part of the story once something has happened in it."""
    told = tell(move, secrets=secrets, ref=ref) if move else None
    return told if told and told.events else None


def tell_all(moves: Iterable[Played], *, secrets: bool) -> Iterator[Told]:
    return filter(None, (tell(move, secrets=secrets) for move in moves))


@contextmanager
def reading(folder: Path, campaign: str = "") -> Iterator[tuple[Journal, Campaign]]:
    """A campaign by number or name, or else the one played last. The box may be running."""
    with closing(Journal(folder)) as journal:
        campaigns = journal.campaigns()
        if not campaigns:
            raise FateboxError(f"No campaign is stored in {folder}. Start one first.")
        known = {c.name: c for c in reversed(campaigns)} | {str(c.id): c for c in campaigns}
        try:
            found = known[pick(campaign, list(known), "a campaign")] if campaign else campaigns[0]
        except Refused as error:
            raise FateboxError(str(error)) from None
        yield journal, found


def standing(journal: Journal, campaign: Campaign, session: int | None = None) -> list[Played]:
    """The moves that were not taken back, oldest first."""
    moves = []
    sessions = 0
    for move in journal.story(journal.head(campaign.id).move):
        sessions = max(sessions, move.session)
        if session is not None and move.session < session:
            break
        if session in (None, move.session):
            moves.append(move)
    if not moves:
        raise FateboxError(f"{campaign.name} has no session {session}. Pick 1 to {sessions}.")
    return moves[::-1]


def read_story(folder: Path, campaign: str, session: int | None, *, secrets: bool) -> Story:
    with reading(folder, campaign) as (journal, found):
        head = journal.head(found.id)
        moves = list(tell_all(standing(journal, found, session), secrets=secrets))
        opened = tell_open(_open_move(journal, found, head), head.open_ref, secrets=secrets)
    if opened and session in (None, opened.session):
        moves.append(opened)
    return Story(found, session, tuple(moves))


def _open_move(journal: Journal, campaign: Campaign, head: Entry) -> Progress | None:
    """It is stored as its answers alone, so it is left out while its game is missing."""
    if not head.open:
        return None
    try:
        game = find_game(campaign.game)
        with blamed(game, head.open[0].move):
            return replay_what_fits(game, game.load(journal.table_after(head.move)), *head.open)
    except (Refused, GameFailed):
        return None


def _verdict(result: Result) -> Verdict:
    return Verdict(result.outcome, result.word, result.detail, encode(result.facts))


def _time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
