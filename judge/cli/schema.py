"""judge schema"""

from judge.cli import console
from judge.model.messages import say

HELP = say("Print the JSON Schema of problem.yaml, for editors.")


def command(locale: console.Locale = None) -> None:
    from judge.spec.json_schema import problem_schema

    console.save(console.STANDARD_OUTPUT, problem_schema())
