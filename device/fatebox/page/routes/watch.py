"""What anyone with a key may read."""

from contextlib import closing
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Query, Response

from fatebox.export.story import Told, tell_all
from fatebox.page.served import GIVES_STATE, LARGEST_ID, Anyone, Secrets, Served, media
from fatebox.store.journal import Journal


def routes(served: Served) -> APIRouter:
    router = APIRouter(tags=["watch"])

    @router.get("/state", **GIVES_STATE)
    async def state(secrets: Secrets) -> Response:
        """The table as it stands."""
        return served.state(secrets=secrets)

    @router.get("/events", **media("text/event-stream"))
    async def events(visitor: Anyone, secrets: Secrets) -> Response:
        """Server-sent events: `state` at once and on every change, and `ping` in a lull."""
        return served.stream(visitor, {"state": lambda: served.feed.state(secrets=secrets)})

    @router.get("/story")
    def story(
        secrets: Secrets,
        before: Annotated[int, Query(ge=0, le=LARGEST_ID, description="A move's id.")] = LARGEST_ID,
        limit: Annotated[int, Query(ge=1, le=200)] = 30,
    ) -> list[Told]:
        """The open campaign's finished moves that stand, newest first."""
        view = served.box.state.view
        with closing(Journal(served.folder)) as journal:
            moves = journal.story(view.last.id if view else None)
            earlier = (move for move in moves if move.id < before)
            return list(islice(tell_all(earlier, secrets=secrets), limit))

    return router
