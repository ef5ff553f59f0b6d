"""Keeps a counterexample as a test of its problem."""

import itertools
import os
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from judge.engine.cases import Case
from judge.engine.workshop import host_faults
from judge.model.language import Language
from judge.model.messages import JudgeError
from judge.model.problem import Problem
from judge.spec.document import Place, read_document
from judge.spec.problems import BUNDLE, read_problem


@dataclass(frozen=True)
class Saved:
    input: Path
    is_in_spec: bool


def save_test(
    problem: Problem, case: Case, languages: Mapping[str, Language], folder: Path | None
) -> Saved:
    """Given a `folder`, or for a bundled problem, only the files are written."""
    if folder is None and problem.spec.is_relative_to(BUNDLE / "problems"):
        folder = Path(f"{problem.name}-stress")
    with host_faults():
        input = _write(case, folder or problem.spec.parent / "tests")
        is_in_spec = not folder and (
            _has_test(problem.spec, input, languages) or _add_entry(problem, case, input, languages)
        )
    return Saved(input, is_in_spec)


def _write(case: Case, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    stem = next(f"stress-{n}" for n in itertools.count(1) if not any(folder.glob(f"stress-{n}.*")))
    for suffix, data in ((".in", case.input), (".ans", case.answer)):
        if data:
            with (folder / (stem + suffix)).open("xb") as file:
                file.writelines(data.chunks())
    return folder / f"{stem}.in"


def _has_test(spec: Path, input: Path, languages: Mapping[str, Language]) -> bool:
    try:
        return any(test.input == input for test in read_problem(spec, languages).tests)
    except JudgeError:
        return False


def _add_entry(
    problem: Problem, case: Case, input: Path, languages: Mapping[str, Language]
) -> bool:
    """Add one line to the spec's text, which keeps its comments, if the result reads rightly."""
    names = [subtask.name for subtask in problem.subtasks]
    place: Place = (
        ("subtasks", names.index(case.test.subtask), "tests") if case.test.subtask else ("tests",)
    )
    first_entry = read_document(problem.spec).lines.get((*place, 0))
    lines = problem.spec.read_bytes().splitlines(keepends=True)
    if first_entry is None or not lines[first_entry - 1].lstrip().startswith(b"-"):
        return False
    indent = lines[first_entry - 1].index(b"-")
    end = first_entry
    for number, line in enumerate(lines[first_entry:], first_entry + 1):
        if line.strip() and not line.lstrip().startswith(b"#"):
            if line[:indent].strip() or line[indent : indent + 1] not in b" -":
                break
            end = number
    newline = b"\r\n" if lines[0].endswith(b"\r\n") else b"\n"
    lines[end - 1] = lines[end - 1].rstrip(b"\r\n") + newline
    lines.insert(end, b" " * indent + f"- {{input_file: tests/{input.name}}}".encode() + newline)
    with tempfile.NamedTemporaryFile(
        dir=problem.spec.parent, suffix=".yaml", delete=False
    ) as draft:
        draft.writelines(lines)
    if not _has_test(Path(draft.name), input, languages):
        os.unlink(draft.name)
        return False
    os.chmod(draft.name, problem.spec.stat().st_mode)
    os.replace(draft.name, problem.spec)
    return True
