"""Pairing a device, and shutting one out."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import HTTPException, Request, Response
from pydantic import Field

from fatebox.errors import FateboxError
from fatebox.page.guard import COOKIE, give_cookie, visiting
from fatebox.page.keys import Role
from fatebox.page.routing import HOST_ONLY, Body, Id, Router, Served, media
from fatebox.page.transfer import qr_code
from fatebox.store.pairings import Pairing


class Pair(Body):
    code: Annotated[str, Field(max_length=20)]
    name: Annotated[str, Field(max_length=40)] = ""


class DeviceName(Body):
    name: Annotated[str, Field(max_length=40)]


@dataclass(frozen=True)
class Paired:
    role: Role
    key: str


@dataclass(frozen=True)
class Access:
    network: bool
    pairings: list[Pairing]
    table_key: str  # empty while none can be stored
    table_url: str
    this_pairing: int | None  # the id of the phone that asks


def routes(served: Served) -> Router:
    router = Router(served, "access", [])
    keys = served.keys

    @router.post("/pair")
    def pair(given: Pair, request: Request, response: Response) -> Paired:
        """Trade the code on the box's screen for a key, which a browser also gets as a cookie."""
        if visiting.get().from_afar:
            raise HTTPException(403, "Nothing is paired from afar. Ask the host for your link.")
        held = request.cookies.get(COOKIE, "")
        role, key = keys.pair(given.code, device_name(given.name), held)
        # A host's phone keeps its rights, and a player's its seat.
        if not (keys.pairing_of(held) or (role == "table" and keys.is_a_players(held))):
            give_cookie(response, COOKIE, key)
        return Paired(role, key)

    @router.get("/access", dependencies=HOST_ONLY)
    def access(request: Request) -> Access:
        """The paired phones, and the table view's read-only key."""
        address, key = served.address(), ""
        with suppress(FateboxError):  # the list is still worth showing, and the fault is listed
            key = keys.table_key()
        this = keys.pairing_of(visiting.get().key)
        url = f"http://{address or request.headers['host']}/table?key={key}"
        return Access(bool(address), keys.pairings(), key, url, this.id if this else None)

    @router.get("/access/table-qr", dependencies=HOST_ONLY, **media("image/svg+xml"))
    def table_qr(request: Request) -> Response:
        """The table view's address as a QR code."""
        return qr_code(access(request).table_url)

    @router.put("/access/pairings/{id}", dependencies=HOST_ONLY)
    def rename_pairing(id: Id, given: DeviceName, request: Request) -> Access:
        """Give a phone a name to know it by."""
        keys.rename(id, device_name(given.name))
        return access(request)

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


def device_name(name: str) -> str:
    return "".join(filter(str.isprintable, name)).strip() or "A device"
