"""judge problems"""

import sys

from judge.cli import console
from judge.model import units
from judge.model.messages import in_locale, say
from judge.report.ink import BOLD, DIM, Cell

HELP = say("List the bundled problems.")


def command(locale: console.Locale = None) -> None:
    from judge.spec.languages import load_languages
    from judge.spec.problems import BUNDLE, bundled_problems, read_problem

    ink, languages = console.ink_for(sys.stdout), load_languages()
    problems = [read_problem(path, languages) for path in bundled_problems().values()]
    heading = (say("Name"), say("Tests"), say("Limits"), say("Title"))
    rows = [
        (
            Cell(problem.name, BOLD),
            Cell(str(len(problem.tests)), right=True),
            Cell(f"{units.seconds(problem.time_s)}, {units.size(problem.memory_bytes)}"),
            Cell(in_locale(problem.title, ink.locale)),
        )
        for problem in problems
    ]
    where = say(
        "Statements are in {problems}, and solutions in {solutions}.",
        problems=str(BUNDLE / "problems"),
        solutions=str(BUNDLE / "reference"),
    )
    table = ink.table([[Cell(each, DIM) for each in heading], *rows], indent="")
    console.show([*table, "", ink(where, DIM)], sys.stdout)
