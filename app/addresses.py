"""This computer's addresses at which other computers may reach it, the likeliest first.

They are read from the network adapters, so nothing is sent. The default route would be a poor guide:
a VPN takes it over, and a classroom's own router may offer none.
"""

import re
import socket
from dataclasses import dataclass
from enum import IntEnum
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import psutil

# Adapters' names on Linux, macOS and Windows.
_WIRELESS = re.compile(r"wl|wi-?fi", re.IGNORECASE)
_TUNNEL = re.compile(
    r"u?tun|tap|wg|ppp|ipsec|zt|.*(vpn|tailscale|zerotier|wireguard)", re.IGNORECASE
)
_VIRTUAL = re.compile(
    r"docker|br-|veth|virbr|lx[cd]br|podman|cni|vboxnet|virtualbox|vmnet|vmware|vnic", re.IGNORECASE
)


class _Network(IntEnum):
    """In the order in which a class is likely to be on it."""

    WIRELESS = 0
    ORDINARY = 1
    OWN = 2  # This computer is its router: a hotspot, or virtual machines behind a plain name.
    TUNNEL = 3
    LINK_LOCAL = 4  # No router gave it an address.


@dataclass(frozen=True)
class Address:
    host: str
    adapter: str = ""


def reachable_addresses(listening_on: str) -> list[Address]:
    """Empty if the server listens on all adapters, and none of them is on a network."""
    listener = ip_address(listening_on)
    if not listener.is_unspecified:
        return [Address(listening_on)]
    family = socket.AF_INET if listener.version == 4 else socket.AF_INET6
    down = {adapter for adapter, status in psutil.net_if_stats().items() if not status.isup}
    networks: dict[Address, _Network] = {}
    for adapter, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if entry.family != family or adapter in down:
                continue
            is_tunnel = bool(entry.ptp or _TUNNEL.match(adapter))
            network = _network_of(adapter, ip_address(entry.address), entry.netmask, is_tunnel)
            if network is not None:
                networks[Address(entry.address, adapter)] = network
    return sorted(networks, key=networks.__getitem__)


def _network_of(
    adapter: str, address: IPv4Address | IPv6Address, netmask: str | None, is_tunnel: bool
) -> _Network | None:
    """None where no other computer can use the address in a link."""
    if address.is_loopback or address.is_unspecified:
        return None
    if address.is_link_local:  # In IPv6 it would need a zone, which browsers refuse.
        is_usable = address.version == 4 and not _VIRTUAL.match(adapter)
        return _Network.LINK_LOCAL if is_usable else None
    if is_tunnel or netmask == "255.255.255.255":
        return _Network.TUNNEL
    if _is_first_in_subnet(address, netmask):
        # The name alone is not enough: Hyper-V moves the real network's address to a vEthernet.
        return None if _VIRTUAL.match(adapter) else _Network.OWN
    return _Network.WIRELESS if _WIRELESS.match(adapter) else _Network.ORDINARY


def _is_first_in_subnet(address: IPv4Address | IPv6Address, netmask: str | None) -> bool:
    prefix = int(ip_address(netmask)).bit_count() if netmask else address.max_prefixlen
    return address == ip_network((address, prefix), strict=False).network_address + 1
