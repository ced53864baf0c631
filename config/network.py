"""The addresses at which other devices can reach this machine."""

import re
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr
from django.core.exceptions import ImproperlyConfigured

# Bridges made for containers and virtual machines, which no phone can reach.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vethernet")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the home network first."""
    found = {
        (adapter.nice_name.lower().startswith(VIRTUAL), not ip.ip.startswith("192.168."), address)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not (address := IPv4Address(ip.ip)).is_loopback
        and not address.is_link_local
    }
    ranked = sorted(found, key=lambda entry: (entry[0], entry[1], not entry[2].is_private, entry[2]))
    return [str(address) for _, _, address in ranked]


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
