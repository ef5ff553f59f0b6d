"""What one more trivial test costs: the time for many, less the time for one."""

import os
import shutil
import subprocess
from pathlib import Path

from benchmarks import peers
from benchmarks.harness import JUDGE, finish, interleaved, table, timed
from benchmarks.plain import bubblewrap

SOURCE = (
    '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n'
)
MANY, SOME = 2001, 201


def spawn_each(argv: list[str], count: int) -> float:
    """Feed each test to a new process and compare its output, as the simplest script would."""

    def loop() -> None:
        for number in range(count):
            (stdin, feed), (drain, stdout) = os.pipe(), os.pipe()
            os.write(feed, b"%d 1\n" % number)
            os.close(feed)
            actions = [(os.POSIX_SPAWN_DUP2, stdin, 0), (os.POSIX_SPAWN_DUP2, stdout, 1)]
            os.waitpid(os.posix_spawn(argv[0], argv, {}, file_actions=actions), 0)
            assert int(os.read(drain, 100)) == number + 1
            for file in (stdin, drain, stdout):
                os.close(file)

    return timed(loop) / count


def main(folder: Path) -> None:
    source, program = folder / "sum.c", str(folder / "sum")
    source.write_text(SOURCE)
    subprocess.run(["gcc", "-O2", "-w", "-o", program, source], check=True)
    for count in (1, MANY):
        tests = "".join(f"  - {{input: {n} 1, answer: {n + 1}}}\n" for n in range(count))
        (folder / f"{count}.yaml").write_text(f"tests:\n{tests}")
    for count in (1, SOME):
        (folder / str(count)).mkdir()
        for n in range(count):
            (folder / f"{count}/{n}.in").write_text(f"{n} 1\n")
            (folder / f"{count}/{n}.ans").write_text(f"{n + 1}\n")

    def luoshu(*options: object) -> float:
        few, many = (
            finish(
                [JUDGE, "run", folder / f"{count}.yaml", source, "--jobs", 1, *options],
                folder / "cache",
            ).seconds
            for count in (1, MANY)
        )
        return (many - few) / (MANY - 1)

    contenders = {
        "bare `posix_spawn`": lambda: spawn_each([program], MANY),
        "`judge run`": luoshu,
        "`judge run --html --json`": lambda: luoshu(
            "--html", folder / "r.html", "--json", folder / "r.json"
        ),
    }
    if bwrap := shutil.which("bwrap"):
        walled = [bwrap, *bubblewrap(program)[1:], program]
        contenders["scripted bubblewrap"] = lambda: spawn_each(walled, 200)
    for name, peer in peers.available().items():
        contenders[name] = lambda peer=peer: (
            (peer([source], folder / str(SOME), 1) - peer([source], folder / "1", 1)) / (SOME - 1)
        )
    luoshu()  # fills the cache
    seconds = interleaved(contenders)
    bare = seconds["bare `posix_spawn`"]
    rows = (
        [name, f"{value * 1000:.2f} ms", f"{value / bare:.1f}x"] for name, value in seconds.items()
    )
    table("One more trivial test, one job", ["", "each", "to a bare spawn"], rows)
