"""No process outlives its test, whoever dies first."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from judge import JudgeError

NO_EXITKILL = "from judge.sandbox import ptrace; ptrace._EXITKILL = 0"


@pytest.fixture
def executable(executable, tmp_path):
    """A copy of the test's own, so that its processes can be told from any other test's."""
    return Path(shutil.copy(executable, tmp_path))


def running(executable):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if (process / "cmdline").read_bytes().startswith(bytes(executable) + b"\0"):
                found.append(int(process.name))
    return found


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return True


def test_a_compilers_children_end_with_it(probe):
    assert probe.can("processes", 10, confinement=probe.confinement._replace(may_fork=True))
    assert running(probe.executable) == []


@pytest.mark.parametrize("removal", ["", NO_EXITKILL])
def test_killing_the_warden_ends_the_program(start_probe, host, removal, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))  # a killed warden cannot tidy up
    probe = start_probe(removal)
    with ThreadPoolExecutor(1) as beside:
        outcome = beside.submit(probe.run, "sleep", 60_000, wall_s=60)
        eventually(lambda: running(probe.executable))
        time.sleep(0.1)  # past its start-up, which needs the warden
        (program,) = running(probe.executable)
        os.kill(probe.sandbox._warden.pid, signal.SIGKILL)
        with pytest.raises(JudgeError, match="stopped unexpectedly"):
            outcome.result()
    if removal and host.startswith("landlock"):  # a PID namespace is a second guard
        time.sleep(0.2)
        assert running(probe.executable) == [program]
        os.kill(program, signal.SIGKILL)
    assert eventually(lambda: not running(probe.executable))


def test_killing_the_judge_ends_the_program_and_tidies_up(probe, host, tmp_path):
    (tmp_path / "temp").mkdir()
    script = f"""
from judge.model.data import EMPTY
from judge.sandbox.client import Sandbox
from judge.sandbox.contract import *
with Sandbox([{host.partition("-")[0]!r}]).box({probe.confinement!r}) as box:
    box.run({probe.command("sleep", 60_000, wall_s=60)!r}, EMPTY)
"""
    environment = os.environ | {"TMPDIR": str(tmp_path / "temp")}
    with subprocess.Popen([sys.executable, "-c", script], env=environment) as judge:
        eventually(lambda: running(probe.executable))
        judge.kill()
    assert eventually(lambda: not running(probe.executable))
    assert eventually(lambda: not list((tmp_path / "temp").iterdir()))


def test_a_kill_from_outside_is_the_hosts_fault(probe):
    with ThreadPoolExecutor(1) as beside:
        outcome = beside.submit(probe.run, "sleep", 60_000, wall_s=60)
        eventually(lambda: running(probe.executable))
        os.kill(running(probe.executable)[0], signal.SIGKILL)
        with pytest.raises(JudgeError, match="killed from outside"):
            outcome.result()
    assert probe.can("nothing")


def test_a_program_that_kills_or_stops_itself_is_not(probe):
    assert probe.run("kill-self").signal == signal.SIGKILL
    assert probe.can("stop")


def test_a_program_that_cannot_start_is_a_judge_error(probe):
    probe.executable.chmod(0o600)
    with pytest.raises(JudgeError, match="Permission denied"):
        probe.run("nothing")
    probe.executable.chmod(0o700)
    assert probe.can("nothing")
