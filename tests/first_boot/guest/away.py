"""The Wi-Fi: installed in one boot, and played in the next, which has a kernel and radios."""

import re
import time

from air import CLUB, CLUB_PASSWORD, Phone, give_addresses, switch_router
from pi import DATA, api, check, choose, journal, play, root, service, state, until, user

BOX = "10.42.0.1"
WAIT_S, ALONE_S = 30, 300
POOL = "--dhcp-range=192.168.7.50,192.168.7.99"
phone = Phone()


def allow_wifi():
    root(f"systemctl stop fatebox; rm -r {DATA}/*")
    user("cd fatebox && sudo systemd/install.sh --wifi yes --country gb")
    for part in ("oled", "buttons", "camera", "bowls"):
        user(f"fatebox settings set {part}.part absent")
    root("systemctl enable /rehearsal/air.service")
    state()
    api("campaigns", {"game": "dread-fate", "sample": True})
    country = "regdom=GB" in root("cat /boot/firmware/cmdline.txt")
    check(
        "the installer allows the Wi-Fi, and sets its country", country and api("wifi")["allowed"]
    )


def evening():
    own = _its_own()
    _picking(own)
    _staying(own)
    _by_hand(own)
    _faults()
    check("nothing in the Wi-Fi crashed", "Traceback" not in journal(), journal())


def _its_own():
    state()
    _reach("own")
    waited = time.monotonic() - int(service("ExecMainStartTimestampMonotonic")) / 1e6
    check("with no known network it makes its own, after half a minute", waited > WAIT_S, waited)
    as_box = root("runuser -u fatebox -- nmcli --terse general permissions")
    unprivileged = root(f"ps -o user= {service('MainPID')}") == "fatebox"
    check(
        "it is unprivileged, with four rights", unprivileged and as_box.count(":yes") == 4, as_box
    )
    code = until(lambda: (state()["host"]["prompt"] or {}).get("qr"))
    own = re.fullmatch("WIFI:T:WPA;S:(.+);P:(.+);;", code).groups()

    phone.try_joining(own[0], "not the password")
    until(lambda: "WRONG_KEY" in phone.log)
    check("a wrong password is refused", "CTRL-EVENT-CONNECTED" not in phone.log, phone.log)
    phone.join(*own)
    secure = (phone.link["key_mgmt"], phone.link["pairwise_cipher"]) == ("WPA2-PSK", "CCMP")
    check("a phone joins by the shown code, with WPA2", secure, phone.link)
    beacon = root("ip netns exec phone iw air scan dump").split(f"SSID: {own[0]}")[1]
    check("it offers no WPS", "WPS" not in beacon.split("\nBSS ")[0], beacon)
    check("it gets an address", phone.address.startswith("10.42.0.") and phone.dns == BOX)
    apple = phone.open("http://captive.apple.com/hotspot-detect.html").text
    android = phone.open("http://connectivitycheck.gstatic.com/generate_204").status
    check("its checks for the internet are answered", ("Success" in apple, android) == (True, 204))
    check("the bare address leads to the page", f"{BOX}:8340" in phone.open(f"http://{BOX}").url)

    stranger = _ask(BOX, "state").status
    api("tools/pair", {})
    choose("Next")
    choose("Host's phone")
    link = until(lambda: state()["host"]["prompt"]["qr"]).lower()
    phone.open(link.replace("/p", "/P"))
    _ask(BOX, "pair", {"code": link.rpartition("/p")[2], "name": "A phone"})
    paired = (stranger, _ask(BOX, "wifi").status) == (401, 200)
    check("it is a stranger until it pairs by the second code", paired, link)
    choose("Done")
    phone.open(f"http://{BOX}:8340/carry/out")  # as the page does, to leave a spare key
    return own


