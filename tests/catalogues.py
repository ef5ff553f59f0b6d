"""The product's messages and their translations. Run this file to list what is untranslated."""

import contextlib
import io
from pathlib import Path

from babel.messages.extract import extract_from_dir
from babel.messages.pofile import escape, read_po

PACKAGE = Path(__file__).parents[1] / "judge"
CATALOGUES = sorted(PACKAGE.glob("locale/zh/LC_MESSAGES/*.po"))


def used():
    methods = [("**.py", "python"), ("**.html", "jinja2")]
    options = {"**.html": {"silent": "false"}}
    found = extract_from_dir(PACKAGE, methods, options, keywords={"say": None})
    with contextlib.redirect_stderr(io.StringIO()):  # Babel warns of f-strings among the values
        return {message: file for file, _, message, *_ in found}


def translated(catalogue):
    with catalogue.open("rb") as file:
        return {message.id: message.string for message in read_po(file) if message.id}


if __name__ == "__main__":
    known = {message for catalogue in CATALOGUES for message in translated(catalogue)}
    for message, file in used().items():
        if message not in known:
            print(f'# {file}\nmsgid {escape(message)}\nmsgstr ""\n')
