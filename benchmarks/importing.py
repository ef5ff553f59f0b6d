"""Importing a large package, against copying or unzipping it."""

import random
import shutil
import sys
import zipfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.harness import JUDGE, finish, interleaved, table

TESTS = 1000


def _package(folder: Path, file_bytes: int) -> Path:
    digits = bytes(random.Random(0).choices(b"0123456789 \n", k=file_bytes))
    data = folder / "data/secret"
    data.mkdir(parents=True)
    (folder / "problem.yaml").write_text("problem_format_version: 2025-09\nlimits: {time_limit: 1}")
    for number in range(TESTS):
        for suffix in ("in", "ans"):
            (data / f"{number:04}.{suffix}").write_bytes(digits)
    return folder


def _compare(folder: Path, name: str, source: Path, plain: Sequence[object]) -> list[str]:
    out, peaks = folder / "out", []

    def measure(argv: Sequence[object]) -> float:
        finished = finish(argv, folder / "cache")
        shutil.rmtree(out)
        if argv[0] == JUDGE:
            peaks.append(finished.peak_mib)
        return finished.seconds

    seconds = interleaved(
        {
            "import": lambda: measure([JUDGE, "import", source, "--out", out]),
            "plain": lambda: measure([*plain, out]),
        },
        rounds=3,
    )
    return [name, *(f"{each:.2f} s" for each in seconds.values()), f"{max(peaks):.0f} MB"]


def main(folder: Path) -> None:
    small, large = _package(folder / "small", 2500), _package(folder / "large", 250_000)
    archive = folder / "large.zip"
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for path in large.rglob("*.*"):
            packed.write(path, path.relative_to(folder))
    unzip = [sys.executable, "-m", "zipfile", "-e", archive]
    table(
        f"Importing {TESTS:,} tests",
        ["package", "judge import", "cp -r, or Python's unzip", "import's peak memory"],
        [
            _compare(folder, "folder, 5 MB", small, ["cp", "-r", small]),
            _compare(folder, "folder, 500 MB", large, ["cp", "-r", large]),
            _compare(folder, "zip, 500 MB", archive, unzip),
        ],
    )
