"""A request that is sent twice with one `Idempotency-Key` is applied once.

A repeat gets the first reply. Only recent replies are kept, and only in memory, so after a restart
a repeat whose reply was the state, or held a key, gets the state as it is then. A refusal is not
remembered.
"""

import asyncio
import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.routing import APIRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fatebox.errors import FateboxError
from fatebox.page.guard import visiting
from fatebox.page.routing import Keyed, Served, serving
from fatebox.store.records import Applied
from fatebox_rules.viewers import HOST, TABLE

HEADER = "Idempotency-Key"
LONGEST_KEY = 255
_CHANGING = {"POST", "PUT", "PATCH", "DELETE"}
_RECENT_REPLIES = 100
_GIVING_KEYS = ("/api/access", "/api/pair", "/api/join")  # what is stored goes into backups


@dataclass(frozen=True)
class _Reply:
    digest: str
    messages: list[Message]

    @property
    def status(self) -> int:
        return int(self.messages[0]["status"])

    @property
    def body(self) -> bytes:
        return b"".join(message.get("body", b"") for message in self.messages)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        for message in self.messages:
            await send(dict(message))


class Idempotency:
    """Stands behind the guard, which says who is asking and sends its refusals."""

    def __init__(self, app: ASGIApp, served: Served) -> None:
        self._app, self._served = app, served
        self._recent: dict[str, _Reply] = {}
        self._running: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        if request.method not in _CHANGING or HEADER not in request.headers:
            await self._app(scope, receive, send)
            return
        applied = Applied(_key(request), _digest(request))
        async with self._running.setdefault(applied.key, asyncio.Lock()):
            reply = await self._repeat(applied) or await self._first(request, applied)
        await reply(scope, receive, send)

    async def _repeat(self, applied: Applied) -> ASGIApp | None:
        found = self._recent.get(applied.key) or await self._stored(applied.key)
        if found and found.digest != applied.digest:
            raise HTTPException(422, f"That {HEADER} came with another request. Use a new one.")
        if not isinstance(found, Applied):
            return found
        if found.reply is None:
            return self._served.state()
        return Response(found.reply, found.status, media_type="application/json")

    async def _stored(self, key: str) -> Applied | None:
        """A store that does not open has applied nothing, and must not hinder its repair."""
        with suppress(FateboxError):
            if _may_act():
                return await self._served.ask(lambda: self._served.box.referee.applied(key))
        return None

    async def _first(self, request: Request, applied: Applied) -> ASGIApp:
        reply, keyed = _Reply(applied.digest, []), Keyed(applied)

        async def collect(message: Message) -> None:
            reply.messages.append(message)

        token = serving.set(keyed)
        try:
            await self._app(request.scope, request.receive, collect)
        finally:
            serving.reset(token)
        if reply.status < 400:
            self._recent[applied.key] = reply
            if len(self._recent) > _RECENT_REPLIES:
                del self._recent[next(iter(self._recent))]
            if _may_act():
                holds_key = request.url.path.startswith(_GIVING_KEYS)
                own = replace(applied, status=reply.status, reply=reply.body)
                await self._remember(applied if keyed.gives_state or holds_key else own)
        return reply

    async def _remember(self, applied: Applied) -> None:
        """A change to a campaign has stored its request already; any other is stored here."""
        referee = self._served.box.referee

        def remember() -> None:
            with suppress(FateboxError):
                if referee.applied(applied.key) != applied:
                    referee.remember(applied)

        with suppress(HTTPException):
            await self._served.ask(remember)


def describe_key(router: APIRouter) -> None:
    """Put the header in the OpenAPI description of every route that takes it."""
    parameter = {
        "name": HEADER,
        "in": "header",
        "description": "Sent again with the same key, the request is applied once.",
        "schema": {"type": "string", "minLength": 1, "maxLength": LONGEST_KEY},
    }
    for route in router.routes:
        if isinstance(route, APIRoute) and _CHANGING.intersection(route.methods or ()):
            route.openapi_extra = {"parameters": [parameter], **(route.openapi_extra or {})}


def _may_act() -> bool:
    return visiting.get().viewer not in (None, TABLE)


def _key(request: Request) -> str:
    """Each device has keys of its own, and loses them with its rights."""
    visitor = visiting.get()
    if not 0 < len(given := request.headers[HEADER]) <= LONGEST_KEY:
        raise HTTPException(422, f"Send an {HEADER} of 1 to {LONGEST_KEY} characters.")
    # Not the seat itself, which the very request may bring.
    rights = visitor.viewer and (HOST if visitor.viewer == HOST else TABLE)
    return _hashed(repr((rights, visitor.key, given)).encode())


def _digest(request: Request) -> str:
    """A large upload, which the guard does not hold, goes by its length."""
    start = repr((request.method, request.url.path, request.url.query)).encode()
    length = request.headers.get("content-length", "0").encode()
    return _hashed(start + request.scope.get("body", length))


def _hashed(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
