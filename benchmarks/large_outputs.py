"""Comparing 100 MB under each checker, and verifying a square of order 1000."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.harness import JUDGE, finish, interleaved, table, timed
from judge.checkers.comparison import compare
from judge.checkers.magic import verify
from judge.model.data import Data
from judge.model.problem import Comparison

SIZE = 100 << 20
COPY = """#include <unistd.h>
char block[1 << 16];
int main() { for (long n; (n = read(0, block, sizeof block)) > 0;) write(1, block, n); }
"""


def block(per_line: int, number: Callable[[], str]) -> bytes:
    lines = (" ".join(number() for _ in range(per_line)) for _ in range(100_000 // per_line))
    return "\n".join(lines).encode() + b"\n"


def cases() -> Iterator[tuple[str, str, bytes, bytes, bytes]]:
    """Checker, description, a block of the answer, the same block of the output, a wrong ending."""
    dice = random.Random(1)
    rows = block(1000, lambda: str(dice.randrange(10**6)))
    column = block(1, lambda: str(dice.randrange(10**9)))
    digits = block(1, lambda: str(dice.randrange(10)))
    reals = block(10, lambda: f"{dice.random() * 1000:.7f}")
    yield "exact", "identical", rows, rows, b""
    yield "lines", "identical", rows, rows, b""
    yield "lines", "a space after each long row", rows, rows.replace(b"\n", b" \n"), b""
    yield "lines", "the same, wrong at the very end", rows, rows.replace(b"\n", b" \n"), b"1"
    yield "lines", "CRLF, one number a line", column, column.replace(b"\n", b"\r\n"), b""
    yield "lines", "a space after each one-digit line", digits, digits.replace(b"\n", b" \n"), b""
    yield "tokens", "all on one line", column, column.replace(b"\n", b" "), b""
    yield "tokens", "doubled spaces", rows, rows.replace(b" ", b"  "), b""
    yield "float", "identical", reals, reals, b""
    yield "float", "every number spelled differently", reals, reals.replace(b" ", b"1 "), b""


def fill(path: Path, content: bytes, times: int, ending: bytes = b"") -> Data:
    with path.open("wb") as file:
        file.writelines([content] * times + [ending])
    return Data.of_path(path)


def comparisons(folder: Path) -> Iterator[list[str]]:
    (folder / "tests").mkdir()
    (folder / "copy.c").write_text(COPY)
    for rule, description, expected, printed, ending in cases():
        times = SIZE // len(printed) + 1
        answer = fill(folder / "tests/1.ans", expected, times)
        output = fill(folder / "tests/1.in", printed, times, ending)
        (folder / "problem.yaml").write_text(f"checker: {rule}\nbinary: true\ntime: 5s")
        comparison = Comparison(rule, "1e-6")
        alone = min(timed(lambda: compare(comparison, output, answer)) for _ in range(3))  # noqa: B023
        command = [JUDGE, "run", folder, folder / "copy.c", "--html", folder / "r.html"]
        whole = min(
            (finish(command, folder / "cache", int(bool(ending))) for _ in range(2)),
            key=lambda each: each.seconds,
        )
        yield [
            f"`{rule}`",
            description,
            f"{alone:.2f} s",
            f"{whole.seconds:.2f} s",
            f"{whole.peak_mib:.0f} MB",
        ]


def order_1000() -> float:
    n = 1000
    rows = (
        (
            n * n - cell if (i % 4 in (0, 3)) == (cell % 4 in (0, 3)) else cell + 1
            for cell in range(i * n, i * n + n)
        )
        for i in range(n)
    )
    square = Data.of("\n".join(" ".join(map(str, row)) for row in rows).encode())

    def check() -> None:
        assert verify("normal", Data.of(b"1000"), square).credit == 1

    return interleaved({"": lambda: timed(check)})[""]


def main(folder: Path) -> None:
    heading = ["checker", "output", "comparing", "whole `judge run`", "judge's peak memory"]
    table("A 100 MB output", heading, comparisons(folder))
    table("The magic-sum verifier", ["order", "time"], [["1000", f"{order_1000():.2f} s"]])
