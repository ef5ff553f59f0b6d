import pytest
from importing.packages import giving_points, pairs, shape, wrong_on


def cases(*numbers):
    return "[" + ", ".join(f"{{input: {n}.in, output: {n}.ans}}" for n in numbers) + "]"


def test_an_exported_problem(imports):
    config = f"""\
        time: 500ms
        memory: 64m
        time_limit_rate: {{py.py3: 4}}
        subtasks:
          - {{id: 2, type: sum, if: [1], time: 2s, cases: {cases(1, 2, 3)}}}
          - {{id: 1, score: 20, cases: {cases(1)}}}
          - {{id: 3, score: 30, type: max, cases: {cases(3, 4)}}}
        """
    problem = imports(
        pairs("7/testdata/{}", 1, 2, 3, 4)
        | {
            "7/testdata/config.yaml": config,
            "7/problem.yaml": "title: 两倍",
            "7/problem_zh.md": "输出 $2n$。![图](file://a.png)",
            "7/additional_file/a.png": b"\x89PNG",
        }
    )
    assert shape(problem) == [
        ("subtask1", 20, "min", 1),
        ("subtask2", 50, "sum", 3, "subtask1"),
        ("subtask3", 30, "max", 2),
    ]
    assert [(test.points, test.time_s) for test in problem.subtasks[1].tests] == [
        (16, 2),
        (17, 2),
        (17, 2),
    ]
    python = problem.languages["python"]
    assert (problem.memory_bytes, python.time_factor, problem.title) == (
        64 << 20,
        4,
        {"en": "两倍"},
    )
    assert problem.statement["zh"].read_text() == "输出 $2n$。![图](images/zh/a.png)"
    assert (imports.out / "images/zh/a.png").exists()
    assert [imports.run(wrong_on(*n)).score for n in ((1,), (3,), (3, 4))] == [30, 83, 53]


def test_subtasks_follow_from_file_names(imports):
    files = pairs("a1-{}", 1, 2) | pairs("a2-{}", 3) | pairs("spare", 4)
    problem = imports(files | {"config.yaml": "filename: a\nchecker_type: strict"})
    assert shape(problem) == [("subtask1", 50, "min", 2), ("subtask2", 50, "min", 1)]
    assert (problem.io.output, problem.checker.rule) == ("a.out", "strict")
    assert "spare" in imports.notes


@pytest.mark.parametrize(("points", "score"), [("0.5", 83), ("25", 74), ("1", 100)])
def test_points_are_a_share_or_a_percentage_and_are_rounded_down(imports, points, score):
    config = "checker_type: testlib\nchecker: {file: c.py}"
    imports(pairs("{}", 1, 2, 3) | {"config.yaml": config, "c.py": giving_points(points)})
    assert imports.run(wrong_on(3)).score == score


@pytest.mark.parametrize(
    ("config", "says"),
    [
        ("type: submit_answer", "config.yaml:1: “type: submit_answer”"),
        ("time: 1s\nmulti_pass: 2", "config.yaml:2: “multi_pass: 2”"),
        ("checker_type: syzoj", "“checker_type: syzoj”"),
        ("checker_type: testlib\nchecker: ncmp", "package/ncmp.cpp: there is no such"),
        ("checker_type: testlib\nchecker: c.py", "c.py: “user_code”"),
        ("time: soon", "config.yaml:1: “soon” is not a usable limit"),
        ("time: [", "config.yaml:1: this is not valid YAML"),
        ("filename: ../x", "config.yaml: input: “../x.in” is not a plain file name"),
        (f"cases: {cases(1, 5)}", "package/5.in: there is no such"),
        ("cases: [{input: ../secret.in}]", "there is no such"),
        (f"subtasks: [{{if: [4], cases: {cases(1)}}}]", "subtask1 depends on"),
    ],
)
def test_refusals(imports, tmp_path, config, says):
    (tmp_path / "secret.in").write_text("1")
    files = pairs("{}", 1) | {"config.yaml": config, "c.py": "open('user_code')"}
    assert says in imports.refuses(files)
