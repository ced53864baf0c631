"""The addresses at which other devices can reach this machine."""

import re
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr
from django.core.exceptions import ImproperlyConfigured

# Networks made for containers and virtual machines, which no phone can reach. Linux and macOS give a short
# name. Windows gives the adapter a description, and each of its addresses the name of the connection.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|vmenet|vnic|bridge1\d\d|lxc|lxd|podman|cni)"
    r"|virtual|vmware|hyper-v|parallels|wsl|loopback|bluetooth",
    re.IGNORECASE,
)
TUNNEL = re.compile(r"^(u?tun|tap|wg|zt|ppp)|vpn|tunnel|wireguard|tailscale|zerotier|hamachi", re.IGNORECASE)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the home network first."""
    found = sorted(
        (_doubts(address, adapter.nice_name, ip.nice_name), address)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not (address := IPv4Address(ip.ip)).is_loopback
        and not address.is_link_local
    )
    return list(dict.fromkeys(str(address) for _, address in found))


def _doubts(address: IPv4Address, *names: str) -> tuple[bool, ...]:
    """The reasons to think that phones cannot reach an address, the strongest first."""
    return (
        any(map(VIRTUAL.search, names)),
        any(map(TUNNEL.search, names)),
        # At home the router is .1. A laptop is that only on a network which it made itself.
        address.packed[-1] == 1,
        not str(address).startswith("192.168."),
        not address.is_private,
    )


def public_origin(url: str) -> str:
    """The address as browsers write it in an Origin header, or "" for none."""
    if not url:
        return ""
    try:
        parts = urlsplit(url.strip().lower())
        host = (parts.hostname or "").encode("idna").decode()
        port = "" if parts.port in (None, {"http": 80, "https": 443}[parts.scheme]) else f":{parts.port}"
        if re.fullmatch(r"[a-z0-9.:-]+", host) and not (
            parts.path.strip("/") or parts.query or parts.username
        ):
            return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{port}"
    except (KeyError, ValueError):
        pass
    raise ImproperlyConfigured(
        f"The public URL must be like https://table.example.org, with no path: {url!r}"
    )
