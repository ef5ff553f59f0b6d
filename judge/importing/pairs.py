"""Plain pairs of input and answer files, and Luogu's packages, which add a config.yml to them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from judge.importing.draft import FULL_MARKS, Case, Draft, Found, Group, Program, whole_shares
from judge.importing.package import Package, left_behind, missing, refusal
from judge.importing.settings import KIB, MILLISECONDS, Setting, about
from judge.model.messages import JudgeError, say

_INPUT = re.compile(r"(.*)\.in(\d*|\.txt)|(.*?)input(.*\d.*)\.txt", re.IGNORECASE)
_ANSWER_SUFFIXES = (".ans", ".out")
_SAMPLES = re.compile(r"(?:samples?|examples?|down|样例)", re.IGNORECASE)
_DATA = re.compile(
    r"(?:test_?)?data|tests?|secret|(?:sub|subtask|group)[-_ ]?\d+|(?:测试)?数据", re.IGNORECASE
)
_CHECKER = re.compile(r"(?:.*[-_])?(?:check(?:er)?|chk|spj|interactor)", re.IGNORECASE)
_OTHER_SETTINGS = (
    "problem.yaml",
    "problem.conf",
    "problem.json",
    "config.yaml",
    "config.yml",
    "config.json",
    "config.ini",
    "conf.json",
    "data.yml",
    "init.yml",
    "task.yaml",
)
_LUOGU_MEMORY_BYTES = 128 << 20


def recognise(package: Package, folder: Path) -> list[Found]:
    files = _files(package, folder)
    if not any(_INPUT.fullmatch(path.name) for path in files):
        return []
    configs = [package.settings(each, "config.yml") for each in _data_folders(package, folder)]
    config = next(filter(None, configs), configs[0])
    is_luogu = config or any(path.name == "interactive_lib.cpp" for path in files)
    return [
        Found(folder.name, "Luogu" if is_luogu else "plain", lambda: _read(package, folder, config))
    ]


def _data_folders(package: Package, folder: Path) -> Iterator[Path]:
    yield folder
    for inner in package.folders(folder):
        if _DATA.fullmatch(inner.name):
            yield from _data_folders(package, inner)


def _files(package: Package, folder: Path) -> list[Path]:
    return [path for each in _data_folders(package, folder) for path in package.files(each)]


def paired(package: Package, files: list[Path]) -> list[Case]:
    """Either half of a test without the other is an error: dropping it would change the scores."""
    cases = []
    for path in files:
        if parts := _INPUT.fullmatch(path.name):
            if parts[1] is None:
                names = [f"{parts[3]}output{parts[4]}.txt"]
            else:
                names = [parts[1] + suffix + parts[2] for suffix in (*_ANSWER_SUFFIXES, ".ou")]
            answer = next(filter(None, (package.find(path.parent, each) for each in names)), None)
            if answer is None:
                cause = say("its answer is missing: {names}.", names=" / ".join(names[:2]))
                raise JudgeError(about(path, cause))
            name = path.stem if parts[1] is None else parts[1] + parts[2].strip(".txTX")
            cases.append(Case(name, path, answer))
    stems = {(case.answer.parent, case.answer.stem.lower()) for case in cases if case.answer}
    for path in files:
        is_answer = path.suffix.lower() in _ANSWER_SUFFIXES and path.name != "a.out"
        if is_answer and (path.parent, path.stem.lower()) not in stems:
            raise missing(path.with_suffix(".in"))
    return cases


def _read(package: Package, folder: Path, config: Setting) -> Draft:
    draft = Draft(config.path if config else folder)
    files = _files(package, folder)
    for path in files:
        if path.name.lower() in _OTHER_SETTINGS and path != config.path:
            cause = say(
                "these settings are in a format that Luoshu does not read. To import"
                " the tests alone, move this file away."
            )
            raise JudgeError(about(path, cause))
    cases = paired(package, files)
    for inner in (each for own in _data_folders(package, folder) for each in package.folders(own)):
        if _SAMPLES.fullmatch(inner.name):
            draft.samples += paired(package, package.files(inner))
        elif not _DATA.fullmatch(inner.name):
            draft.notes.append(left_behind(package.name(inner), say("its purpose is not known.")))
    if config:
        draft.time_s = package.choices.time_s or 1
        draft.memory_bytes = package.choices.memory_bytes or _LUOGU_MEMORY_BYTES
        draft.groups = _configured(package, draft, config, cases)
    else:
        draft.groups = [Group("tests", FULL_MARKS, "sum", cases)]
    _add_programs(package, draft, files)
    return draft


def _configured(package: Package, draft: Draft, config: Setting, cases: list[Case]) -> list[Group]:
    owners = {
        path.name.lower(): index
        for index, case in enumerate(cases)
        for path in (case.input, case.answer)
        if isinstance(path, Path)
    }
    settings = [config.holding(None)] * len(cases)
    for name, setting in config.items():
        if name.lower() not in owners:
            raise setting.error(say("there is no file {path}.", path=name[:300]))
        earlier = settings[owners[name.lower()]]
        if earlier and earlier.value != setting.value:
            raise setting.error(say("this test is set up twice, by its input and its answer."))
        settings[owners[name.lower()]] = setting
    asked = [each["score"].number() if each["score"] else None for each in settings]
    subtasks: dict[Fraction, list[Case]] = {}
    for case, setting, points in zip(cases, settings, whole_shares(FULL_MARKS, asked), strict=True):
        time_s, memory = (
            setting["timeLimit"].seconds(MILLISECONDS),
            setting["memoryLimit"].size(KIB),
        )
        subtasks.setdefault(setting["subtaskId"].number(0), []).append(
            replace(case, points=points, time_s=time_s, memory_bytes=memory)
        )
    points_of = {key: [case.points or Fraction(0) for case in own] for key, own in subtasks.items()}
    is_min = _is_bundled(package, draft, config, list(points_of.values()))
    return [
        Group(
            f"subtask{key}",
            min(points_of[key]) if is_min else sum(points_of[key], Fraction(0)),
            "min" if is_min else "sum",
            subtasks[key],
        )
        for key in sorted(subtasks)
    ]


def _is_bundled(
    package: Package, draft: Draft, config: Setting, points: list[list[Fraction]]
) -> bool:
    """How a subtask is scored is set on Luogu's site, so only the points can tell."""
    if package.choices.scoring:
        return package.choices.scoring == "min"
    is_even = all(len(set(each)) == 1 for each in points)
    is_sum = sum(map(sum, points)) == FULL_MARKS
    if not is_sum and is_even and sum(each[0] for each in points) == FULL_MARKS:
        scoring = "min"
    elif len(points) == 1 or all(len(each) == 1 for each in points):
        return False
    elif is_sum:
        scoring = "sum"
    else:
        raise config.error(
            say("this does not say how subtasks are scored. Give --scoring sum or --scoring min.")
        )
    draft.notes.append(
        say(
            "Subtasks are scored by {scoring}, as that makes 100 points. --scoring overrides it.",
            scoring=scoring,
        )
    )
    return scoring == "min"


def _add_programs(package: Package, draft: Draft, files: list[Path]) -> None:
    checkers = [
        path
        for path in files
        if _CHECKER.fullmatch(path.stem) and path.suffix.lower() not in (".in", ".ans", ".out")
    ]
    sources = [path for path in checkers if package.language(path)]
    if len(sources) > 1:
        raise refusal(sources[0].parent, " + ".join(path.name for path in sources))
    if checkers:
        checker = package.program((sources or checkers)[0])
        code = package.text(checker)
        if "registerInteraction" in code:
            draft.interactor = Program(checker)
        elif "registerTestlibCmd" in code:
            draft.checker = Program(checker)
        else:
            cause = say("this checker does not use testlib, so how to call it is not known.")
            raise JudgeError(about(checker, cause))
    for path in files:
        if path.name == "interactive_lib.cpp":
            if re.search(r"\bmain\s*\(", package.text(path)):
                draft.grader = {"cpp": {path.name: path}}
            elif not draft.interactor:
                raise refusal(path, path.name)
        elif path not in checkers and package.language(path):
            draft.notes.append(left_behind(package.name(path), say("its purpose is not known.")))
