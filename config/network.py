"""The addresses at which other devices can reach this machine."""

from ipaddress import IPv4Address

import ifaddr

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
