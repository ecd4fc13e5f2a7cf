"""The profiles that the box gives NetworkManager. Each value comes with its D-Bus type."""

import re
from dataclasses import dataclass
from typing import Literal
from uuid import uuid4

from fatebox.errors import FateboxError
from fatebox.wifi.own import ADDRESS, OwnNetwork

OWN_ID = "Fatebox's own"
JOINED_ID = "Fatebox: "  # and the name. No other profile is ever changed or deleted.
WIRELESS, SECURITY = "802-11-wireless", "802-11-wireless-security"
_PMF_OFF = 1  # with it on, phones cannot join a Pi 4
_WPS_OFF = 1  # else its own network offers pairing by PIN, which the box has no way to give

Profile = dict[str, dict[str, tuple[str, object]]]
Security = Literal["open", "wpa-psk", "sae", "other"]


@dataclass(frozen=True)
class Network:
    name: str
    strength: int  # of 100
    security: Security


def own_profile(own: OwnNetwork) -> Profile:
    return {
        "connection": _about(OWN_ID) | {"autoconnect": ("b", False)},
        WIRELESS: {"ssid": ("ay", own.name.encode()), "mode": ("s", "ap"), "band": ("s", "bg")},
        SECURITY: {
            "key-mgmt": ("s", "wpa-psk"),
            "proto": ("as", ["rsn"]),
            "pairwise": ("as", ["ccmp"]),
            "group": ("as", ["ccmp"]),
            "pmf": ("i", _PMF_OFF),
            "wps-method": ("u", _WPS_OFF),
            "psk": ("s", own.password),
        },
        "ipv4": {
            "method": ("s", "shared"),
            "address-data": ("aa{sv}", [{"address": ("s", ADDRESS), "prefix": ("u", 24)}]),
        },
        "ipv6": {"method": ("s", "disabled")},
    }


def guest_profile(name: str, password: str, seen: Network | None) -> Profile:
    """A network that is not `seen` may be hidden; its password tells whether it is open."""
    security = seen.security if seen else "wpa-psk" if password else "open"
    if not 0 < len(name.encode(errors="replace")) <= 32 or not (name + password).isprintable():
        raise FateboxError("That is no network's name or password. Type them again.")
    if security == "other":
        raise FateboxError(f"{name} needs a user name, or is WEP. Use the box's own Wi-Fi.")
    if security == "sae" and not password:
        raise FateboxError(f"{name} needs a password. Type it.")
    if security == "wpa-psk" and not re.fullmatch(r".{8,63}|[0-9a-fA-F]{64}", password):
        raise FateboxError("A Wi-Fi password has 8 to 63 characters. Type it again.")
    profile: Profile = {
        "connection": _about(JOINED_ID + name),
        WIRELESS: {"ssid": ("ay", name.encode()), "hidden": ("b", not seen)},
        "ipv4": {"method": ("s", "auto"), "may-fail": ("b", False)},  # the page is not on IPv6
    }
    if security != "open":
        profile[SECURITY] = {"key-mgmt": ("s", security), "psk": ("s", password)}
    return profile


def _about(id: str) -> dict[str, tuple[str, object]]:
    return {"id": ("s", id), "uuid": ("s", str(uuid4())), "type": ("s", WIRELESS)}
