"""Classes that are not the usual one, each beside the plain loop."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.against_peers import Bench
from benchmarks.harness import table

SIZE = 12
TIME_LIMIT_S, RUNS = 1.0, 21  # twenty tests and a sample


def rows(bench: Bench) -> Iterator[list[str]]:
    for name, kind, noi in (
        ("Python", "python", False),
        ("Java", "java", False),
        ("C++ under `rules: noi`", "bits", True),
        ("C++ that begins with `<cstdio>`", "cstdio first", False),
        ("C++ that begins with a comment", "comment first", False),
        ("C++ that begins with `#pragma GCC optimize`", "pragma first", False),
    ):
        rules = ["--rules", "noi"] if noi else []
        plain = bench.plain(bench.sources([kind] * SIZE, noi), *(["--noi"] if noi else []))
        cache = bench.folder / f"cache-{kind}"
        empty, primed = (
            bench.luoshu(bench.sources([kind] * SIZE, noi), cache, *rules) for _ in range(2)
        )
        yield [
            name,
            f"{plain:.1f} s",
            *(f"{each:.1f} s ({each / plain:.2f}x)" for each in (empty, primed)),
        ]


def main(folder: Path) -> None:
    bench = Bench(folder)
    table(f"Other classes of {SIZE}", ["", "plain", "empty cache", "second class"], rows(bench))
    seconds = bench.luoshu(
        bench.sources(["endless"] * 2 + ["c"] * (SIZE - 2)), None, all_right=False
    )
    least = 2 * RUNS * TIME_LIMIT_S / 2
    table(
        "Endless loops",
        ["class", "time", "their time limits, over two cores"],
        [[f"2 of {SIZE}", f"{seconds:.1f} s", f"{least:.1f} s"]],
    )
