import ifaddr
import pytest
from django.core.exceptions import ImproperlyConfigured

from config import network


def test_the_home_network_comes_first(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vpn": "100.64.0.7",
        "eth0": "10.0.0.4",
        "eth1": "169.254.3.3",
        "eth2": ("fe80::1", 0, 0),
        "wlan0": "192.168.1.20",
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses() == ["192.168.1.20", "10.0.0.4", "100.64.0.7", "172.17.0.1"]


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("", ""),
        ("HTTPS://Table.Example.org:443/", "https://table.example.org"),
        ("http://table.test:8080", "http://table.test:8080"),
        ("https://[2001:db8::1]:8443", "https://[2001:db8::1]:8443"),
        ("https://würfel.test", "https://xn--wrfel-kva.test"),
    ],
)
def test_a_public_url_is_written_as_browsers_write_it(typed, origin):
    assert network.public_origin(typed) == origin


@pytest.mark.parametrize(
    "typed",
    ["table.test", "ftp://table.test", "https://", "https://a.test/game", "https://a.test:x", "https://a b"],
)
def test_a_bad_public_url_is_refused(typed):
    with pytest.raises(ImproperlyConfigured, match="public URL"):
        network.public_origin(typed)
