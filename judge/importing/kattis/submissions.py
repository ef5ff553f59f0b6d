"""The labelled solutions under submissions/, as declared verdicts."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from judge.importing.draft import NOT_ACCEPTED, Draft, Keys, Program
from judge.importing.kattis.programs import entries, main_file
from judge.importing.kattis.scoring import group_name
from judge.importing.package import Package, left_behind
from judge.importing.settings import Setting
from judge.model.messages import say

_ALL = frozenset({"AC", "WA", "TLE", "RTE"})
# Kattis has no verdict of its own for too much memory or output.
_VERDICTS = {"AC": ["AC"], "WA": ["WA"], "TLE": ["TLE"], "RTE": ["RE", "MLE", "OLE"]}
_LABELS = {  # permitted on every test, and required on one
    "accepted": ("AC", ""),
    "rejected": ("", "WA TLE RTE"),
    "wrong_answer": ("AC WA", "WA"),
    "time_limit_exceeded": ("AC TLE", "TLE"),
    "run_time_error": ("AC RTE", "RTE"),
    "brute_force": ("AC TLE RTE", "TLE RTE"),
}
_PLAIN_KEYS = ("language", "entrypoint", "authors", "model_solution", "use_for_time_limit")


@dataclass
class _Expectation:
    permitted: frozenset[str]
    required: list[frozenset[str]]
    keys: Keys = field(default_factory=dict)
    unchecked: list[str] = field(default_factory=list)


def add_submissions(
    package: Package, folder: Path, draft: Draft, is_current: bool, has_scores: bool
) -> tuple[Path, ...]:
    """Returns the solutions that a derived time limit must leave room for."""
    rules = package.settings(folder, "submissions.yaml")
    timed = []
    for label in package.folders(folder):
        for program in entries(package, label):
            name = f"{label.name}/{program.name}"
            own = [rule for pattern, rule in rules.items() if _matches(pattern, name)]
            given = {key: rule[key].text() for rule in own for key in _PLAIN_KEYS[:2] if rule[key]}
            main = main_file(package, program, given.get("entrypoint", ""))
            if main is None or given.get("language") == "python2":
                draft.notes.append(left_behind(name, say("Luoshu lacks its language.")))
                continue
            expected = _expectation(label.name, rules[label.name], own, draft, is_current)
            keys = _declaration(label.name, expected, has_scores)
            if not keys:
                draft.notes.append(left_behind(name, say("it has no verdict to declare.")))
                continue
            if expected.unchecked:
                reason = say(
                    "these demands are not checked: {keys}.", keys=", ".join(expected.unchecked)
                )
                draft.notes.append(left_behind(f"submissions.yaml, {name}", reason))
            others = tuple(path for path in package.files(program) if path != main)
            draft.solutions.append(Program(main, keys, (), others, name if others else label.name))
            opts_out = any(rule["use_for_time_limit"].text("") == "false" for rule in own)
            if "TLE" not in expected.permitted and not opts_out:
                timed.append(main)
    return tuple(timed)


def _matches(pattern: str, name: str) -> bool:
    """A pattern matches a submission or its folder; * stops at a slash, and braces give choices."""
    wanted, parts = pattern.strip("/").split("/"), name.split("/")
    return len(wanted) <= len(parts) and all(
        re.fullmatch(_regex(one), part) for one, part in zip(wanted, parts, strict=False)
    )


def _regex(pattern: str) -> str:
    def piece(found: re.Match[str]) -> str:
        if found[1] is not None:
            return f"(?:{'|'.join(map(_regex, found[1].split(',')))})"
        return ".*" if found[0][0] == "*" else re.escape(found[0])

    return re.sub(r"\{([^{}]*)\}|\*+|.", piece, pattern)


def _verdicts(setting: Setting, default: str = "") -> frozenset[str]:
    chosen = [each.choice(*sorted(_ALL)) for each in setting.entries()]
    return frozenset(chosen or default.split() or _ALL)


def _expectation(
    label: str, overrides: Setting, rules: list[Setting], draft: Draft, is_current: bool
) -> _Expectation:
    permitted, required = _LABELS.get(label, ("", ""))
    if not is_current and label != "accepted":
        permitted = ""  # the tools of these versions look only at the failure that comes first
    expected = _Expectation(
        _verdicts(overrides["permitted"], permitted), [_verdicts(overrides["required"], required)]
    )
    subtasks = {group.name for group in draft.groups}
    for rule in rules:
        for key, value in rule.items():
            if key == "permitted":
                expected.permitted &= _verdicts(value)
            elif key == "required":
                expected.required.append(_verdicts(value))
            elif key == "score" and not isinstance(value.value, list):
                expected.keys["score"] = value.number()
            elif group_name(key) in subtasks and value.value == {"permitted": ["AC"]}:
                expected.keys[group_name(key)] = "AC"
            elif key not in _PLAIN_KEYS:
                expected.unchecked.append(key)
    expected.required = sorted({each for each in expected.required if each != _ALL}, key=len)
    if len(expected.required) > 1:
        expected.unchecked.append("required")
    return expected


def _declaration(label: str, expected: _Expectation, has_scores: bool) -> Keys:
    def ours(verdicts: frozenset[str]) -> list[str]:
        named = [each for key in _VERDICTS if key in verdicts for each in _VERDICTS[key]]
        return named + (["PARTIAL"] if has_scores and "AC" in verdicts else [])

    keys: Keys = {}
    if expected.required:
        keys["some"] = ours(expected.required[0])
    if ours(expected.permitted) == ["AC"]:
        keys["verdict"] = "AC"
    elif expected.permitted != _ALL:
        keys["others"] = ours(expected.permitted)
    elif label == "partially_accepted":
        keys["verdict"] = NOT_ACCEPTED
    return keys | expected.keys
