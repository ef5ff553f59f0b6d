"""The warden: a process outside the walls that serves one `Sandbox` until the judge hangs up."""

import contextlib
import os
import resource
import signal
import socket
import sys

from judge.sandbox import channel, landlock
from judge.sandbox.cell import Cell
from judge.sandbox.contract import WALLS, Confinement, Wall


class Warden:
    def __init__(self, judge: socket.socket, temp: str, wanted: list[str]) -> None:
        self._judge = judge
        self._temp = temp
        self._cells: dict[str, Cell] = {}
        self._obstacles = {wall: self._try(wall) for wall in WALLS if wall in wanted}
        self._walls = [wall for wall, obstacle in self._obstacles.items() if obstacle is None]

    def serve(self) -> None:
        try:
            channel.send(self._judge, self._obstacles)
            while self._walls:
                self._answer()
        except (EOFError, ConnectionError):
            pass
        finally:
            for cell in self._cells.values():
                cell.close()

    def _try(self, wall: Wall) -> str | None:
        """Raise the wall once, and say what stood in the way."""
        try:
            if os.statvfs(self._temp).f_flag & os.ST_NOEXEC:
                return f"{self._temp} is mounted noexec: set TMPDIR to another folder"
            if wall == "landlock":
                landlock.abi_version()
            Cell(Confinement(readable=()), [wall], self._temp).close()
        except OSError as error:
            if str(error.filename).startswith(self._temp):
                return f"{error}: set TMPDIR to a folder of your own"
            return str(error)
        return None

    def _answer(self) -> None:
        request, files = channel.receive(self._judge)
        try:
            match request:
                case ("run", path, command):
                    cell = self._cells[path]
                    channel.send(
                        self._judge, (cell.run(command, files, self._judge), cell.is_alive)
                    )
                case ("open", confinement):
                    cell = Cell(confinement, self._walls, self._temp)
                    self._cells[cell.path] = cell
                    channel.send(self._judge, cell.path, [cell.folder])
                case ("close", path):
                    self._cells.pop(path).close()
                    channel.send(self._judge, None)
        except OSError as error:
            channel.send(self._judge, error)
        finally:
            channel.close_all(files)


def main() -> None:
    descriptor, temp, *wanted = sys.argv[1:]
    os.set_inheritable(int(descriptor), False)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])  # the tracer waits for it
    # A limit of exactly 1 also stops dumps that the host pipes to a crash reporter.
    with contextlib.suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_CORE, (1, 1))
    with contextlib.suppress(OSError):
        os.setgroups([])
    Warden(socket.socket(fileno=int(descriptor)), temp, wanted).serve()
    os._exit(0)  # the judge is waiting, and there is nothing left to flush
