"""The FastAPI application: the pages, the API, and one shape for every refusal."""

import json
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from fatebox.box.loop import EXPECTED
from fatebox.page import carrying
from fatebox.page.guard import COOKIE, Guard, give_cookie, own_cookie, visiting
from fatebox.page.idempotency import Idempotency, describe_key
from fatebox.page.keys import Keys, TooManyGuesses, WrongCode
from fatebox.page.routes import (
    access,
    buttons,
    campaigns,
    characters,
    play,
    player,
    scenarios,
    seats,
    setup,
    taught,
    throws,
    watch,
    wifi,
)
from fatebox.page.routing import Problem, Served
from fatebox.page.sources import PageSources
from fatebox.roster.roster import AlreadySaved
from fatebox_rules import Malformed
from fatebox_rules.errors import Forbidden
from fatebox_rules.viewers import HOST
from fatebox_vision.errors import VisionError

API_VERSION = "1"
STATIC = Path(__file__).with_name("static")

_TITLES = {"player": ": your seat", "table": ": the table", "virtual": ": a virtual table"}
_STATUSES = {Forbidden: 403, WrongCode: 403, AlreadySaved: 412, Malformed: 422, VisionError: 422}
_REFUSALS: dict[int | str, dict[str, object]] = {
    "4XX": {"model": Problem, "description": "Refused, and nothing has changed."},
    503: {"model": Problem, "description": "The box is too busy."},
}


def make_app(served: Served, sources: PageSources) -> FastAPI:
    # FastAPI's own documentation pages load scripts from the internet, so they are left out.
    app = FastAPI(
        title="Fatebox",
        version=API_VERSION,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.add_middleware(Idempotency, served=served)
    app.add_middleware(Guard, keys=served.keys, box=served.box, proxy=served.proxy)
    for kind in (*EXPECTED, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _refusal)
    routers = [topic.routes(served, sources) for topic in (watch, setup, wifi)]
    routers += [topic.routes(served) for topic in (play, buttons, throws, player, access, seats)]
    routers += [topic.routes(served) for topic in (campaigns, characters, scenarios, taught)]
    pages = {"/": "host", "/host": "host", "/table": "table", "/P{code}": "host"}
    pages |= {"/player": "player", "/J{code}": "player"}
    if sources.addition:
        addition = sources.addition(served)
        routers.append(addition.routes)
        pages |= addition.pages
    for router in routers:
        describe_key(router)
        app.include_router(router, prefix="/api", responses=_REFUSALS)
    for path, page in pages.items():
        _add_page(app, path, page, served.keys)
    app.include_router(carrying.routes(served), include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app


def _add_page(app: FastAPI, path: str, name: str, keys: Keys) -> None:
    """A page holds nothing until its scripts ask the API, so it needs no key."""
    html = STATIC.with_name("page.html").read_text().format(page=name, title=_TITLES.get(name, ""))

    def page(request: Request) -> Response:
        key = request.query_params.get("key", "")
        if keys.is_own(key) and not visiting.get().from_afar:
            cookie = own_cookie(request)
        elif keys.is_a_players(key) and not _is_the_hosts(request, keys):
            cookie = COOKIE
        else:
            return HTMLResponse(html)
        # As a cookie it opens the other pages too, and is off the screen and out of copied links.
        without_key = RedirectResponse(request.url.path, 303)
        give_cookie(without_key, cookie, key)
        return without_key

    app.add_route(path, page, ["GET"], include_in_schema=False)


def _is_the_hosts(request: Request, keys: Keys) -> bool:
    """A host who opens a player's link keeps their own rights in the other tabs."""
    held = (request.cookies.get(name, "") for name in (own_cookie(request), COOKIE))
    return any(keys.viewer_of(key) == HOST for key in held)


async def _refusal(request: Request, error: Exception) -> Response:
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 409)
    why, headers = str(error), None
    if isinstance(error, HTTPException):
        status, why, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        place = ".".join(str(part)[:40] for part in first["loc"][:3])
        status, why = 422, f"{place}: {first['msg']}. See /api/openapi.json."
    elif isinstance(error, TooManyGuesses):
        status, headers = 429, {"retry-after": str(error.seconds)}
    return Response(json.dumps({"error": why}), status, headers, "application/json")
