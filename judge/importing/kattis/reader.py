"""Recognises a Kattis package, and reads its metadata, limits and statements."""

import re
from fractions import Fraction
from pathlib import Path

from judge.importing.draft import (
    Draft,
    Found,
    Keys,
    Program,
    Timing,
    size_text,
    time_text,
    with_constants,
)
from judge.importing.kattis import programs, scoring
from judge.importing.kattis.data import read_tree
from judge.importing.kattis.submissions import add_submissions
from judge.importing.package import Package, left_behind, missing, refusal
from judge.importing.settings import MIB, SECONDS, Setting, about
from judge.importing.statements import add_statements, by_locale, from_latex
from judge.model.messages import JudgeError, say

_VERSIONS = ("legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09")
_SIGNS = ("data/secret", "submissions", "problem_statement", "statement")
_DOMJUDGE_TIME = re.compile(r"""^[ \t]*timelimit *= *['"]?([^\s'"]+)""", re.MULTILINE)
_USUAL_MEMORY_BYTES = 2048 << 20
_USUAL_VALIDATION_S = 60
_LANGUAGES = {"python3": ("python", "pypy"), "cppgmp": ("cpp",), "cgmp": ("c",)}


def recognise(package: Package, folder: Path) -> list[Found]:
    has_config = package.find(folder, "problem.yaml")
    signs = sum(bool(package.find(folder, each)) for each in _SIGNS)
    if signs >= (1 if has_config else 2) or (
        signs and package.find(folder, "domjudge-problem.ini")
    ):
        return [Found(folder.name, "Kattis", lambda: _read(package, folder))]
    return []


def _read(package: Package, folder: Path) -> Draft:
    config = package.settings(folder, "problem.yaml")
    if not (config.document or package.find(folder, "domjudge-problem.ini")):
        raise missing(config.path)
    version = config["problem_format_version"].choice(*_VERSIONS)
    is_legacy = version.startswith("legacy")
    kinds = {*config["type"].words(), *config["validation"].words()}
    if unknown := kinds - {"pass-fail", "scoring", "interactive", "default", "custom", "score"}:
        raise (config["type"] or config["validation"]).refusal(" ".join(sorted(unknown)))
    for grading in (config["grading"], config["scoring"]):
        if grading["objective"].text("max") != "max":
            raise grading["objective"].refusal()
    for name in ("include", "static_validator"):
        if programs.entries(package, folder / name):
            raise refusal(folder / name, f"{name}/")

    root = read_tree(package, folder / "data", needs_answers="interactive" not in kinds)
    sample, secret = root.child("sample"), root.child("secret")
    if secret is None:
        raise JudgeError(about(folder / "data/secret", say("it holds no tests.")))
    for node in root.walk():
        node.own.refuse("args", "static_validation_score")

    draft = Draft(config.path, time_factors=dict.fromkeys(package.languages, 1), cpp_standard="20")
    is_custom = not is_legacy or "custom" in kinds
    validator = programs.output_validator(package, folder) if is_custom else None
    if validator is None and kinds & {"custom", "interactive"}:
        raise missing(folder / ("output_validators" if is_legacy else "output_validator"))
    is_graded = is_legacy or scoring.uses_graders(root)
    may_score = validator and not is_legacy and "score" in package.text(validator).lower()
    has_scores = "scoring" in kinds and bool(
        "score" in kinds or may_score or (validator and not is_graded)
    )
    if "scoring" not in kinds:
        draft.groups = scoring.pass_fail(sample, secret)
    elif is_graded:
        draft.groups = scoring.by_graders(root, sample, secret, has_scores)
    else:
        draft.groups = scoring.by_aggregation(sample, secret)
    if sample and "interactive" not in kinds:  # an interactor's input is never public
        draft.samples = sample.cases()

    arguments = programs.output_arguments(config, root)
    keys: Keys = {"protocol": "kattis"} | ({} if has_scores else {"points": "ignored"})
    if validator is None:
        draft.checker = programs.default_comparison(arguments)
    elif "interactive" in kinds:
        draft.interactor = Program(validator, keys, arguments.words())
    else:
        draft.checker = Program(validator, keys, arguments.words())
    programs.add_input_validators(package, folder, draft, root)
    is_current = version.startswith("2025")
    timed = add_submissions(package, folder / "submissions", draft, is_current, has_scores)
    _add_limits(package, folder, draft, config, Timing(timed, *_margins(config, is_legacy)))
    _add_languages(package, draft, config["languages"])
    _add_texts(package, folder, draft, config)
    return draft


