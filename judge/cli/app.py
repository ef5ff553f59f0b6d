"""Joins the commands into one program."""

import importlib
import keyword
import re
import sys

import typer
from typer.exceptions import TyperException

from judge.cli.console import Locale, fail, tr, translate_typer
from judge.model.messages import JudgeError, Message, say

app = typer.Typer(
    help=tr(say("Luoshu: a competition judge and exercise grader.")),
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
_COMMANDS = (
    *("run", "grade", "serve", "problems", "doctor"),
    *("verify", "new", "stress", "import", "schema", "worker"),
)


def _add_commands(first_word: str) -> None:
    """Only the one that is asked for, since setting each up takes time."""
    for name in [first_word] if first_word in _COMMANDS else _COMMANDS:
        module = importlib.import_module(f"judge.cli.{name}{'_' * keyword.iskeyword(name)}")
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


def _usage_error(error: TyperException) -> Message:
    """Typer has these in English only."""
    text = error.format_message()
    cause: str | Message = text
    if found := re.match(r"Missing (?:argument|option) '(.+?)'", text):
        cause = say("{name} is missing.", name=found[1])
    elif found := re.fullmatch(r"No such option: (\S+)", text):
        cause = say("there is no option {name}.", name=found[1])
    command = getattr(getattr(error, "ctx", None), "command_path", "judge")
    return say("{cause}\nSee `{command} --help`.", cause=cause, command=command)


def run_command() -> None:
    translate_typer()
    arguments = sys.argv[1:] or ["--help"]
    _add_commands(arguments[0])
    try:
        sys.exit(app(arguments, prog_name="judge", standalone_mode=False))
    except TyperException as error:
        fail(_usage_error(error))
    except JudgeError as error:
        fail(error.message)
    except Exception:  # Python's own exit status would be 1, which means "not accepted"
        sys.excepthook(*sys.exc_info())
        fail(say("This is a bug in Luoshu. Please report it with the lines above."))
