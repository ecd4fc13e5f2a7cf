"""What this machine is called on the home network. Nothing here sends a packet."""

import ipaddress
import socket

import ifaddr

_LAN_INTERFACES = ("wl", "eth", "en")  # before Docker's, a VPN's and the like
# Home routers give these out, and no site on the internet can have a name that ends in one.
_HOME_SUFFIXES = ("", ".local", ".lan", ".home", ".home.arpa", ".internal")


def lan_address() -> str:
    """The Wi-Fi or Ethernet address, or else the name that mDNS gives the machine."""
    adapters = ifaddr.get_adapters()
    at_home = [a for start in _LAN_INTERFACES for a in adapters if a.name.startswith(start)]
    return next((str(ip.ip) for each in at_home for ip in each.ips if ip.is_IPv4), local_name())


def local_name() -> str:
    """The one name that it keeps from network to network."""
    return f"{_own_name()}.local"


def is_ours(host: str) -> bool:
    """Any other name could be a stranger's, pointed at this box to borrow a visitor's browser."""
    try:
        return bool(ipaddress.ip_address(host))
    except ValueError:
        return host in ("localhost", *(_own_name() + end for end in _HOME_SUFFIXES))


def _own_name() -> str:
    return socket.gethostname().lower().partition(".")[0]