def _picking(own):
    nearby = api("wifi")["nearby"]
    check("the router is listed", [each["name"] for each in nearby] == [CLUB], nearby)
    root("ip -n router address add fd07::1/64 dev air")
    give_addresses("--enable-ra --dhcp-range=fd07::,ra-only")  # as one whose addresses have run out
    for name, password, why in (
        (CLUB, "open barley", "The password is wrong."),
        ("Elsewhere", CLUB_PASSWORD, "It is out of reach."),
        (CLUB, CLUB_PASSWORD, "Its router gave the box no address."),
    ):
        _ask(BOX, "wifi/join", {"name": name, "password": password})
        time.sleep(5)
        status = _reach("own", "joined")
        said = status["failure"], state()["host"]["message"]["text"], _doctor()["text"]
        back = status["link"] == "own" and all(why in each for each in said)
        check(f"a failed join brings its own back, and says: {why}", back, [status, said])
        phone.join(*own)
    check("a failed join leaves no profile", "Fatebox: " not in root("nmcli connection"))

    give_addresses(POOL)
    _ask(BOX, "wifi/join", {"name": CLUB, "password": CLUB_PASSWORD})
    status = _reach("joined")
    kept = root("grep -rl ssid= /etc/NetworkManager/system-connections").splitlines()
    joined = (status["name"], status["failure"], len(kept)) == (CLUB, "", 1)
    check("with the right password it joins, and stores only that network", joined, [status, kept])
    check("its radio stays awake", root("iw dev wlan0 get power_save") == "Power save: off")
    phone.join(CLUB, CLUB_PASSWORD)
    address = re.search(r"inet ([\d.]+)", root("ip address show wlan0"))[1]
    before = _ask(address, "wifi").status
    until(lambda: phone.open(f"http://{address}:8340/carry/out"))
    carried = (before, _ask(address, "wifi").status) == (401, 200)
    check("the pairing follows it to the new address, by its name", carried, [before, address])


def _staying(own):
    switch_router(on=False)
    _reach("own")
    phone.join(*own)
    check("when the router goes, its own is back, still paired", _ask(BOX, "wifi").status == 200)
    switch_router(on=True)
    api("prompt", method="DELETE")  # a code on the screen would hold the network too
    drops = phone.log.count("DISCONNECTED")
    _skip(ALONE_S)
    stayed = api("wifi")["link"] == "own" and phone.log.count("DISCONNECTED") == drops
    check("with a phone on its own, it stays, though it knows the router", stayed, phone.log)
    phone.leave()
    _skip(ALONE_S)
    check("five minutes after the last phone, it joins that", _reach("joined")["name"] == CLUB)


def _by_hand(own):
    api("wifi/mode", {"mode": "own"}, method="PUT")
    _reach("own")
    api("wifi/password", {})
    time.sleep(5)
    phone.join(own[0], new := _reach("own")["own_password"])
    check("it can be chosen outright, and its password renewed", new != own[1])
    _ask(BOX, "wifi/mode", {"mode": "off"}, "PUT")
    check("switched off, it goes back to the router", _reach("joined")["name"] == CLUB)
    api("wifi/forget", {"name": CLUB})
    _reach("none")
    time.sleep(WAIT_S + 10)
    found = _doctor()
    off = "ssid" not in root("iw dev wlan0 info") and "choose Automatic" in found["advice"]
    check("with that forgotten it makes none, and the doctor says why", off, found)


def _faults():
    api("wifi/mode", {"mode": "own"}, method="PUT")
    rules, dnsmasq = "/etc/polkit-1/rules.d/50-fatebox-wifi.rules", "/usr/sbin/dnsmasq"
    _reach("own")
    for code, harm, mend in (
        ("blocked", "nmcli radio wifi off", "nmcli radio wifi on"),
        ("unmanaged", "nmcli device set wlan0 managed no", "nmcli device set wlan0 managed yes"),
        ("manager", "systemctl mask --now NetworkManager",
            "systemctl unmask NetworkManager && systemctl start NetworkManager"),
        ("sharing", f"mv {dnsmasq} /srv && nmcli device down wlan0", "mv /srv/dnsmasq /usr/sbin"),
        ("rights", f"mv {rules} /srv/rules && sleep 3 && nmcli device down wlan0",
            f"mv /srv/rules {rules}"),
    ):  # fmt: skip
        root(harm)
        until(lambda: "Wi-Fi" in state()["host"]["faults"], pause=2)
        found = _doctor()
        root(mend)
        until(lambda: api("wifi/mode", {"mode": "own"}, method="PUT") not in range(600), pause=2)
        named = found["code"] == f"wifi.{code}" and found["advice"]
        _reach("own")
        mended = _doctor()["state"] == "ok"
        check(f"the doctor explains wifi.{code}, and it recovers", named and mended, found)


def _ask(address, path, body=None, method=None):
    return phone.open(f"http://{address}:8340/api/{path}", body, method)


def _reach(*links):
    return until(lambda: (status := api("wifi"))["link"] in links and status, 150, pause=2)


def _skip(seconds):
    """The box sleeps through them, which costs the emulator nothing, and gets 20 more to act."""
    root("systemctl service-watchdogs no")
    root(f"kill -STOP {(pid := service('MainPID'))}; sleep {seconds}; kill -CONT {pid}; sleep 20")


def _doctor():
    return next(each for each in api("doctor") if each["part"] == "Wi-Fi")


if __name__ == "__main__":
    play(globals())
