"""The router and the phone: each has a radio and a network namespace, inside the guest."""

import json
import os
import re
import socket
import struct
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from pi import root, until

CLUB, CLUB_PASSWORD = "The Club", "open sesame"
_MDNS = "224.0.0.251", 5353


def make_radios():
    """NetworkManager is left the first of the three."""
    root("modprobe mac80211_hwsim radios=3 && udevadm settle")
    for number, host in enumerate(("router", "phone"), 1):
        root(
            f"ip netns add {host} && iw phy phy{number} set netns name {host}"
            f" && ip -n {host} link set wlan{number} name air && ip netns exec {host}"
            f" wpa_supplicant -B -i air -C /run/{host} -f /run/{host}.log"
        )
    root("ip -n router address add 192.168.7.1/24 dev air")
    _network("router", CLUB, CLUB_PASSWORD, mode=2, frequency=2437)


def _wpa(host, command):
    return root(f"wpa_cli -p /run/{host} -i air {command}")


def _network(host, name, password, **more):
    _wpa(host, "remove_network all")
    _wpa(host, "add_network")
    texts = {"ssid": f"'\"{name}\"'", "psk": f"'\"{password}\"'"}
    for setting, value in (texts | {"proto": "RSN", "key_mgmt": "WPA-PSK"} | more).items():
        _wpa(host, f"set_network 0 {setting} {value}")
    _wpa(host, "enable_network 0")


def switch_router(on):
    _wpa("router", f"{'enable' if on else 'disable'}_network 0")


def give_addresses(pool):
    """The router's DHCP, in place of any before."""
    root(
        "pkill --pidfile /run/router.pid; ip netns exec router dnsmasq --port=0 --no-ping"
        f" --pid-file=/run/router.pid --leasefile-ro --interface=air {pool}"
    )


class Phone:
    """It has cookies, and finds names only by what its network has told it."""

    def __init__(self):
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        self._browser = urllib.request.build_opener(*handlers)
        self.address = self.dns = ""

    @property
    def link(self):
        return dict(re.findall(r"(\w+)=(.*)", _wpa("phone", "status")))

    @property
    def log(self):
        return Path("/run/phone.log").read_text()

    def try_joining(self, name, password):
        _network("phone", name, password)

    def join(self, name, password):
        self.try_joining(name, password)
        until(lambda: self.link["wpa_state"] == "COMPLETED")
        Path("/run/lease").write_text('#!/bin/sh\n[ $1 != bound ] || echo "$ip/$mask $dns."')
        said = root(
            "install /run/lease /usr/local/bin"
            " && ip netns exec phone busybox udhcpc -i air -fqn -t 9 -s /usr/local/bin/lease"
        )
        self.address, self.dns = re.search(r"(\S+/\d+) (\S*)\.", said).groups()
        root(
            f"ip -n phone address flush air; ip -n phone address add {self.address} dev air;"
            " ip -n phone route replace default dev air"
        )

    def leave(self):
        _wpa("phone", "remove_network all")

    def open(self, url, body=None, method=None):
        """The reply, a refusal too, with its `text`."""
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(url, data, {"content-type": "application/json"})
        request.method = method or request.get_method()
        with _inside("phone"), patch("socket.getaddrinfo", self._find):
            try:
                reply = self._browser.open(request, timeout=60)
            except urllib.error.HTTPError as refusal:
                reply = refusal
        with reply:
            reply.text = reply.read().decode()
        return reply

    def _find(self, name, port, *_):
        if name[0].isalpha():
            name = _look_up(name, _MDNS if name.endswith(".local") else (self.dns, 53))
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (name, port))]


def _look_up(name, server):
    labels = b"".join(bytes([len(label)]) + label.encode() for label in name.split("."))
    with socket.socket(type=socket.SOCK_DGRAM) as asking:
        asking.settimeout(5)
        asking.sendto(struct.pack("!6H", 1, 0x100, 1, 0, 0, 0) + labels + b"\0\0\1\0\1", server)
        reply = asking.recv(512)
    if reply[6:12] != b"\0\1\0\0\0\0":  # one answer, which ends with the address
        raise socket.gaierror(f"{name} was not found: {reply}")
    return socket.inet_ntoa(reply[-4:])


@contextmanager
def _inside(host):
    with Path("/proc/self/ns/net").open() as own, Path("/run/netns", host).open() as other:
        os.setns(other)
        try:
            yield
        finally:
            os.setns(own)


if __name__ == "__main__":
    make_radios()
