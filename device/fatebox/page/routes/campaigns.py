"""Games, campaigns, and what is made of them after play."""

import random
from contextlib import closing
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import Field

from fatebox.export.fairness import Fairness, read_fairness
from fatebox.export.formats import Format, as_file
from fatebox.export.story import read_story
from fatebox.games.catalogue import all_games
from fatebox.page.served import (
    GIVES_STATE,
    HOST_ONLY,
    LARGEST_ID,
    Body,
    Id,
    Secrets,
    Served,
    Word,
    media,
)
from fatebox.referee.referee import Referee
from fatebox.store.journal import Campaign, Journal

_MEDIA = {Format.MARKDOWN: "text/markdown", Format.JSON: "application/json", Format.CSV: "text/csv"}

Which = Annotated[str, Query(max_length=200, description="A number or name; else the open one.")]
Session = Annotated[int | None, Query(ge=1, le=LARGEST_ID, description="Else every session.")]


class Started(Body):
    game: Word
    name: Word = ""
    sample: bool = Field(False, description="Seat the game's ready-made characters.")


class Renamed(Body):
    name: Word


@dataclass(frozen=True)
class Rules:
    id: str
    title: str
    buttons: list[str]


def routes(served: Served) -> APIRouter:
    router = APIRouter(tags=["campaigns"], dependencies=HOST_ONLY)
    referee = served.box.referee

    @router.get("/games")
    def games() -> list[Rules]:
        """The games that this box referees."""
        return [Rules(g.id, g.title, [button.label for button in g.buttons]) for g in all_games()]

    @router.get("/campaigns")
    def campaigns() -> list[Campaign]:
        """Every stored campaign; the open one comes first."""
        with closing(Journal(served.folder)) as journal:
            return journal.campaigns()

    @router.post("/campaigns", **GIVES_STATE)
    async def start(started: Started) -> Response:
        """Open a new campaign. The others stay stored."""

        def job() -> None:
            referee.start(started.game, started.name)
            if started.sample:
                _seat_samples(referee)

        return await served.act(job)

    @router.post("/campaigns/{id}/resume", **GIVES_STATE)
    async def resume(id: Id) -> Response:
        """Carry on with a stored campaign."""
        return await served.act(lambda: referee.resume(id))

    @router.post("/rename", **GIVES_STATE)
    async def rename(renamed: Renamed) -> Response:
        """Rename the open campaign."""
        return await served.act(lambda: referee.rename(renamed.name))

    @router.get("/export", **media(*_MEDIA.values()))
    def export(
        secrets: Secrets,
        format: Literal["markdown", "json", "csv"] = "markdown",
        campaign: Which = "",
        session: Session = None,
    ) -> Response:
        """The story as a file, as `fatebox log` writes it."""
        story, chosen = (
            read_story(served.folder, campaign, session, secrets=secrets),
            Format(format),
        )
        name = f"fatebox-{story.campaign.id}" + (f"-session-{session}" if session else "")
        saving = {"content-disposition": f'attachment; filename="{name}{chosen.suffix}"'}
        return Response(as_file(story, chosen), headers=saving, media_type=_MEDIA[chosen])

    @router.get("/fairness")
    def fairness(
        campaign: Which = "", session: Session = None, by_player: bool = False
    ) -> list[Fairness]:
        """The faces that each kind of die has shown, with a chi-squared test."""
        return read_fairness(served.folder, campaign, session, by_player=by_player)

    return router


def _seat_samples(referee: Referee) -> None:
    """Nobody is at the tray yet, so the box makes whatever rolls they need to join."""
    for call in referee.playing.game.sample_seats:
        referee.move(call.move, call.args)
        while question := referee.playing.question:
            faces = [random.randint(1, question.sides or 1) for _ in range(question.count)]
            value = faces if question.kind == "dice" else random.choice(list(question.options))
            skip = question.optional
            referee.answer(referee.playing.seq, question.kind, None if skip else value, "sample")
