"""The machine's address on the local network."""

from ipaddress import IPv4Address, IPv4Network

import ifaddr

_LOCAL = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Containers, virtual machines and tunnels have local addresses too, which no phone can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "lxc", "tun", "utun", "tap", "wg")
_WIRELESS = ("wl", "wi-fi", "ap")


def local_address() -> str | None:
    """Find a private IPv4 address, on Wi-Fi if possible. A public one is never chosen."""
    found = [
        (not name.startswith(_WIRELESS), rank, address.ip)
        for adapter in ifaddr.get_adapters()
        if not (name := adapter.nice_name.lower()).startswith(_VIRTUAL)
        for address in adapter.ips
        if isinstance(address.ip, str)
        for rank, network in enumerate(_LOCAL)
        if IPv4Address(address.ip) in network
    ]
    return min(found)[-1] if found else None
