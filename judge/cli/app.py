"""Joins the commands into one program."""

import importlib.util
import sys

import typer

from judge.cli.console import Locale, fail, tr, translate_typer
from judge.model.messages import JudgeError, say

app = typer.Typer(
    help=tr(say("Luoshu: a competition judge and exercise grader.")),
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name in "run grade serve problems doctor verify new stress import schema worker".split():  # noqa: SIM905
    path = f"judge.cli.{name}_" if name == "import" else f"judge.cli.{name}"
    if importlib.util.find_spec(path):
        module = importlib.import_module(path)
        app.command(name, help=tr(module.HELP))(module.command)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"Luoshu {version('luoshu-judge')}")
        raise typer.Exit


@app.callback()
def _options(
    locale: Locale = None,
    version: bool = typer.Option(
        False, "--version", callback=_show_version, is_eager=True, help=tr(say("Show the version."))
    ),
) -> None:
    pass


def run_command() -> None:
    translate_typer()
    try:
        app(prog_name="judge")
    except JudgeError as error:
        fail(error.message)
    except Exception:  # Python's own exit status would be 1, which means "not accepted"
        sys.excepthook(*sys.exc_info())
        fail(say("This is a bug in Luoshu. Please report it with the lines above."))
