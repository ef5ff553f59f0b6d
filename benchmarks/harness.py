"""Times whole processes, interleaved, and prints Markdown tables."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

JUDGE = str(Path(sys.executable).with_name("judge"))


@dataclass(frozen=True)
class Finished:
    seconds: float
    peak_mib: float  # of the largest process


def finish(argv: Sequence[object], cache: Path, expect: int = 0) -> Finished:
    """Run a command to its end. Any other exit status means a wrong verdict, and stops the run."""
    started = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, argv)),
        stdout=subprocess.DEVNULL,
        env=os.environ | {"JUDGE_CACHE": str(cache)},
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != expect:
        sys.exit(f"{argv} ended with {process.returncode}, not {expect}")
    return Finished(seconds, usage.ru_maxrss / 1024)


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def interleaved(contenders: Mapping[str, Callable[[], float]], rounds: int = 5) -> dict[str, float]:
    """The median of each, taking turns so that a drift in the machine's speed hits all alike."""
    samples: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, measure in contenders.items():
            samples[name].append(measure())
    return {name: statistics.median(values) for name, values in samples.items()}


def table(title: str, heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n## {title}\n")
    for row in (heading, ["---"] * len(heading)):
        print(f"| {' | '.join(row)} |")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
