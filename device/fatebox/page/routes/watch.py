"""What anyone with a key may read."""

import threading
from collections.abc import Sequence
from functools import cache, partial
from itertools import islice
from typing import Annotated, Literal

import cv2
from fastapi import HTTPException, Query, Response

from fatebox.box.shapes import Snapshot
from fatebox.page.routing import (
    ANY_KEY,
    LARGEST_ID,
    Anyone,
    Id,
    Name,
    Router,
    Served,
    Viewing,
    media,
)
from fatebox.page.sources import PageSources
from fatebox.referee.sight import sight
from fatebox.render.deck import draw_card
from fatebox.store.journal import Journal
from fatebox.taught.in_use import InUse
from fatebox.telling.at_hand import at_hand
from fatebox.telling.story import Told, tell_all, tell_open
from fatebox.voice import espeak
from fatebox_rules import Malformed, Topic, tarot
from fatebox_rules.lookup import look_up
from fatebox_rules.viewers import HOST, TABLE

# Tells the page that the sound has no words, so that it may read them out itself.
_WORDLESS = {"fatebox-wordless": "1"}


def routes(served: Served, sources: PageSources) -> Router:
    router = Router(served, "watch", ANY_KEY)
    # Its own reading of the shelf, so that a box with no camera shows its deck too.
    in_use, reading = InUse(served.folder, lambda fault: None), threading.Lock()

    @router.get("/state", response_model=Snapshot)
    async def state(viewer: Viewing) -> Response:
        """The table as it stands."""
        return served.state(as_table=viewer == TABLE)

    @router.get("/events", **media("text/event-stream"))
    async def events(visitor: Anyone, view: Literal["host", "table"] = "host") -> Response:
        """Server-sent events: `state` at once and on every change, and `ping` in a lull."""
        state = partial(served.state_for, visitor, as_table=view == "table")
        return served.stream(visitor, {"state": state})

    @router.get("/story")
    def story(
        viewer: Viewing,
        before: Annotated[int, Query(ge=0, le=LARGEST_ID, description="A move's id.")] = LARGEST_ID,
        limit: Annotated[int, Query(ge=1, le=200)] = 30,
    ) -> list[Told]:
        """The open campaign's moves that stand, newest first.

        The first page also has the open move, with no `id`, once something has happened in it.
        """
        if not (view := served.box.state.view):
            return []
        opened = tell_open(view.open, viewer) if before == LARGEST_ID else None
        with Journal(served.folder) as journal:
            earlier = journal.story(journal.newest_before(view.last.id, before))
            return [*filter(None, [opened]), *islice(tell_all(earlier, viewer), limit)]

    @router.get("/topics")
    def topics() -> Sequence[Topic]:
        """All that the open campaign's game explains."""
        return served.playing.game.all_topics

    @router.get("/topics/found")
    def topics_found(name: Name) -> Sequence[Topic]:
        """Those that a name means, as for `lookup` in typed play; there may be none."""
        try:
            return look_up(served.playing.game.all_topics, name)
        except Malformed:
            return ()

    @router.get("/topics/at-hand")
    def topics_at_hand() -> Sequence[Topic]:
        """Those that the move shown and the players' conditions bring up."""
        view, viewer = served.looking
        seen = sight(view, TABLE if viewer == HOST else viewer)
        return at_hand(view.game, view.table, seen.move, seen.seats)

    @router.get("/cards/{card}/picture", **media("image/jpeg"))
    def card_picture(card: str) -> Response:
        """A card as the deck in use was taught it, or else from the project's own deck."""
        with reading:
            in_use.refresh()
            face = in_use.deck.faces.get(card := tarot.parse_card(card))
            return Response(face.jpeg if face else _drawn(card), media_type="image/jpeg")

    @router.get("/pictures/{name}", **media("image/jpeg"))
    def tray_picture(name: str) -> Response:
        """One of a move's `pictures`. Its name is random, and told only to those who may see it."""
        if not (sources.keeper and (picture := sources.keeper.picture(name))):
            raise HTTPException(404, "That picture is no longer kept.")
        return Response(picture, media_type="image/jpeg")

    @router.get("/speech/{number}", **media("audio/wav"))
    def speech(number: Id) -> Response:
        """The sound of the state's `speech`, for as long as that has this number."""
        if not (wav := sources.speech(number)):
            raise HTTPException(404, "That is no longer being said. Look at the state's speech.")
        return Response(wav, 200, {} if espeak.is_installed() else _WORDLESS, "audio/wav")

    return router


@cache
def _drawn(card: str) -> bytes:
    return cv2.imencode(".jpg", draw_card(card))[1].tobytes()
