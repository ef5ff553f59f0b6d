"""The CPU time reported for a program of fixed work, against the same program with no sandbox."""

import json
import os
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.harness import JUDGE, finish, interleaved, table

SIEVE = """#include <stdio.h>
static char crossed[30000000];
int main() {
    long primes = 0;
    for (long n = 2; n < sizeof crossed; n++)
        if (!crossed[n]) {
            primes++;
            for (long at = n * n; at < sizeof crossed; at += n) crossed[at] = 1;
        }
    printf("%ld\\n", primes);
}
"""
RUNS = 8


def main(folder: Path) -> None:
    source, program = folder / "sieve.c", folder / "sieve"
    source.write_text(SIEVE)
    subprocess.run(["gcc", "-O2", "-o", program, source], check=True)
    (folder / "problem.yaml").write_text(
        "time: 5s\ntests:\n" + "- {input: 0, answer: 1857859}\n" * RUNS
    )

    def bare_once(_: int) -> float:
        quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
        usage = os.wait4(os.posix_spawn(program, [program], {}, file_actions=quiet), 0)[2]
        return usage.ru_utime + usage.ru_stime

    def bare(jobs: int) -> float:
        with ThreadPoolExecutor(jobs) as cores:
            return statistics.median(cores.map(bare_once, range(RUNS)))

    def judged(jobs: int) -> float:
        finish(
            [JUDGE, "run", folder, source, "--jobs", jobs, "--json", folder / "r.json"],
            folder / "cache",
        )
        return statistics.median(
            test["cpu_s"] for test in json.loads((folder / "r.json").read_bytes())["tests"]
        )

    rows = []
    for jobs in (1, 2):
        times = interleaved(
            {"bare": lambda jobs=jobs: bare(jobs), "judged": lambda jobs=jobs: judged(jobs)}
        )
        difference = f"{times['judged'] / times['bare'] - 1:+.1%}"
        rows.append([str(jobs), *(f"{each * 1000:.0f} ms" for each in times.values()), difference])
    table("Reported CPU time", ["jobs", "no sandbox", "reported", "difference"], rows)
