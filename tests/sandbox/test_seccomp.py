"""The filter for both processors, run on a model of BPF, whichever processor this is."""

import errno
import os
import re
import struct
import subprocess
from pathlib import Path

import pytest
from support import lacking

from judge.sandbox import seccomp, syscalls

ALLOW, ASK, ERRNO = 0x7FFF0000, 0x7FF00000, 0x00050000


def evaluate(code, architecture, number, *arguments):
    call = struct.pack("<IIQ6Q", number, architecture, 0, *arguments, *[0] * (6 - len(arguments)))
    position = value = 0
    while True:
        operation, if_true, if_false, operand = code[position]
        position += 1
        match operation:
            case 0x06:
                return operand
            case 0x20:
                (value,) = struct.unpack_from("<I", call, operand)
            case 0x54:
                value &= operand
            case _:
                holds = {0x15: value == operand, 0x35: value >= operand}[operation]
                position += if_true if holds else if_false


@pytest.fixture(params=syscalls.ARCHITECTURES)
def machine(request):
    return request.param


def test_only_listed_calls_of_this_architecture_pass(machine):
    architecture, rules = syscalls.ARCHITECTURES[machine], seccomp.rules(may_fork=False)
    code = seccomp.compile_filter(rules, architecture)
    assert set(rules) <= syscalls.NAMES
    listed = {number for name, number in architecture.numbers.items() if name in rules}
    x32, i386 = 0x40000000, 0x40000003
    for number in range(600):
        outcomes = [evaluate(code, architecture.audit_id, each) for each in (number, number | x32)]
        assert (outcomes[0] != ERRNO | errno.ENOSYS) == (number in listed)
        assert outcomes[1] == evaluate(code, i386, number) == ERRNO | errno.ENOSYS


@pytest.mark.parametrize(
    ("name", "arguments", "outcome"),
    [
        ("clone", [0x3D0F00], ASK),
        ("clone", [0x3D0F00 | 0x800000], ERRNO | errno.EPERM),  # CLONE_UNTRACED
        ("clone", [0x10000000], ERRNO | errno.EPERM),  # CLONE_NEWUSER
        ("mmap", [0, 4096, 3, 0x22], ALLOW),
        ("mmap", [0, 1 << 32, 3, 0x22], ASK),
        ("mmap", [0, 1 << 32, 0, 0x22], ALLOW),
        ("mmap", [0, 4096, 3, 0x21], ASK),
        ("openat", [0, 0, os.O_WRONLY | os.O_TRUNC], ALLOW),
        ("openat", [0, 0, os.O_RDONLY | os.O_TRUNC], ERRNO | errno.EACCES),
        ("ioctl", [0, 1 << 32 | 0x5412], ERRNO | errno.ENOTTY),  # TIOCSTI
        ("sendto", [3, 1, 1, 0, 1 << 32], ERRNO | errno.EPERM),
    ],
)
def test_arguments_decide(machine, name, arguments, outcome):
    architecture = syscalls.ARCHITECTURES[machine]
    code = seccomp.compile_filter(seccomp.rules(may_fork=True), architecture)
    assert evaluate(code, architecture.audit_id, architecture.numbers[name], *arguments) == outcome


def test_numbers_agree_with_the_kernels_headers(machine):
    headers = Path(f"/usr/{machine}-linux-gnu/include")
    if machine != os.uname().machine and not headers.is_dir():
        lacking(f"kernel headers for {machine}")
    own = [] if machine == os.uname().machine else ["-nostdinc", "-I", headers]
    arguments = ["gcc", *own, "-dM", "-E", "-include", "asm/unistd.h", "-x", "c", "/dev/null"]
    macros = dict(
        re.findall(r"#define (__NR\w+) (\w+)", subprocess.check_output(arguments, text=True))
    )
    known = {name[5:]: macros.get(value, value) for name, value in macros.items()}
    ours = syscalls.ARCHITECTURES[machine].numbers
    # Numbers from 424 on are the same everywhere, and older headers lack them.
    expected = {name: int(known[name]) for name in syscalls.NAMES if name in known}
    assert {
        name: number for name, number in ours.items() if number < 424 or name in known
    } == expected
