"""The address that the room should type. Nothing is sent to find it."""

import contextlib
import fcntl
import ipaddress
import os
import socket
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.model.messages import Message, say

_GET_ADDRESS = 0x8915  # SIOCGIFADDR
_WSL_NAT = ipaddress.ip_network("172.16.0.0/12")


def url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


def own_addresses() -> list[str]:
    """IPv4, without loopback. The interface with the default route comes first."""
    routed = set()
    with contextlib.suppress(OSError):
        routes = map(str.split, Path("/proc/net/route").read_text().splitlines())
        routed = {route[0] for route in routes if route[1] == "00000000"}
    found = []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for _, name in sorted(socket.if_nameindex(), key=lambda each: each[1] not in routed):
            with contextlib.suppress(OSError):  # it has no address
                reply = fcntl.ioctl(probe, _GET_ADDRESS, struct.pack("256s", os.fsencode(name)))
                found.append(socket.inet_ntoa(reply[20:24]))
    return [each for each in found if not ipaddress.ip_address(each).is_loopback]


def is_behind_wsl_nat(kernel: str, addresses: Sequence[str]) -> bool:
    """With mirrored networking, WSL2 has the addresses of Windows itself."""
    is_wsl2 = "microsoft-standard" in kernel.lower()
    return is_wsl2 and bool(addresses) and ipaddress.ip_address(addresses[0]) in _WSL_NAT


def reachable(bound: str, addresses: Sequence[str]) -> list[str]:
    address = ipaddress.ip_address(bound)
    return [] if address.is_loopback else list(addresses) if address.is_unspecified else [bound]


def directions(bound: str, port: int, addresses: Sequence[str], kernel: str) -> Iterator[Message]:
    shared = reachable(bound, addresses)
    if ipaddress.ip_address(bound).is_loopback:
        yield say("Open {address}", address=url(bound, port))
        yield say("Only this machine can reach it. To let the room in, add --host 0.0.0.0")
    elif is_behind_wsl_nat(kernel, addresses):
        yield say("Open {address}", address=url("localhost", port))
        yield say(
            "WSL2 hides this machine from the room. Run these in PowerShell as administrator,"
            " then share the address that `ipconfig` shows on Windows, with the port {port}:",
            port=port,
        )
        yield say(
            "{first}\n{second}",
            first=f"  netsh interface portproxy add v4tov4 listenport={port} listenaddress=0.0.0.0"
            f" connectport={port} connectaddress={shared[0]}",
            second='  netsh advfirewall firewall add rule name="Luoshu" dir=in action=allow'
            f" protocol=TCP localport={port}",
        )
    elif shared:
        yield say("Share this address with the room: {address}", address=url(shared[0], port))
        if others := [url(each, port) for each in shared[1:]]:
            yield say("On this machine's other networks: {addresses}", addresses=" ".join(others))
    else:
        yield say("Open {address}", address=url("localhost", port))
        yield say("This machine is on no network yet.")
