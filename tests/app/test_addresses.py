"""Which address goes into a class's link, on laptops with the adapters that each system shows."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from tickscope.app.access import Access
from tickscope.app.addresses import reachable_addresses
from tickscope.app.class_routes import print_links
from tickscope.app.storage.class_links import Tokens

SMALL, LARGE = "255.255.255.0", "255.255.0.0"
LINUX = [
    ("lo", "127.0.0.1", "255.0.0.0"),
    ("lo", "::1", None),
    ("docker0", "172.17.0.1", LARGE),
    ("vboxnet0", "192.168.56.1", SMALL),
    ("tun0", "10.8.0.6", SMALL),
    ("unplugged", "192.168.9.9", SMALL),
    ("enp3s0", "10.1.2.3", LARGE),
    ("wlp2s0", "192.168.1.23", SMALL),
    ("wlp2s0", "fe80::1%wlp2s0", "ffff:ffff:ffff:ffff::"),
    ("wlp2s0", "2001:db8::23", "ffff:ffff:ffff:ffff::"),
]
WINDOWS = [
    ("vEthernet (WSL)", "172.29.16.1", "255.255.240.0"),
    ("Ethernet 2", "192.168.56.1", SMALL),  # VirtualBox.
    ("Bluetooth Network Connection", "169.254.7.7", LARGE),
    ("Ethernet 3", "10.200.0.9", "255.255.255.255"),  # A VPN.
    ("vEthernet (External)", "10.1.2.3", LARGE),
]
MACOS = [
    ("utun4", "100.64.0.7", SMALL),
    ("bridge100", "192.168.64.1", SMALL),
    ("en0", "10.1.2.3", LARGE),
]


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(adapters):
        entries = {name: [] for name, _, _ in adapters}
        for name, address, netmask in adapters:
            family = socket.AF_INET6 if ":" in address else socket.AF_INET
            entry = SimpleNamespace(family=family, address=address, netmask=netmask, ptp=None)
            entries[name].append(entry)
        statuses = {name: SimpleNamespace(isup=name != "unplugged") for name in entries}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: statuses)

    return plug_in


@pytest.mark.parametrize(
    ("adapters", "listening_on", "hosts"),
    [
        (LINUX, "0.0.0.0", "192.168.1.23 10.1.2.3 10.8.0.6"),
        (LINUX, "::", "2001:db8::23"),
        (LINUX, "10.8.0.6", "10.8.0.6"),
        (LINUX[:4], "0.0.0.0", ""),
        (WINDOWS, "0.0.0.0", "10.1.2.3 192.168.56.1 10.200.0.9 169.254.7.7"),
        (MACOS, "0.0.0.0", "10.1.2.3 192.168.64.1 100.64.0.7"),
    ],
)
def test_the_likeliest_address_comes_first(plug_in, adapters, listening_on, hosts):
    plug_in(adapters)
    assert [each.host for each in reachable_addresses(listening_on)] == hosts.split()


@pytest.mark.parametrize(
    ("adapters", "listening_on", "words"),
    [
        (LINUX, "0.0.0.0", "others is http://192.168.1.23:80/?token=guest  (wlp2s0)\n"),
        (LINUX, "0.0.0.0", "failing that, http://10.8.0.6:80/?token=guest  (tun0)\n"),
        (LINUX, "::", "others is http://[2001:db8::23]:80/?token=guest"),
        (LINUX[:4], "0.0.0.0", "no address on a network"),
    ],
)
def test_what_is_printed(plug_in, capsys, adapters, listening_on, words):
    plug_in(adapters)
    links = SimpleNamespace(tokens=Tokens(host="host", guest="guest"))
    print_links(Access(listening_on, links), 80)
    assert words in capsys.readouterr().out
