"""How `judge grade` grows with the class: 4 problems of 20 tests, a quarter of the work wrong."""

from pathlib import Path

from benchmarks.harness import JUDGE, finish, table

PROBLEMS = ("alpha", "beta", "gamma", "delta")
SOURCE = (
    '#include <stdio.h>\nint main() { int a; scanf("%%d", &a); printf("%%d\\n", a + %d); } // %s\n'
)


def main(folder: Path, sizes: tuple[int, ...] = (40, 250, 1000)) -> None:
    tests = "".join(f"  - {{input: {n}, answer: {n}}}\n" for n in range(20))
    for name in PROBLEMS:
        (folder / f"{name}.yaml").write_text(f"tests:\n{tests}")
    (folder / "set.yaml").write_text(f"problems: {[f'{name}.yaml' for name in PROBLEMS]}\n")

    def row(size: int) -> list[str]:
        work = folder / str(size)
        for student in range(size):
            (own := work / "in" / f"{student:04}").mkdir(parents=True)
            for index, name in enumerate(PROBLEMS):
                (own / f"{name}.c").write_text(SOURCE % (student % 4 == index, own / name))
        argv = [JUDGE, "grade", folder / "set.yaml", work / "in", "--out", work / "out"]
        first, again = finish(argv, work / "cache"), finish(argv, work / "cache")
        times = (first.seconds, first.seconds / size, again.seconds)
        return [str(size), *(f"{each:.2f} s" for each in times), f"{first.peak_mib:.0f} MB"]

    table("Grading a class", ["students", "all", "each", "rerun", "peak memory"], map(row, sizes))
