import ifaddr

from fatebox.page.network import lan_address


def adapter(name, *addresses):
    return ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name) for address in addresses])


def test_the_address_is_the_wifis_before_the_cables_and_never_a_containers(monkeypatch):
    adapters = [
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "192.168.1.8"),
        adapter("wlan0", ("fe80::1", 0, 3), "192.168.1.9"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan_address() == "192.168.1.9"
    adapters.pop()
    assert lan_address() == "192.168.1.8"
    adapters.pop()
    assert lan_address().endswith(".local")
