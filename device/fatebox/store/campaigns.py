"""The campaigns as a list: telling them apart, and moving a deleted one aside."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import chain, count
from pathlib import Path
from typing import Any

from fatebox.errors import FateboxError
from fatebox.files import next_aside, scratch, sync_folder
from fatebox.store.backups import one_at_a_time
from fatebox.store.database import disk_trouble
from fatebox.store.journal import Journal
from fatebox.store.records import Campaign
from fatebox.store.rows import Rows
from fatebox_rules import Game, Malformed
from fatebox_rules.words import fold, listed, pick, quoted


@dataclass(frozen=True)
class ListedCampaign(Campaign):
    """`session` and `played_at` are null for one that is too damaged to open."""

    players: tuple[str, ...] = ()
    session: int | None = None
    played_at: str | None = None  # by the box's clock, which may be wrong
    put_away: bool = False


def list_campaigns(journal: Journal, *, put_away: bool = False) -> list[ListedCampaign]:
    in_play = journal.campaigns()
    found = []
    for campaign in journal.campaigns(put_away=put_away):
        each = ListedCampaign(**vars(campaign), put_away=campaign not in in_play)
        with suppress(FateboxError):
            last = journal.move(journal.head(campaign.id).move)
            seats = journal.table_after(last.id).get("seats", ())
            players = tuple(seat["name"] for seat in seats if not seat.get("npc"))
            each = replace(each, players=players, session=last.session, played_at=iso(last.at))
        found.append(each)
    return found


def iso(seconds: float) -> str | None:
    """None for what is no time, which a row from before checksums may hold."""
    with suppress(ValueError, OverflowError, OSError, TypeError):
        return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
    return None


def pick_campaign(text: str, campaigns: Sequence[Campaign]) -> Campaign:
    """By number, or by name: exactly as typed or else in any letter case."""
    for same in (
        [each for each in campaigns if str(each.id) == text.strip()],
        [each for each in campaigns if each.name == text],
        [each for each in campaigns if fold(each.name) == fold(text)],
    ):
        if len({each.name for each in same}) > 1:
            which = listed((f"{each.id} ({each.name})" for each in same), "or")
            raise Malformed(f"{quoted(text)} fits several campaigns. Give its number: {which}.")
        if same:
            return same[0]  # of namesakes, the one played last
    by_name = {each.name: each for each in reversed(campaigns)}
    known = by_name | {str(each.id): each for each in campaigns}
    return known[pick(text, list(known), "a campaign")]


def free_name(name: str, game: Game[Any, Any], campaigns: Sequence[Campaign]) -> str:
    """With a number after it where it is taken, "Arkham 2"; or with none given, "Fate Core 3"."""
    taken = {each.name for each in campaigns}
    first = 2 if name else 1 + sum(each.game == game.id for each in campaigns)
    names = chain([name], (f"{name or game.title} {number}" for number in count(first)))
    return next(each for each in names if each and each not in taken)


def copy_aside(folder: Path, id: int) -> Path:
    """A new data folder in set-aside/, with this campaign alone."""
    with disk_trouble(), scratch(folder) as staged:
        with Rows(folder) as source, Rows(staged, writing=True) as copy:
            copy.copy_campaign(source, source.campaign(id).id)
        aside = next_aside(folder)
        aside.parent.mkdir(exist_ok=True)
        staged.rename(aside)
        sync_folder(aside.parent)
    return aside


def free_deleted(folder: Path) -> None:
    """The slow half of deleting, for any thread but the referee's."""
    with one_at_a_time, Rows(folder, writing=True) as rows:
        rows.clear_deleted()
