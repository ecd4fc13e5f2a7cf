"""The door: which name and site a request came by, who sent it, and how large it may be."""

import re
from contextvars import ContextVar
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fatebox.box.loop import Box
from fatebox.page.keys import Keys
from fatebox.page.network import is_ours, local_name
from fatebox.referee.view import View
from fatebox.roster import file as characters
from fatebox.scenarios import reading as scenarios
from fatebox_rules.viewers import HOST, Viewer

COOKIE = "fatebox_key"
COOKIE_S = 400 * 24 * 3600  # the longest that browsers keep one
MOST_BODY_BYTES = 64 * 1024
MOST_PHOTO_BYTES = 20 * 2**20
_MOST_FROM_THE_HOST = {
    "/api/virtual/photo": MOST_PHOTO_BYTES,
    "/api/characters/import": characters.MOST_BYTES,
    "/api/scenarios/import": scenarios.MOST_BYTES,
    "/api/scenarios": 2 * scenarios.MOST_BYTES,  # JSON is longer than the file that it makes
}
# These write what the host sends to the disk as it comes, and have limits of their own.
_UPLOADS = {("POST", "/api/restore"), ("PUT", "/api/taught/die"), ("PUT", "/api/taught/deck")}

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+?)\.?)(?::\d{1,5})?")
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'self'; "
        f"frame-ancestors 'none'; connect-src 'self' http://{local_name()}:*"
    ),
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


@dataclass(frozen=True)
class Visitor:
    """Known by their key alone: where a request seems to come from proves nothing."""

    keys: Keys
    key: str
    box: Box
    from_afar: bool = False  # by the proxy's name

    @property
    def viewer(self) -> Viewer | None:
        """Looked up each time, so that a revoked phone loses its open stream too."""
        return self.viewer_at(self.box.state.view)

    def viewer_at(self, view: View | None) -> Viewer | None:
        """A seat is one campaign's, so it goes by the very view that is shown or played."""
        if self.from_afar and not self.keys.seat_of(self.key, view):
            return None
        return self.keys.viewer_of(self.key, view)


visiting: ContextVar[Visitor] = ContextVar("visiting")


class Guard:
    def __init__(self, app: ASGIApp, keys: Keys, box: Box, proxy: str) -> None:
        self._app, self._keys, self._box = app, keys, box
        self._proxy = proxy.partition(":")[0]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        is_api = scope["path"].startswith("/api/")
        headers = _HEADERS | {"cache-control": "no-store" if is_api else "no-cache"}

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(headers)
            await send(message)

        try:
            shown = _shown_key(request)
            visiting.set(visitor := self._visitor(request, shown))
            if is_api and _is_foreign(request):
                # A key in the address is nothing that a browser adds for a stranger's page.
                if not (scope["method"] == "GET" and shown and visitor.viewer):
                    raise HTTPException(403, "Another site's page cannot use this box.")
                headers["access-control-allow-origin"] = "*"
            if (body := await _whole_body(request, receive, visitor.viewer == HOST)) is not None:
                scope["body"], receive = body, _sent_again(body, receive)
            await self._app(scope, receive, send_with_headers)
        except HTTPException as refused:
            reply = JSONResponse({"error": refused.detail}, refused.status_code)
            await reply(scope, receive, send_with_headers)

    def _visitor(self, request: HTTPConnection, shown: str) -> Visitor:
        match = _HOST.fullmatch(request.headers.get("host", "").lower())
        name = match and (match[1] or match[2])
        if name and name == self._proxy:
            return Visitor(self._keys, shown or request.cookies.get(COOKIE, ""), self._box, True)
        if not name or not is_ours(name):
            raise HTTPException(403, "The box does not answer to that name. Use its address.")
        own = request.cookies.get(own_cookie(request), "")
        held = own if self._keys.is_own(own) else request.cookies.get(COOKIE, "")
        return Visitor(self._keys, shown or held, self._box)


def own_cookie(request: HTTPConnection) -> str:
    """The cookie for the box's own key. Two boxes on one machine share a browser's cookies."""
    return COOKIE + "_" + request.headers["host"].rpartition(":")[2].strip("]")


def give_cookie(response: Response, name: str, key: str) -> None:
    secure = visiting.get().from_afar
    response.set_cookie(name, key, COOKIE_S, secure=secure, httponly=True, samesite="strict")


def _shown_key(request: HTTPConnection) -> str:
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else request.query_params.get("key", "")


def _is_foreign(request: HTTPConnection) -> bool:
    origin, host = request.headers.get("origin"), request.headers["host"].lower()
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
        return True
    return request.headers.get("sec-fetch-site", "none") not in ("same-origin", "none")


async def _whole_body(request: HTTPConnection, receive: Receive, is_host: bool) -> bytes | None:
    """None for an upload that is not known to be small."""
    method, path = request.scope["method"], request.scope["path"]
    most = _MOST_FROM_THE_HOST.get(path, MOST_BODY_BYTES) if is_host else MOST_BODY_BYTES
    too_large = HTTPException(413, f"That is over the limit of {most // 1024:,} KiB. Send less.")
    declared = float(request.headers.get("content-length", 0))
    if is_host and (method, path) in _UPLOADS and not 0 < declared <= most:
        return None
    if declared > most:
        raise too_large
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] != "http.request":
            raise HTTPException(400, "The request was cut short. Send it again.")
        body += message.get("body", b"")
        if len(body) > most:
            raise too_large
        if not message.get("more_body"):
            return bytes(body)


def _sent_again(body: bytes, receive: Receive) -> Receive:
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay
