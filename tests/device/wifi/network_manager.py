"""A template for python-dbusmock, on the system's Python: its NetworkManager, with routers.

The stock one connects to anything at once. Here a connection takes a few looks, and fails as the
real one does: the device says why in one signal, and is then merely disconnected.
"""

import json
import uuid

import dbus
import dbusmock
from dbusmock.templates import networkmanager as stock
from dbusmock.templates.networkmanager import *  # noqa: F403  (its methods are the template's)

NM, MOCK = stock.MANAGER_IFACE, dbusmock.MOCK_IFACE
WLAN = "/org/freedesktop/NetworkManager/Devices/wlan0"
RIGHTS = ("network-control", "wifi.share.protected", "wifi.scan", "settings.modify.system")
NO_SECRETS, NOT_FOUND = 7, 53
LOOKS = 2
world = {}
get = dbusmock.get_object


def load(mock, parameters):
    stock.load(mock, parameters)
    world.update(mock=mock, routers={}, rights=RIGHTS, hosting_fails=0, coming=None, made=0)
    mock.AddWiFiDevice("wlan0", "wlan0", 30)
    manager, settings = get(stock.MANAGER_OBJ), get(stock.SETTINGS_OBJ)
    manager.activate_connection, manager.world, settings.add = activate, world, add
    granted = f"ret = {{'{NM}.' + right: 'yes' for right in self.world['rights']}}"
    manager.AddMethod(NM, "GetPermissions", "", "a{ss}", granted)
    adding = "ret = self.add(args[0])"
    settings.AddMethod(stock.SETTINGS_IFACE, "AddConnectionUnsaved", "a{sa{sv}}", "o", adding)
    mock.advance = advance
    every = (
        "self.advance(); "
        "ret = {dbus.ObjectPath(p): o.props for p, o in objects.items() if p != '/org/freedesktop'}"
    )
    mock.AddMethod(
        "org.freedesktop.DBus.ObjectManager", "GetManagedObjects", "", "a{oa{sa{sv}}}", every
    )


def add(settings, saved=False):
    """The real one never gives a path twice."""
    world["made"] += 1
    path = f"{stock.SETTINGS_OBJ}/{world['made']}"
    methods = [
        ("GetSettings", "", "a{sa{sv}}", "ret = self.settings"),
        ("Save", "", "", "self.saved = True"),
        ("Delete", "", "", "self.delete(self.path)"),
    ]
    world["mock"].AddObject(path, stock.CSETTINGS_IFACE, {"Unsaved": not saved}, methods)
    get(path).settings, get(path).saved, get(path).delete = settings, saved, delete
    return path


def delete(path):
    if path == current():
        disconnect()
    world["mock"].RemoveObject(path)


def active():
    return get(WLAN).Get(stock.DEVICE_IFACE, "ActiveConnection")


def current():
    return active() != "/" and get(active()).Get(stock.ACTIVE_CONNECTION_IFACE, "Connection")


def profiles():
    return [get(path) for path in dbusmock.get_objects() if f"{stock.SETTINGS_OBJ}/" in path]


def name_of(profile):
    return bytes(profile.settings["802-11-wireless"]["ssid"]).decode()


def hosts(profile):
    return profile.settings["802-11-wireless"].get("mode") == "ap"


def disconnect():
    world["coming"] = None
    if current():
        world["mock"].RemoveActiveConnection(WLAN, active())


def activate(manager, profile, device, point):
    disconnect()
    world["made"] += 1
    world["coming"] = LOOKS
    return world["mock"].AddActiveConnection([WLAN], profile, "/", str(world["made"]), 1)


def failure(profile):
    if hosts(profile):
        return world["hosting_fails"]
    if not (router := world["routers"].get(name_of(profile))):
        return NOT_FOUND
    if router.get("ipv6") and profile.settings.get("ipv4", {}).get("may-fail", True):
        return 0  # either kind of address will do for it
    given = profile.settings.get("802-11-wireless-security", {}).get("psk", "")
    return router["fails"] if given == router["password"] else NO_SECRETS


def advance():
    if not current():  # it joins by itself what it knows
        for profile in profiles():
            if profile.saved and not hosts(profile) and not failure(profile):
                activate(None, profile.path, WLAN, "/")
    elif world["coming"]:
        world["coming"] -= 1
    elif reason := failure(get(current())):
        get(WLAN).EmitSignal(stock.DEVICE_IFACE, "StateChanged", "uuu", [120, 50, reason])
        disconnect()
    else:
        get(active()).Set(stock.ACTIVE_CONNECTION_IFACE, "State", dbus.UInt32(2))


@dbus.service.method(MOCK, in_signature="s", out_signature="s")
def Play(self, given):
    """Change the world. Gives the profiles, and which is in use."""
    given = json.loads(given)
    for name, router in given.pop("routers", {}).items():
        if gone := world["routers"].pop(name, None):
            self.RemoveAccessPoint(WLAN, gone["path"])
        if router:
            flags = router.get("flags", 0x100 if router["password"] else 0)
            point = (uuid.uuid4().hex, name, "00:00:00:00:00:01", 2, 2412, 54000, 70, flags)
            world["routers"][name] = {
                "fails": 0,
                "path": self.AddAccessPoint(WLAN, *point),
            } | router
    for name, password in given.pop("known", {}).items():
        about = {"id": name, "uuid": str(uuid.uuid4()), "type": "802-11-wireless"}
        settings = {"connection": about, "802-11-wireless": {"ssid": dbus.ByteArray(name.encode())}}
        add(settings | {"802-11-wireless-security": {"psk": password}}, saved=True)
    if given.pop("cable", False):
        self.AddEthernetDevice("eth0", "eth0", 100)
    if "enabled" in given:
        get(stock.MANAGER_OBJ).Set(NM, "WirelessEnabled", given.pop("enabled"))
    for key, interface, name in (
        ("state", stock.DEVICE_IFACE, "State"),
        ("can", stock.WIRELESS_DEVICE_IFACE, "WirelessCapabilities"),
    ):
        if key in given:
            get(WLAN).Set(interface, name, dbus.UInt32(given.pop(key)))
    world.update(given)
    about = {each.settings["connection"]["id"]: each for each in profiles()}
    assert len(about) == len(profiles()), "a profile is there twice"
    return json.dumps(
        {
            id: {"saved": each.saved, "active": each.path == current() and str(active())}
            | each.settings
            for id, each in about.items()
        },
        default=bytes.decode,
    )
