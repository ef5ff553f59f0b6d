"""The Landlock wall: the host's own file tree, with all but a few paths refused."""

import os
import struct
from collections.abc import Iterator

from judge.sandbox import linux
from judge.sandbox.paths import NULL_DEVICE, Plan, is_within

_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1 << 0, 1 << 1, 1 << 2, 1 << 3
_REMOVE_DIR, _REMOVE_FILE, _MAKE_DIR, _MAKE_REG = 1 << 4, 1 << 5, 1 << 7, 1 << 8
_REFER, _TRUNCATE, _IOCTL_DEV = 1 << 13, 1 << 14, 1 << 15
_FIRST_ABI = (1 << 13) - 1
_ADDED_IN_ABI = {2: _REFER, 3: _TRUNCATE, 5: _IOCTL_DEV}

_READ = _EXECUTE | _READ_FILE | _READ_DIR
_WRITE = _WRITE_FILE | _TRUNCATE
# Not executing: a program run from a file that it cannot read would be hidden from the warden.
_SCRATCH = (
    _READ_FILE | _READ_DIR | _WRITE | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_REG | _REFER
)
_APPLY_TO_FILES = _EXECUTE | _READ_FILE | _WRITE


def abi_version() -> int:
    return linux.syscall("landlock_create_ruleset", None, 0, 1)


def _grants(path: str, hidden: list[str]) -> Iterator[tuple[str, int]]:
    """Landlock can only add rights, so a hole is cut by granting everything around it."""
    holes = [each for each in hidden if is_within(each, path)]
    if not holes:
        yield path, _READ
    elif path not in holes:
        # Interpreters list their library folder. This shows names inside the hole, never content.
        yield path, _READ_DIR
        with os.scandir(path) as entries:
            children = [entry.path for entry in entries if not entry.is_symlink()]
        for child in children:
            yield from _grants(child, holes)


def restrict(plan: Plan, scratch: str) -> None:
    abi = abi_version()
    handled = _FIRST_ABI | sum(right for since, right in _ADDED_IN_ABI.items() if abi >= since)
    tcp_bind_and_connect = 0b11 if abi >= 4 else 0
    abstract_sockets_and_signals = 0b11 if abi >= 6 else 0
    # An older kernel accepts the longer structure as long as the part that it lacks is zero.
    attributes = struct.pack("QQQ", handled, tcp_bind_and_connect, abstract_sockets_and_signals)
    ruleset = linux.syscall("landlock_create_ruleset", attributes, len(attributes), 0)

    hidden = [path for path, visible in plan.visible.items() if not visible]
    roots = [path for path, visible in plan.visible.items() if visible]
    grants = [grant for root in roots for grant in _grants(root, hidden)]
    for path, rights in (*grants, (NULL_DEVICE, _WRITE), (scratch, _SCRATCH)):
        allowed = rights & handled & (~0 if os.path.isdir(path) else _APPLY_TO_FILES)
        target = os.open(path, os.O_PATH)
        path_beneath = 1
        linux.syscall(
            "landlock_add_rule", ruleset, path_beneath, struct.pack("=Qi", allowed, target), 0
        )
        os.close(target)
    linux.syscall("landlock_restrict_self", ruleset, 0)
    os.close(ruleset)
