"""Turns the two path lists of a confinement into one ordered plan, for both walls."""

import os
from typing import NamedTuple

from judge.sandbox.contract import Confinement

READABLE_DEVICES = ("/dev/random", "/dev/urandom")
NULL_DEVICE = "/dev/null"


class Plan(NamedTuple):
    # Real paths, parents first. Each one reverses what its nearest listed ancestor says.
    visible: dict[str, bool]
    links: dict[str, str]  # the symbolic links that lead to them


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def _resolve(path: str, links: dict[str, str]) -> str:
    """`realpath` of an existing path, noting each link on the way."""
    real = "/"
    for part in path.split("/"):
        step = os.path.normpath(os.path.join(real, part))
        if os.path.islink(step):
            links[step] = os.readlink(step)
            step = _resolve(os.path.join(real, links[step]), links)
        real = step
    return real


def plan(confinement: Confinement) -> Plan:
    links: dict[str, str] = {}
    readable = (*confinement.readable, *READABLE_DEVICES, NULL_DEVICE)
    wanted = {_resolve(path, links): True for path in readable if os.path.exists(path)}
    wanted |= {os.path.realpath(path): False for path in confinement.hidden if os.path.exists(path)}
    visible: dict[str, bool] = {}
    for path in sorted(wanted, key=len):
        inherited = next((visible[up] for up in reversed(visible) if is_within(path, up)), False)
        if wanted[path] != inherited:
            visible[path] = wanted[path]
    return Plan(visible, links)
