"""Games, campaigns, and what is made of them after play."""

import asyncio
import random
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Query, Response
from fastapi.responses import StreamingResponse
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from fatebox.games.catalogue import all_games
from fatebox.page.routing import (
    GIVES_STATE,
    HOST_ONLY,
    LARGEST_ID,
    Body,
    Id,
    Router,
    Served,
    Viewing,
    Word,
    media,
)
from fatebox.page.transfer import Held, saved_as
from fatebox.referee.referee import Referee
from fatebox.roster.roster import sample_calls
from fatebox.scenarios.running import take_up
from fatebox.scenarios.shelf import Shelf
from fatebox.store.campaigns import ListedCampaign, copy_aside, free_deleted, list_campaigns
from fatebox.store.database import DATABASE_FILE
from fatebox.store.journal import Journal
from fatebox.telling.fairness import Fairness, read_fairness
from fatebox.telling.formats import Format, as_bytes
from fatebox.telling.story import reading
from fatebox_rules import Call, Refused
from fatebox_rules.scene_moves import CAST, uncast

_MEDIA = {Format.MARKDOWN: "text/markdown", Format.JSON: "application/json", Format.CSV: "text/csv"}

Which = Annotated[str, Query(max_length=200, description="A number or name; else the open one.")]
Session = Annotated[int | None, Query(ge=1, le=LARGEST_ID, description="Else every session.")]


class Started(Body):
    game: Word
    name: Word = ""
    sample: bool = Field(False, description="Seat the game's ready-made characters.")
    scenario: Word = Field("", description="Its title. With `sample`, its own cast is seated.")


class Renamed(Body):
    name: Word


@dataclass(frozen=True)
class Rules:
    id: str
    title: str
    buttons: list[str]


def routes(served: Served) -> Router:
    router = Router(served, "campaigns", HOST_ONLY)
    referee, deleting = served.box.referee, asyncio.Lock()

    @router.get("/games")
    def games() -> list[Rules]:
        """The games that this box referees."""
        return [Rules(g.id, g.title, [button.label for button in g.buttons]) for g in all_games()]

    @router.get("/campaigns")
    def campaigns(
        put_away: Annotated[bool, Query(description="Also those that are put away.")] = False,
    ) -> list[ListedCampaign]:
        """The stored campaigns; the open one comes first."""
        if not (served.folder / DATABASE_FILE).exists():
            return []
        with Journal(served.folder) as journal:
            return list_campaigns(journal, put_away=put_away)

    @router.post("/campaigns", **GIVES_STATE)
    async def start(started: Started) -> Response:
        """Open a new campaign. The others stay stored."""
        shelf, title = Shelf(served.folder), started.scenario
        scenario = await run_in_threadpool(shelf.read, title) if title else None
        if scenario and scenario.game != started.game:
            raise Refused(f"{scenario.title} is for {scenario.game}. Start that game.")

        def job() -> None:
            referee.start(started.game, started.name or (scenario.title if scenario else ""))
            if scenario:
                take_up(referee, scenario)
            if started.sample:
                _seat_samples(referee)

        return await served.act(job)

    @router.act("/campaigns/{id}/resume")
    def resume(id: Id) -> None:
        """Carry on with a stored campaign, even one that is put away."""
        referee.resume(id)

    @router.act("/campaigns/{id}/put-away")
    def put_campaign_away(id: Id) -> None:
        """Take a campaign out of the lists, until it is resumed."""
        referee.put_away(id)

    @router.delete("/campaigns/{id}", **GIVES_STATE)
    async def delete_campaign(id: Id) -> Response:
        """Move a campaign into a data folder of its own, in `set-aside/`."""
        async with deleting:
            await served.ask(lambda: referee.put_away(id))
            await run_in_threadpool(copy_aside, served.folder, id)
            state = await served.act(lambda: referee.delete(id))
            await run_in_threadpool(free_deleted, served.folder)
        return state

    @router.act("/rename")
    def rename(renamed: Renamed) -> None:
        """Rename the open campaign."""
        referee.rename(renamed.name)

    @router.act("/campaigns/{id}/rename")
    def rename_stored(id: Id, renamed: Renamed) -> None:
        """Rename any stored campaign."""
        referee.rename(renamed.name, id)

    @router.get("/export", **media(*_MEDIA.values()))
    def export(
        viewer: Viewing,
        held: Held,
        format: Literal["markdown", "json", "csv"] = "markdown",
        campaign: Which = "",
        session: Session = None,
    ) -> Response:
        """The story as a file, as `fatebox log` writes it."""
        read, chosen = held.enter_context(reading(served.folder, campaign, session)), Format(format)
        name = read.campaign.name + (f" - session {session}" if session else "")
        pieces = as_bytes(read.story(viewer), chosen)
        return StreamingResponse(pieces, 200, saved_as(name, chosen.suffix), _MEDIA[chosen])

    @router.get("/fairness")
    def fairness(
        campaign: Which = "", session: Session = None, by_player: bool = False
    ) -> list[Fairness]:
        """The faces that each kind of die has shown, with a chi-squared test."""
        return read_fairness(served.folder, campaign, session, by_player=by_player)

    return router


def _seat_samples(referee: Referee) -> None:
    """Nobody is at the tray yet, so the box makes whatever rolls they need to join."""
    view = referee.playing
    for call in [Call(CAST)] if uncast(view.table) else sample_calls(view.game):
        referee.move(call.move, call.args)
        while question := referee.playing.question:
            faces = [random.randint(1, question.sides or 1) for _ in range(question.count)]
            value = faces if question.kind == "dice" else random.choice(list(question.options))
            skip = question.optional
            referee.answer(referee.playing.seq, question.kind, None if skip else value, "sample")
