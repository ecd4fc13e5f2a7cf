"""Who has which seat: joining, the host's list, and players' requests."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from fastapi import HTTPException, Query, Request, Response
from pydantic import Field, StrictBool

from fatebox.page.guard import COOKIE, give_cookie, visiting
from fatebox.page.keys import WrongCode
from fatebox.page.routes.access import device_name
from fatebox.page.routing import (
    HOST_ONLY,
    HOST_OR_SEAT,
    Anyone,
    Body,
    Id,
    Router,
    Served,
    Word,
    media,
)
from fatebox.page.transfer import qr_code
from fatebox.referee.view import View
from fatebox.store.own_key import new_key
from fatebox.store.pairings import SeatKey
from fatebox_rules import Refused
from fatebox_rules.viewers import HOST

Code = Annotated[str, Field(max_length=20)]
Device = Annotated[str, Field(max_length=40)]


class Knock(Body):
    who: Word = Field(description="A free seat's name or, with `new`, that of one to be made.")
    new: StrictBool = False
    code: Code = ""
    device: Device = ""


class Seating(Body):
    who: Word | None = Field(description="Null lets them make a character.")


class NewSeat(Seating):
    device: Device = Field("A link", description="A name to know the key by.")


class Settling(Body):
    allow: StrictBool = True


@dataclass(frozen=True)
class Lobby:
    """`status` is of this device: `in` once the host has let it in."""

    campaign: str
    game: str
    free: Sequence[str]
    status: Literal["out", "waiting", "refused", "in"]
    key: str = ""  # only in the reply to asking; it works once they are in


@dataclass(frozen=True)
class HeldSeat:
    id: int
    who: str | None  # null while they have no character at the table
    device: str
    making: bool
    paired_at: str


@dataclass(frozen=True)
class GivenSeat(HeldSeat):
    """The key is given only this once."""

    key: str
    url: str  # opens the player's page with it
    remote_url: str | None  # the same through the proxy, where there is one


def routes(served: Served) -> Router:
    router = Router(served, "access", [])
    box, keys, door = served.box, served.keys, served.door

    def admitted(code: str = "") -> str:
        """The visitor's key, if they may ask for a seat."""
        if (visitor := visiting.get()).viewer == HOST:
            raise Refused("This device is the host's. Join on another, or make a link in Set-up.")
        try:
            door.admit(visitor.key, "" if visitor.from_afar else code)
        except WrongCode as error:
            raise HTTPException(401, str(error), {"www-authenticate": "Bearer"}) from None
        return visitor.key

    def lobby(key: str) -> Lobby:
        view, knock = box.referee.playing, door.knock_of(key)
        free, seat = [sheet.name for sheet in door.free_seats(view)], keys.seat_of(key, view)
        is_in = seat and (seat.making or view.table.seated(seat.who))
        found = Lobby(view.campaign.name, view.game.title, free, "in" if is_in else "out")
        return replace(found, status=knock.status) if knock and knock.status != "allowed" else found

    def listed(view: View) -> list[HeldSeat]:
        return [_held(seat, view) for seat in keys.seats(view)]

    def seat_with(id: int) -> SeatKey:
        if not (seat := next((s for s in keys.seats(box.referee.playing) if s.id == id), None)):
            raise Refused(f"No key {id} has a seat in this campaign. List the seats to find it.")
        return seat

    def change(seat: SeatKey, new: SeatKey | None) -> list[HeldSeat]:
        keys.change_seat(seat, new)
        door.let_go(seat)
        return listed(box.referee.playing)

    @router.ask("/join", "GET")
    def look_in(code: Annotated[str, Query(max_length=20)] = "") -> Lobby:
        """The free seats, and the host's answer. It takes the code that is showing for a key."""
        return lobby(admitted(code))

    @router.ask("/join")
    def join(given: Knock, response: Response) -> Lobby:
        """Ask the host for a seat. A browser also gets its key as a cookie."""
        held = admitted(given.code)
        key = held if keys.is_a_players(held) or door.knock_of(held) else new_key()
        door.knock(key, given.who, device_name(given.device), new=given.new)
        give_cookie(response, COOKIE, key)
        return replace(lobby(key), key=key)

    @router.ask("/join", "DELETE")
    def stop_asking() -> None:
        """Take back that request."""
        door.withdraw(admitted())

    @router.get("/join/qr", **media("image/svg+xml"))
    def join_qr(_: Anyone) -> Response:
        """The code for players, while the state says `joining`."""
        if not box.state.joining:
            raise Refused("Nobody is being let in. Pick Let players join in the set-up menu.")
        return qr_code(door.link)

    @router.get("/access/seats", dependencies=HOST_ONLY)
    def seats() -> list[HeldSeat]:
        """The keys that have a place in the open campaign."""
        return listed(view) if (view := box.state.view) else []

    @router.ask("/access/seats", dependencies=HOST_ONLY)
    def give_seat(given: NewSeat, request: Request) -> GivenSeat:
        """Make a key for a player's character, in the open campaign."""
        view, key = box.referee.playing, new_key()
        seat = keys.give_seat(key, view, _id_of(view, given.who), device_name(given.device))
        door.count_phones()
        link, near = f"/player?key={key}", served.address() or request.headers["host"]
        url, far = f"http://{near}{link}", f"https://{served.proxy}{link}" if served.proxy else None
        return GivenSeat(**vars(_held(seat, view)), key=key, url=url, remote_url=far)

    @router.ask("/access/seats/{id}", "PUT", dependencies=HOST_ONLY)
    def move_seat(id: Id, given: Seating) -> list[HeldSeat]:
        """Give that key another character, at once."""
        view, seat, who = box.referee.playing, seat_with(id), given.who
        return change(seat, replace(seat, who=_id_of(view, who), making=not who, seq=view.seq))

    @router.ask("/access/seats/{id}", "DELETE", dependencies=HOST_ONLY)
    def remove_seat(id: Id) -> list[HeldSeat]:
        """Shut that key out of the campaign, at once. The character stays."""
        return change(seat_with(id), None)

    @router.act("/requests/{id}", dependencies=HOST_ONLY)
    def settle_request(id: Id, given: Settling | None = None) -> None:
        """Allow or refuse one of `host.requests`."""
        box.requests.settle(id, allow=not given or given.allow)

    @router.act("/requests/{id}", "DELETE", dependencies=HOST_OR_SEAT)
    def withdraw_request(id: Id) -> None:
        """Take back a request of one's own."""
        found, by = box.requests.find(id), served.actor
        if found and (by == HOST or (by.seat and found.seat == by.seat)):
            box.requests.withdraw(id)

    return router


def _held(seat: SeatKey, view: View) -> HeldSeat:
    sheet = view.table.seated(seat.who)
    return HeldSeat(
        seat.id, sheet.name if sheet else None, seat.device, seat.making, seat.paired_at
    )


def _id_of(view: View, who: str | None) -> str:
    if not who:
        return ""
    if (sheet := view.table.sheet(who)).npc:
        raise Refused(f"{sheet.name} is an NPC, whose sheet is the host's. Pick a player.")
    return str(sheet.id)
