from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from judge.model.problem import Subtask, Test
from judge.scoring import grade


def subtask(name, points, count=1, scoring="min", requires=()):
    share = Fraction(points, count if scoring == "sum" else 1)
    tests = tuple(Test(f"{name}{index}", b"", b"", 1, 1, share) for index in range(count))
    return Subtask(name, Fraction(points), scoring, requires, tests)


def test_thirds_add_up_exactly():
    credits = {"a0": Fraction(1), "a1": Fraction(1), "a2": Fraction(1, 2)}
    assert grade([subtask("a", 100, 3, "sum")], credits).total == Fraction(250, 3)
    assert grade([subtask("a", 100, 3)], credits).total == 50


def test_a_failed_prerequisite_worth_nothing_still_blocks_all_that_depend_on_it():
    subtasks = [
        subtask("a", 0),
        subtask("b", 40, requires=("a",)),
        subtask("c", 60, requires=("b",)),
    ]
    assert grade(subtasks, {"a0": 0, "b0": 1, "c0": 1}).total == 0
    assert grade(subtasks, {"a0": 1, "b0": 1, "c0": 1}).total == 100


@st.composite
def graded_problems(draw):
    subtasks = []
    for name in "abcd"[: draw(st.integers(1, 4))]:
        requires = tuple(each.name for each in subtasks if draw(st.booleans()))
        scoring = draw(st.sampled_from(["min", "sum", "max"]))
        subtasks.append(
            subtask(name, draw(st.integers(0, 50)), draw(st.integers(1, 3)), scoring, requires)
        )
    shares = st.sampled_from([Fraction(0), Fraction(1, 3), Fraction(1), Fraction(1)])
    return subtasks, {test.name: draw(shares) for each in subtasks for test in each.tests}


@given(graded_problems(), st.data())
def test_scores_are_bounded_and_never_fall_when_a_test_improves(problem, data):
    subtasks, credits = problem
    most = sum(each.points for each in subtasks)
    improved = credits | {data.draw(st.sampled_from(sorted(credits))): Fraction(1)}
    assert 0 <= grade(subtasks, credits).total <= grade(subtasks, improved).total <= most
    assert grade(subtasks, dict.fromkeys(credits, Fraction(1))).total == most
    assert grade(subtasks, dict.fromkeys(credits, Fraction(0))).total == 0


def test_under_max_the_best_test_counts():
    credits = {"a0": Fraction(0), "a1": Fraction(1, 2)}
    assert grade([subtask("a", 40, 2, "max")], credits).total == 20
