"""A real Redis on loopback, and real workers, each a process with a cache of its own."""

import os
import signal
import socket
import subprocess
import sys
import time

import redis

PASSWORD = "s3cr@t/#:word"


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """It saves nothing, so a restart loses all that it held."""

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://:{PASSWORD}@127.0.0.1:{self.port}"
        self.client = redis.Redis("127.0.0.1", self.port, password=PASSWORD, retry=None)
        self.start()

    def start(self):
        settings = {"bind": "127.0.0.1", "port": self.port, "requirepass": PASSWORD, "save": ""}
        words = [word for name, value in settings.items() for word in (f"--{name}", str(value))]
        self.process = subprocess.Popen(
            ["redis-server", *words], cwd=self.folder, stdout=subprocess.DEVNULL
        )
        eventually(self._answers)

    def _answers(self):
        assert self.process.poll() is None
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False

    def stop(self):
        self.process.kill()
        self.process.wait()

    def reads_during(self, work):
        """Every piece of a file that was read from the broker, as (worker, key)."""
        with self.client.monitor() as monitor:
            work()
            names = {each["addr"]: each["name"] for each in self.client.client_list()}
            self.client.echo("end")
            reads = []
            while (seen := monitor.next_command())["command"] != "ECHO end":
                if seen["command"].startswith("MGET luoshu:file:"):
                    worker = names[f"{seen['client_address']}:{seen['client_port']}"]
                    reads += [(worker, key) for key in seen["command"].split()[1:]]
        return reads


class Worker:
    def __init__(self, server, folder, name, languages, prefix=(), **env):
        self.name, self.home = name, folder / name
        (self.home / "tmp").mkdir(parents=True, exist_ok=True)
        self._log = self.home / "log"
        own = {
            "JUDGE_BROKER": server.url,
            "JUDGE_CACHE": str(self.home / "cache"),
            "TMPDIR": str(self.home / "tmp"),
        }
        command = [sys.executable, "-m", "judge", "worker", "--name", name, "--jobs", "1"]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*prefix, *command, "--languages", languages],
                stdout=log,
                stderr=log,
                env=os.environ | own | env,
            )

    @property
    def log(self):
        return self._log.read_text()

    def ready(self):
        eventually(lambda: "is taking jobs" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        return self

    def stop(self, ending=signal.SIGTERM):
        self.process.send_signal(ending)
        return self.process.wait(30)
