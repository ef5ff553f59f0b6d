"""The one result type that every renderer reads. Field names are those of the JSON."""

from dataclasses import dataclass, replace
from fractions import Fraction

from judge.model.evidence import Evidence
from judge.model.messages import Locale, Message
from judge.model.problem import Feedback, Scoring
from judge.model.verdict import Verdict

Points = int | float


def as_points(exact: Fraction) -> Points:
    return int(exact) if exact.denominator == 1 else round(float(exact), 6)


def points_text(points: Points | None) -> str:
    return "-" if points is None else f"{points:.2f}".rstrip("0").rstrip(".")


@dataclass(frozen=True, kw_only=True)
class TestResult:
    name: str
    verdict: Verdict
    cpu_s: float = 0.0
    wall_s: float = 0.0
    memory_mib: float = 0.0
    time_limit_s: float = 0.0
    memory_limit_mib: float = 0.0
    hit_wall_limit: bool = False
    subtask: str = ""
    credit: Fraction = Fraction(0)  # the share of the test's points, from 0 to 1
    reason: Message
    notes: tuple[Message, ...] = ()
    evidence: Evidence | None = None

    @property
    def ran(self) -> bool:
        return self.wall_s > 0

    @property
    def time_s(self) -> float:
        """The time to show: the one that the verdict rests on."""
        return self.wall_s if self.hit_wall_limit else self.cpu_s


@dataclass(frozen=True, kw_only=True)
class SubtaskResult:
    name: str
    verdict: Verdict
    score: Points | None
    max_score: Points
    scoring: Scoring
    requires: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Source:
    name: str
    language: str
    language_name: str
    lexer: str
    text: str
    toolchain: str = ""


@dataclass(frozen=True, kw_only=True)
class Result:
    problem: str
    verdict: Verdict
    score: Points | None
    max_score: Points
    reason: Message
    notes: tuple[Message, ...] = ()
    tests: tuple[TestResult, ...]
    samples: tuple[TestResult, ...] = ()
    subtasks: tuple[SubtaskResult, ...] = ()
    title: dict[Locale, str]
    source: Source
    compiler_output: str = ""
    own_input: bool = False  # the one test is the user's own, and earns no points
    walls: tuple[str, ...] = ()
    worker: str = ""  # its name, if it was judged on one

    @property
    def passed(self) -> int:
        return sum(test.verdict is Verdict.AC for test in self.tests)

    @property
    def failures(self) -> list[TestResult]:
        return [test for test in self.tests if test.verdict is not Verdict.AC]

    def for_student(self, feedback: Feedback) -> "Result":
        """The same result without the test data that `feedback` withholds. Samples stay."""
        if feedback == "full" or self.own_input:
            return self
        first = next(iter(self.failures), None) if feedback == "first-failure" else None

        def withhold(test: TestResult) -> TestResult:
            if test is first and test.verdict is not Verdict.JE:
                return test
            # Reasons and notes can quote the data, or whatever the program made of it.
            return replace(test, reason=test.verdict.label, notes=(), evidence=None)

        return replace(
            self,
            tests=tuple(map(withhold, self.tests)),
            reason=self.reason if self.verdict is Verdict.CE else self.verdict.label,
        )
