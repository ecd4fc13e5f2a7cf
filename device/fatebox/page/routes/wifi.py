"""Away from home: which network the box is on, and what time it is."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from fatebox.errors import FateboxError
from fatebox.page.routing import HOST_ONLY, Body, Router, Served
from fatebox.page.sources import PageSources
from fatebox.settings.sections import WifiMode
from fatebox.wifi.status import NOT_ALLOWED, WifiStatus

if TYPE_CHECKING:
    from fatebox.wifi.part import Wifi


class WifiChoice(Body):
    mode: WifiMode


class NetworkName(Body):
    name: Annotated[str, Field(min_length=1, max_length=32)]


class NetworkToJoin(NetworkName):
    password: Annotated[str, Field(max_length=64)] = ""


class Time(Body):
    now: Annotated[float, Field(ge=1.7e9, le=4e9, description="In seconds since 1970.")]


def routes(served: Served, sources: PageSources) -> Router:
    router = Router(served, "Wi-Fi", HOST_ONLY)

    def wifi() -> "Wifi":
        if not sources.wifi:
            raise FateboxError(NOT_ALLOWED)
        return sources.wifi

    @router.get("/wifi")
    def wifi_status() -> WifiStatus:
        """The network that the box is on, those nearby, and the password of its own."""
        return sources.wifi.status if sources.wifi else WifiStatus()

    @router.act("/wifi/mode", "PUT")
    def choose_wifi(given: WifiChoice) -> None:
        """When the box makes its own network. Any change comes a moment after the reply."""
        wifi().choose(given.mode)

    @router.act("/wifi/join")
    def join_wifi(given: NetworkToJoin) -> None:
        """Move to another network. If that fails, the box comes back, and `failure` says why."""
        wifi().join(given.name, given.password)

    @router.act("/wifi/forget")
    def forget_wifi(given: NetworkName) -> None:
        """Forget a network that was joined from here."""
        wifi().forget(given.name)

    @router.act("/wifi/scan")
    def scan_wifi() -> None:
        """Look again for networks."""
        wifi().scan()

    @router.act("/wifi/password")
    def renew_wifi_password() -> None:
        """Give its own network a new password, which every device must be given."""
        wifi().renew()

    @router.put("/time", status_code=204)
    def tell_time(given: Time) -> None:
        """An installed box that has had no time from the internet goes by this, until it stops."""
        served.box.calendar.tell(given.now)

    return router
