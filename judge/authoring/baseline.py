"""What changed since an earlier verification."""

from collections.abc import Iterator, Mapping

from judge.model import units
from judge.model.messages import say
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.model.verification import Change, Verification

Baseline = Mapping[tuple[str, str], Result]  # by problem and solution

# Both, since a short run's time is mostly noise.
_SLOWER_BY_FACTOR, _SLOWER_BY_S = 1.5, 0.05


def changes(baseline: Baseline, verification: Verification) -> Iterator[Change]:
    for problem in verification.problems:
        for solution in problem.solutions:
            earlier = baseline.get((problem.problem, solution.name))
            if earlier and solution.result:
                yield from _between(problem.problem, solution.name, earlier, solution.result)


def _between(problem: str, solution: str, earlier: Result, later: Result) -> Iterator[Change]:
    known = {test.name: test for test in (*earlier.samples, *earlier.tests)}
    for now in (*later.samples, *later.tests):
        then = known.get(now.name)
        if then is None:
            continue
        if then.verdict is not now.verdict:
            before, after = then.verdict.value, now.verdict.value
            told = say("the verdict changed from {before} to {after}", before=before, after=after)
            yield Change(problem, solution, now.name, "verdict", before, after, told)
        elif now.verdict is not Verdict.TLE and now.cpu_s > max(
            then.cpu_s * _SLOWER_BY_FACTOR, then.cpu_s + _SLOWER_BY_S
        ):
            before, after = units.seconds(then.cpu_s), units.seconds(now.cpu_s)
            told = say("slower, from {before} to {after}", before=before, after=after)
            yield Change(problem, solution, now.name, "slower", before, after, told)
