"""Reads a problem set. One file serves `judge grade` and `judge serve` alike."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Annotated, get_args

import pydantic

from judge.model.language import Language
from judge.model.messages import JudgeError, say
from judge.model.problem import Feedback, Problem
from judge.model.problem_set import ProblemSet, SetEntry
from judge.model.rules import RuleBook, rules_for
from judge.spec.assignment import AssignmentKeys
from judge.spec.contest import ContestKeys
from judge.spec.document import Document, read_document
from judge.spec.fields import Amount, Count, Text, options, shorthand
from judge.spec.problems import bundled_problems, find_spec, read_problem, require_format
from judge.spec.schema import FORMAT, Keys, Localised

SET_NAME = "set.yaml"
_Feedback = Annotated[Feedback, options(get_args(Feedback))]


def _entry(value: object) -> object:
    return {"problem": value} if isinstance(value, str) else value


class EntrySpec(Keys):
    problem: Text
    weight: Amount = Fraction(1)
    feedback: _Feedback | None = None


class SetSpec(AssignmentKeys, ContestKeys):
    format: Count = FORMAT
    title: Localised = {}
    problems: list[Annotated[EntrySpec, shorthand(_entry, str | EntrySpec)]]
    rules: Annotated[RuleBook, options(get_args(RuleBook))] | None = None
    feedback: _Feedback | None = None


@dataclass(frozen=True)
class SetFile:
    """The set, with what is needed to read the keys of a grade or a contest from it."""

    problem_set: ProblemSet
    spec: SetSpec
    document: Document


_SCHEMA = pydantic.TypeAdapter(SetSpec)


def read_set(
    name: str | Path, languages: Mapping[str, Language], book: RuleBook | None = None
) -> SetFile:
    """From a set's file or folder, or whatever names one problem. `book` overrides `rules`."""
    inside = Path(name) / SET_NAME
    path = inside if os.path.isfile(inside) else find_spec(name)
    document = read_document(path)
    if isinstance(document.value, dict) and "problems" in document.value:
        require_format(document)
        spec = document.validate(_SCHEMA)
        problems = _problems(spec, document, languages)
        title = spec.title or {
            "en": path.resolve().parent.name if path.name == SET_NAME else path.stem
        }
    else:
        spec = SetSpec.model_validate({"problems": [str(path)]})
        problems = [read_problem(path, languages)]
        title = problems[0].title
    entries = tuple(
        SetEntry(
            problem,
            entry.weight,
            rules_for(problem, book or spec.rules),
            entry.feedback or spec.feedback or problem.feedback or "verdicts",
        )
        for entry, problem in zip(spec.problems, problems, strict=True)
    )
    return SetFile(ProblemSet(path.resolve(), title, entries), spec, document)


def _problems(
    spec: SetSpec, document: Document, languages: Mapping[str, Language]
) -> list[Problem]:
    if not spec.problems:
        raise document.error(("problems",), say("the list is empty."))
    problems: dict[str, Problem] = {}
    for index, entry in enumerate(spec.problems):
        beside = document.path.parent / entry.problem.replace("\\", "/")
        is_own = os.path.isfile(beside) or os.path.isfile(beside / "problem.yaml")
        try:
            path = find_spec(beside if is_own else bundled_problems().get(entry.problem, beside))
        except JudgeError as error:
            raise document.error(("problems", index), error.message) from None
        problem = read_problem(path, languages)
        if problems.setdefault(problem.name.lower(), problem) is not problem:
            cause = say("two problems here are called “{name}”.", name=problem.name)
            raise document.error(("problems", index), cause)
    return list(problems.values())
