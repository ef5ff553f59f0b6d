"""Points from test results: a pure function in exact fractions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from judge.model.problem import Subtask


@dataclass(frozen=True)
class Grade:
    by_subtask: dict[str, Fraction]

    @property
    def total(self) -> Fraction:
        return sum(self.by_subtask.values(), Fraction(0))


def grade(subtasks: Sequence[Subtask], credits: Mapping[str, Fraction]) -> Grade:
    """`credits` gives each test's share, by name. A subtask follows those that it requires."""
    points: dict[str, Fraction] = {}
    # Passing goes by the tests and not by points, since a subtask may be worth none.
    passed: set[str] = set()
    for subtask in subtasks:
        lowest = min(credits[test.name] for test in subtask.tests)
        if not passed.issuperset(subtask.requires):
            points[subtask.name] = Fraction(0)
            continue
        if lowest == 1:
            passed.add(subtask.name)
        if subtask.scoring == "min" or lowest == 1:
            points[subtask.name] = subtask.points * lowest
        elif subtask.scoring == "max":
            highest = max(credits[test.name] for test in subtask.tests)
            points[subtask.name] = subtask.points * highest
        else:
            shares = (test.points * credits[test.name] for test in subtask.tests)
            points[subtask.name] = sum(shares, Fraction(0))
    return Grade(points)
