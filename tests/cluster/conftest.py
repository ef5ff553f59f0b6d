import shutil

import pytest
from cluster.machines import Server, Worker
from support import lacking

from judge import Judge


@pytest.fixture(scope="module", autouse=True)
def quick_heartbeat():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUDGE_HEARTBEAT", "0.4")
        yield


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    if not shutil.which("redis-server"):
        lacking("redis-server")
    server = Server(tmp_path_factory.mktemp("redis"))
    yield server
    server.stop()


def _starter(server, folder):
    started = []

    def start(*names, languages="python", **env):
        new = [Worker(server, folder, name, languages, **env) for name in names]
        started.extend(new)
        return [each.ready() for each in new]

    yield start
    for worker in started:
        worker.stop()


@pytest.fixture
def start_workers(server, tmp_path):
    yield from _starter(server, tmp_path)


@pytest.fixture(scope="module")
def start_lasting_workers(server, tmp_path_factory):
    yield from _starter(server, tmp_path_factory.mktemp("workers"))


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def connect(server, warnings):
    return lambda **options: Judge(
        broker=server.url, on_warning=lambda message: warnings.append(str(message)), **options
    )
