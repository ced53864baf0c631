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
    ("description", "name", "address"),
    [
        ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.2"),
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (Default Switch)", "192.168.0.17"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "VMware Network Adapter VMnet8", "192.168.9.2"),
        ("Carte Ethernet virtuelle", "vEthernet (WSL)", "192.168.0.33"),
        ("TAP-Windows Adapter V9", "Local Area Connection", "192.168.0.6"),
        ("bridge100", "bridge100", "192.168.64.2"),
        ("Unheard-of Adapter", "Ethernet 3", "192.168.137.1"),
    ],
)
def test_wifi_comes_before_a_network_inside_a_windows_or_mac_laptop(monkeypatch, description, name, address):
    adapters = [
        ifaddr.Adapter("{1}", description, [ifaddr.IP(address, 24, name)]),
        ifaddr.Adapter("{2}", "Intel(R) Wi-Fi 6 AX201 160MHz", [ifaddr.IP("10.0.0.4", 24, "Wi-Fi")]),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses() == ["10.0.0.4", address]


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
