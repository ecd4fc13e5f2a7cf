"""Carrying a browser's key from one of the box's addresses to the next.

A cookie belongs to an address, but the box's `.local` name is the same on every network. So a
browser that can find that name passes by it (js/carry.js says when), leaves a spare key there, and
comes back with the better of the two. Only a ticket, good once and briefly, is ever in an address.
"""

import re
import secrets
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from fatebox.page.guard import COOKIE, COOKIE_S, give_cookie, visiting
from fatebox.page.network import local_name
from fatebox.page.routing import Served
from fatebox.store.pairings import digest
from fatebox_rules.viewers import HOST

TICKET_S = 30
_SPARE, _PATH = "fatebox_spare", "/carry"
_MOST_TICKETS = 200
_OWN_PAGE = re.compile(r"/\w*([?#][!-~]*)?", re.ASCII)


def routes(served: Served) -> APIRouter:
    router, keys, box = APIRouter(prefix=_PATH), served.keys, served.box
    tickets: dict[str, tuple[str, float]] = {}  # for the server's own thread alone

    def worth(key: str) -> tuple[bool, ...]:
        """A revoked key is worth nothing, so no spare lets a phone back in."""
        viewer, seat = keys.viewer_of(key), keys.seat_of(key, box.state.view)
        return viewer == HOST, bool(seat), keys.is_a_players(key), bool(viewer)

    def onward(place: str, key: str, to: str) -> Response:
        if visiting.get().from_afar:
            raise HTTPException(403, "No key is carried from afar. Ask the host for your link.")
        ticket = ""
        if any(worth(key)):
            tickets[ticket := secrets.token_urlsafe()] = key, box.clock() + TICKET_S
            if len(tickets) > _MOST_TICKETS:
                del tickets[next(iter(tickets))]
        return RedirectResponse(f"{place}?{urlencode({'ticket': ticket, 'to': to})}", 303)

    def redeem(ticket: str) -> str:
        key, until = tickets.pop(ticket, ("", 0))
        return key if box.clock() < until else ""

    def by_name(request: Request) -> str:
        return f"http://{local_name()}:{request.scope['server'][1]}{_PATH}"

    @router.get("")
    async def which_box(request: Request) -> Response:
        """Another Pi may have the name. `held` only tells one of a browser's keys from another."""
        key = request.cookies.get(COOKIE, "")
        at_the_table = served.address() and not visiting.get().from_afar
        # The way back leads to the box's own address, which would strand whoever came by a proxy.
        is_direct = (request.url.hostname, request.url.port or 80) == tuple(request.scope["server"])
        about = {
            "box": digest(f"box {keys.own}"),
            "name": by_name(request) if at_the_table and is_direct else "",
            "held": digest(f"held {key}") if any(worth(key)) else "",
        }
        return JSONResponse(about, headers={"access-control-allow-origin": "*"})

    @router.get("/out")
    async def leave_address(request: Request, to: str = "/") -> Response:
        return onward(f"{by_name(request)}/by", request.cookies.get(COOKIE, ""), to)

    @router.get("/by")
    async def pass_by_name(request: Request, ticket: str = "", to: str = "/") -> Response:
        """On to the address at which this very request arrived, so never to a stranger's."""
        key = max(redeem(ticket), request.cookies.get(_SPARE, ""), key=worth)
        response = onward("http://{}:{}{}/in".format(*request.scope["server"], _PATH), key, to)
        if any(worth(key)):  # lax, since the browser comes from another site: the box's address
            response.set_cookie(_SPARE, key, COOKIE_S, path=_PATH, httponly=True, samesite="lax")
        return response

    @router.get("/in")
    async def arrive(request: Request, ticket: str = "", to: str = "/") -> Response:
        response = RedirectResponse(to if _OWN_PAGE.fullmatch(to) else "/", 303)
        if worth(key := redeem(ticket)) > worth(request.cookies.get(COOKIE, "")):
            give_cookie(response, COOKIE, key)
        return response

    return router