def _margins(config: Setting, is_legacy: bool) -> tuple[Fraction, Fraction]:
    limits = config["limits"]
    factor = limits["time_multipliers"]["ac_to_time_limit"] or limits["time_multiplier"]
    return factor.number(5 if is_legacy else 2), limits["time_resolution"].number(1) or Fraction(1)


def _add_limits(
    package: Package, folder: Path, draft: Draft, config: Setting, timing: Timing
) -> None:
    limits = config["limits"]
    draft.time_s = limits["time_limit"].seconds(SECONDS) or _domjudge_time(package, folder)
    draft.timing = timing
    draft.memory_bytes = (
        limits["memory"].size(MIB) or package.choices.memory_bytes or _USUAL_MEMORY_BYTES
    )
    if output := limits["output"].size(MIB):
        draft.keys["output_limit"] = size_text(output)
    if draft.interactor or isinstance(draft.checker, Program) or draft.validators:
        jury_s = limits["validation_time"].seconds(SECONDS) or _USUAL_VALIDATION_S
        draft.keys["jury_time"] = time_text(jury_s)
    for key in ("code", "compilation_time", "compilation_memory"):
        if limits[key]:
            draft.notes.append(left_behind(f"limits.{key}", say("Luoshu's own limit applies.")))


def _domjudge_time(package: Package, folder: Path) -> float | None:
    """Where the tools of contests keep the limit that a legacy package cannot state."""
    ini = package.find(folder, "domjudge-problem.ini")
    if ini and (found := _DOMJUDGE_TIME.search(package.text(ini))):
        return Setting(found[1], ini).seconds(SECONDS)
    hidden = folder / ".timelimit"
    return Setting(package.text(hidden), hidden).seconds(SECONDS) if hidden.is_file() else None


def _add_languages(package: Package, draft: Draft, allowed: Setting) -> None:
    if allowed.words() not in ((), ("all",)):
        ours = (each for name in allowed.words() for each in _LANGUAGES.get(name, (name,)))
        draft.grader = {each: {} for each in ours if each in package.languages}
        if not draft.grader:
            raise allowed.refusal()


def _add_texts(package: Package, folder: Path, draft: Draft, config: Setting) -> None:
    for key, constant in config["constants"].items():
        for variant, value in constant.items() if constant.is_mapping else [("value", constant)]:
            draft.constants[f"{key}.{variant}"] = value.text("")
        draft.constants[key] = draft.constants.get(f"{key}.value", "")
    name = config["name"]
    titles = {key: each.text("") for key, each in name.items()} if name.is_mapping else {}
    texts: dict[str, tuple[str, Path]] = {}
    for path in (
        *package.files(folder / "statement"),
        *package.files(folder / "problem_statement"),
    ):
        if parts := re.fullmatch(r"problem(?:\.([\w-]+))?\.(tex|md|pdf)", path.name):
            language = parts[1] or "en"
            if parts[2] == "pdf":
                reason = say("a statement must be in Markdown or LaTeX sections.")
                draft.notes.append(left_behind(package.name(path), reason))
                continue
            source = re.sub(r"\\constant\{([\w.]+)\}", r"{{\1}}", package.text(path))
            source = with_constants(source, draft.constants)
            if not name and (named := re.search(r"\\problemname\{([^{}\\$]+)\}", source)):
                titles[language] = named[1]
            source = re.sub(
                r"\{\{(?:nextsample|remainingsamples)\}\}|\\(?:nextsample|remainingsamples)\b",
                "",
                source,
            )
            texts[language] = from_latex(source) if parts[2] == "tex" else source, path.parent
    draft.title = by_locale(titles) or ({"en": name.text()} if name else {})
    add_statements(package, draft, texts)
    for each in ("attachments", "generators", "solution", "input_visualizer", "output_visualizer"):
        if package.find(folder, each):
            draft.notes.append(left_behind(f"{each}/", say("judging does not use it.")))
