"""Pairing a device, and shutting one out."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import Field

from fatebox.page.guard import COOKIE
from fatebox.page.keys import Pairing, Role, TooManyGuesses, WrongCode
from fatebox.page.qr import qr_code
from fatebox.page.served import HOST_ONLY, Body, Id, Served, media

_COOKIE_S = 400 * 24 * 3600  # the longest that browsers keep one


class Pair(Body):
    code: Annotated[str, Field(max_length=20)]
    name: Annotated[str, Field(max_length=40)] = ""


@dataclass(frozen=True)
class Paired:
    role: Role
    key: str


@dataclass(frozen=True)
class Access:
    network: bool
    pairings: list[Pairing]
    table_key: str
    table_url: str


def routes(served: Served) -> APIRouter:
    router = APIRouter(tags=["access"])
    keys = served.keys

    @router.post("/pair")
    def pair(given: Pair, response: Response) -> Paired:
        """Trade the code on the box's screen for a key, which a browser also gets as a cookie."""
        name = "".join(filter(str.isprintable, given.name)).strip() or "A device"
        try:
            role, key = keys.pair(given.code, name)
        except TooManyGuesses as error:
            raise HTTPException(429, str(error), {"retry-after": str(error.seconds)}) from None
        except WrongCode as error:
            raise HTTPException(403, str(error)) from None
        response.set_cookie(COOKIE, key, _COOKIE_S, httponly=True, samesite="strict")
        return Paired(role, key)

    @router.get("/access", dependencies=HOST_ONLY)
    def access(request: Request) -> Access:
        """The paired phones, and the table view's read-only key."""
        address, key = served.address(), keys.table_key()
        url = f"http://{address or request.headers['host']}/table?key={key}"
        return Access(bool(address), keys.pairings(), key, url)

    @router.get("/access/table-qr", dependencies=HOST_ONLY, **media("image/svg+xml"))
    def table_qr(request: Request) -> Response:
        """The table view's address as a QR code."""
        return qr_code(access(request).table_url)

    @router.delete("/access/pairings/{id}", dependencies=HOST_ONLY)
    def revoke(id: Id, request: Request) -> Access:
        """Shut a phone out, at once."""
        keys.revoke(id)
        return access(request)

    @router.post("/access/table-key", dependencies=HOST_ONLY)
    def renew_table_key(request: Request) -> Access:
        """Make a new key for the table view; the old one stops working."""
        keys.renew_table_key()
        return access(request)

    return router
