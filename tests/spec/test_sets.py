import pytest
from support import SUM, write

from judge import JudgeError
from judge.spec.sets import read_set


def test_a_set(judge, tmp_path):
    text = "rules: NOI\nproblems: [noip2015-magic, {problem: problems/sum, weight: 0.5}]"
    write(tmp_path, {"week3.yaml": text, "problems/sum/problem.yaml": SUM})
    found = read_set(tmp_path / "week3.yaml", judge.engine.languages).problem_set
    assert found.title == {"en": "week3"}
    assert [
        (each.problem.name, each.weight, each.rules.io.input, each.feedback)
        for each in found.entries
    ] == [
        ("noip2015-magic", 1, "magic.in", "full"),
        ("sum", 0.5, "sum.in", "verdicts"),
    ]


def test_one_problem_is_a_set_too(judge):
    (entry,) = read_set("magic-any", judge.engine.languages).problem_set.entries
    assert (entry.problem.name, entry.rules.noi) == ("magic-any", False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("problems:\n  - magic-any\n  - nowhere", "set.yaml:3: .*is not a problem"),
        ("problems: [magic-any, magic-any]", "two problems here"),
        ("problems: [magic-any]\nrule: noi", "set.yaml:2: .*Did you mean “rules”"),
    ],
)
def test_a_bad_set(judge, tmp_path, text, cause):
    with pytest.raises(JudgeError, match=cause):
        read_set(write(tmp_path, {"set.yaml": text}), judge.engine.languages)
