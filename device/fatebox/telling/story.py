"""The story as others are told it. The API and the exports share these records."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from fatebox.errors import FateboxError
from fatebox.games.catalogue import stored_game
from fatebox.games.slips import GameFailed, blamed
from fatebox.store.campaigns import iso, pick_campaign
from fatebox.store.journal import Journal
from fatebox.store.records import AnyMove, Campaign, Played
from fatebox.telling.recap import Memory, Recap, turns_a_session
from fatebox.telling.visible import visible
from fatebox_rules import Refused, fold, records
from fatebox_rules.codec import encode
from fatebox_rules.records import why_of
from fatebox_rules.replay import Progress, replay_what_fits
from fatebox_rules.viewers import HOST, TABLE, Viewer


@dataclass(frozen=True)
class Event:
    """A thing that a move did."""

    kind: str
    text: str
    who: str | None
    data: Mapping[str, Any]
    secret: bool  # the table is not told it
    known_to: str = ""  # of a secret, in words: "host only", or "Ann and the host"


@dataclass(frozen=True)
class Answer:
    """What a question was given."""

    kind: str
    who: str | None
    value: list[str] | str | None  # faces as shown, a card, an option, or null for a skip
    die: str
    source: str
    secret: bool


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
    pictures: tuple[str, ...] = ()  # of its throws and cards, oldest first: `GET pictures/NAME`
    why: str = ""  # what a roll was for; its first event says so too


@dataclass(frozen=True)
class Story:
    campaign: Campaign
    session: int | None  # None for all of them
    moves: Iterable[Told]  # oldest first; they are read as they are wanted, and only once
    # Of a move that ended a session, by its id, once that move has been read.
    recaps: Mapping[int | None, Recap] = field(default_factory=dict)


def tell(move: AnyMove, viewer: Viewer) -> Told | None:
    """None where the viewer does not know of it."""
    return told(seen, with_answers=viewer == HOST) if (seen := visible(move, viewer)) else None


def told(seen: AnyMove, *, with_answers: bool) -> Told:
    """Of a move as some viewer sees it."""
    given = [step for step in seen.steps if isinstance(step, records.Answer)]
    shown = given if with_answers else ()
    answers = tuple(Answer(a.kind, a.who, a.value, a.die, a.source, a.secret) for a in shown)
    pictures = tuple(answer.picture for answer in given if answer.picture)
    if isinstance(seen, Played):  # it has been through JSON already
        id, session, at = seen.id, seen.session, None if seen.lost else iso(seen.at)
        args, facts = seen.call.args, seen.result.facts
        events = tuple(_event(event, event.data) for event in seen.events)
    else:
        id, session, at, events = None, seen.table.session, None, told_events(seen.events)
        args, facts = encode(seen.call.args), encode(seen.result.facts if seen.result else {})
    verdict = Verdict(r.outcome, r.word, r.detail, facts) if (r := seen.result) else None
    return Told(
        id, session, at, seen.call.move, seen.title, args, answers, events, verdict, seen.ref,
        pictures, why_of(seen.events),
    )  # fmt: skip


def told_events(events: Iterable[records.Event]) -> tuple[Event, ...]:
    return tuple(_event(event, encode(event.data)) for event in events)


def _event(event: records.Event, data: Mapping[str, Any]) -> Event:
    known_to = "host only" if event.secret else ""
    if event.secret and event.seats:
        known_to = f"{event.who} and the host" if [*event.seats] == [event.who_id] else "private"
    return Event(event.kind, event.text, event.who, data, event.secret, known_to)


def tell_open(move: Progress | None, viewer: Viewer) -> Told | None:
    """An open move is part of the story once something has happened in it."""
    opened = tell(move, viewer) if move else None
    return opened if opened and opened.events else None


def tell_all(moves: Iterable[Played], viewer: Viewer) -> Iterator[Told]:
    return filter(None, (tell(move, viewer) for move in moves))


class Reading:
    """A stored campaign as it stood when this was made. The box may play on meanwhile."""

    def __init__(self, journal: Journal, campaign: Campaign, session: int | None) -> None:
        self.journal, self.campaign, self.session = journal, campaign, session
        self._head = journal.head(campaign.id)
        sessions = journal.move(self._head.move).session
        if session is not None and not 1 <= session <= sessions:
            raise FateboxError(f"{campaign.name} has no session {session}. Pick 1 to {sessions}.")

    def finished(self) -> Iterator[Played]:
        """The moves that were not taken back, oldest first."""
        return self.journal.oldest_first(self._head.move, self.session)

    def opened(self) -> Progress | None:
        """It is stored as its answers alone, so it is left out while its game is missing."""
        if not self._head.open:
            return None
        try:
            game = stored_game(self.campaign.game)
            with blamed(game, self._head.open[0].move):
                move = replay_what_fits(game, game.load(self.table_before(None)), *self._head.open)
        except (Refused, GameFailed):
            return None
        if move and self.session in (None, move.table.session):
            return replace(move, ref=self._head.open_ref)
        return None

    def table_before(self, move: Played | None) -> dict[str, Any]:
        """None stands for the open move."""
        return self.journal.table_after((move.previous or move.id) if move else self._head.move)

    def seat_of(self, who: str) -> Viewer:
        """By today's name; or by their last, for someone who has left the table."""
        try:
            sheet = stored_game(self.campaign.game).load(self.table_before(None)).sheet(who)
        except Refused as error:
            for move in self.journal.story(self._head.move):
                for event in move.events:
                    if event.who_id and fold(event.who or "") == fold(who):
                        return Viewer("seat", event.who_id)
            raise FateboxError(str(error)) from None
        return TABLE if sheet.npc else Viewer("seat", sheet.id)

    def story(self, viewer: Viewer) -> Story:
        opened = tell_open(self.opened(), viewer)
        recaps: dict[int | None, Recap] = {}
        moves = chain(tell_all(self._recapped(recaps), viewer), filter(None, [opened]))
        return Story(self.campaign, self.session, moves, recaps)

    def _recapped(self, recaps: dict[int | None, Recap]) -> Iterator[Played]:
        """The finished moves. While its game is missing, a story has no recaps."""
        try:
            game = stored_game(self.campaign.game)
        except (Refused, GameFailed):
            yield from self.finished()
            return
        for _, moves in groupby(self.finished(), lambda move: move.session):
            memory = Memory(game)
            for move in moves:
                memory.add(move)
                if turns_a_session(move):
                    with suppress(Refused, FateboxError), blamed(game, "a recap"):
                        if not (table := game.load(self.journal.table_after(move.id))).in_session:
                            recaps[move.id] = memory.recap(table)
                yield move


@contextmanager
def reading(folder: Path, campaign: str = "", session: int | None = None) -> Iterator[Reading]:
    """A campaign by number or name, or else the one played last; all of it, or one session."""
    with Journal(folder) as journal:
        campaigns = journal.campaigns(put_away=True)
        if not campaigns:
            raise FateboxError(f"No campaign is stored in {folder}. Start one first.")
        try:
            found = pick_campaign(campaign, campaigns) if campaign else campaigns[0]
        except Refused as error:
            raise FateboxError(str(error)) from None
        yield Reading(journal, found, session)
