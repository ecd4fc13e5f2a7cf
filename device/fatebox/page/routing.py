"""What every route stands on: who may call it, and the one way to act on the box."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from functools import partial, wraps
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from fastapi import APIRouter, Depends, HTTPException, Query, Response, Security
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from fatebox.box.loop import Box
from fatebox.page.feed import PING_S, Events, Feed, Moment, Sources
from fatebox.page.guard import Visitor, visiting
from fatebox.page.joining import Door
from fatebox.page.keys import Keys
from fatebox.referee.view import View
from fatebox.store.records import Applied
from fatebox_rules import Refused
from fatebox_rules.errors import Forbidden
from fatebox_rules.viewers import HOST, TABLE, Viewer

PATIENCE_S = 10
LARGEST_ID = 2**53  # what JavaScript counts exactly, and SQLite too

T = TypeVar("T")
Decorator = Callable[[Callable[..., object]], object]
Id = Annotated[int, Field(ge=0, le=LARGEST_ID)]
Word = Annotated[str, Field(max_length=200)]
Name = Annotated[str, Query(max_length=200)]
Replace = Annotated[bool, Query(description="Else one that is saved already gives 412.")]

# `GET /state` describes the snapshot. As each route's own model it took most of the page's start.
_SNAPSHOT = {"application/json": {"schema": {"$ref": "#/components/schemas/Snapshot"}}}
GIVES_STATE: dict[str, Any] = {"responses": {200: {"content": _SNAPSHOT}}}
_UNBUFFERED = {"x-accel-buffering": "no"}  # else nginx holds a stream back
_BEARER = HTTPBearer(auto_error=False, description="From `fatebox key`, or from pairing.")


@dataclass
class Keyed:
    """A request that came with an `Idempotency-Key`."""

    applied: Applied
    gives_state: bool = False


serving: ContextVar[Keyed | None] = ContextVar("serving", default=None)


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Picked(Body):
    option: Word


class Problem(BaseModel):
    """The cause, and the next step. Nothing has changed."""

    error: str


async def anyone(_: Annotated[object, Security(_BEARER)]) -> Visitor:
    if not (visitor := visiting.get()).viewer:
        why = "That needs a key. Run `fatebox key`, or pick Pair a phone in the set-up menu."
        raise HTTPException(401, why, {"www-authenticate": "Bearer"})
    return visitor


Anyone = Annotated[Visitor, Depends(anyone)]


async def host_only(visitor: Anyone) -> None:
    if visitor.viewer != HOST:
        raise HTTPException(403, "Only the host can do that. Ask them, or pair as the host.")


async def host_or_seat(visitor: Anyone) -> None:
    if visitor.viewer == TABLE:
        raise HTTPException(403, "This key can only watch. Take a seat, or pair as the host.")


async def _viewer(
    visitor: Anyone,
    view: Annotated[
        Literal["host", "table"], Query(description="`host` is all that the key may see.")
    ] = "host",
) -> Viewer:
    return (view == "host" and visitor.viewer) or TABLE


ANY_KEY = [Depends(anyone)]
HOST_ONLY = [Depends(host_only)]
HOST_OR_SEAT = [Depends(host_or_seat)]
Viewing = Annotated[Viewer, Depends(_viewer)]


def media(*types: str) -> dict[str, Any]:
    """Describes a route that gives something other than JSON."""
    content: dict[str, Any] = {kind: {} for kind in types}
    return {"response_class": Response, "responses": {200: {"content": content}}}


@dataclass(frozen=True)
class Served:
    box: Box
    folder: Path
    keys: Keys
    feed: Feed
    address: Callable[[], str]  # `host:port` on the home network; empty while closed to it
    door: Door
    proxy: str  # the name that remote players come in by, if any

    @property
    def playing(self) -> View:
        if not (view := self.box.state.view):
            raise Refused("No campaign is open. Start one first.")
        return view

    @property
    def looking(self) -> tuple[View, Viewer]:
        """The table, and who the visitor is at it."""
        view = self.playing
        return view, _at(view)

    @property
    def actor(self) -> Viewer:
        """For a job: whom its input is made `by`."""
        return _at(self.box.referee.view)

    async def ask(self, job: Callable[[], T]) -> T:
        """Run a job on the referee's thread. One that has not started in time never runs."""
        request, context = serving.get(), copy_context()

        def served() -> T:
            with self.box.referee.serving(request.applied if request else None):
                return context.run(job)

        try:
            return await asyncio.wait_for(asyncio.wrap_future(self.box.call(served)), PATIENCE_S)
        except TimeoutError:
            why = "The referee is not answering. Look at the table before you try again."
            raise HTTPException(503, why) from None

    async def act(self, job: Callable[[], object]) -> Response:
        """The reply is the state that this job left, as the visitor may see it."""

        def then_look() -> Moment:
            job()
            self.box.publish()
            return self.feed.latest

        if request := serving.get():
            request.gives_state = True
        return self.state(at=await self.ask(then_look))

    def state(self, *, at: Moment | None = None, as_table: bool = False) -> Response:
        state = self.state_for(visiting.get(), at=at, as_table=as_table)
        return Response(state, media_type="application/json")

    def state_for(
        self, visitor: Visitor, *, at: Moment | None = None, as_table: bool = False
    ) -> bytes:
        """Empty for a key that has no place at that moment's table."""
        at = at or self.feed.latest
        viewer = visitor.viewer_at(at[1].view)
        return self.feed.state(TABLE if as_table else viewer, at=at) if viewer else b"{}"

    def stream(self, visitor: Visitor, sources: Sources, poll_s: float = PING_S) -> Response:
        events = self.events(visitor, sources, poll_s)
        return StreamingResponse(events, headers=_UNBUFFERED, media_type="text/event-stream")

    def events(self, visitor: Visitor, sources: Sources, poll_s: float = PING_S) -> Events:
        if self.feed.full:
            raise HTTPException(503, "Too many pages are open on this box. Close one.")
        return self.feed.events(sources, lambda: visitor.viewer, poll_s)


class Router(APIRouter):
    """With two more kinds of route, whose whole body is a job for the referee's thread."""

    def __init__(self, served: Served, tag: str, rights: list[Any], prefix: str = "") -> None:
        super().__init__(prefix=prefix, tags=[tag], dependencies=rights)
        self._served = served

    def ask(self, path: str, method: str = "POST", **more: Any) -> Decorator:
        """The reply is what the job returns."""
        return partial(self._add_job, self._served.ask, path, methods=[method], **more)

    def act(self, path: str, method: str = "POST", **more: Any) -> Decorator:
        """The reply is the state that the job left."""
        return partial(
            self._add_job, self._served.act, path, methods=[method], **GIVES_STATE, **more
        )

    def _add_job(
        self,
        run: Callable[..., Awaitable[object]],
        path: str,
        job: Callable[..., object],
        **more: Any,
    ) -> None:
        @wraps(job)
        async def endpoint(**given: object) -> object:
            return await run(partial(job, **given))

        self.add_api_route(path, endpoint, **more)


def _at(view: View | None) -> Viewer:
    if not (viewer := visiting.get().viewer_at(view)):
        raise Forbidden("This key has no seat at this table. Ask the host for one.")
    return viewer
