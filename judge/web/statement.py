"""A statement's Markdown as HTML, with its mathematics as MathML. Raw HTML stays text."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

from judge import text
from judge.model.messages import JudgeError, Locale, in_locale, say
from judge.model.problem import Problem

_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


@dataclass(frozen=True)
class Statement:
    html: Markup
    pictures: tuple[Path, ...]  # the only files beside it that are ever served


@functools.lru_cache(maxsize=256)
def statement_of(problem: Problem, locale: Locale) -> Statement:
    if not problem.statement:
        return Statement(Markup(), ())
    path = in_locale(problem.statement, locale)
    try:
        source = text.decode(path.read_bytes())
    except OSError as error:
        raise JudgeError.about_file(path, error) from None
    if source is None:
        cause = say("this is not a text file. Save it as UTF-8.")
        raise JudgeError(say("{place}: {cause}", place=str(path), cause=cause))
    # A label would become an element's id, which could stand in for one that the script uses.
    markdown = MarkdownIt("js-default").use(
        dollarmath_plugin, renderer=_math, double_inline=True, allow_labels=False
    )
    tokens = markdown.parse(source)
    pictures: list[Path] = []
    for token in (child for block in tokens for child in block.children or ()):
        if token.type == "image":
            file = path.parent / unquote(str(token.attrs["src"])).replace("\\", "/")
            if file.suffix.lower() in _PICTURES and "://" not in str(token.attrs["src"]):
                token.attrs["src"] = f"{quote(problem.name)}/pictures/{locale}/{len(pictures)}"
                pictures.append(file)
    return Statement(
        Markup(markdown.renderer.render(tokens, markdown.options, {})), tuple(pictures)
    )


def _math(latex: str, options: Mapping[str, Any]) -> str:
    try:
        converter = LatexToMathML(allow_unreliable_rendering=True)
        return converter.convert_with_local_state(latex, displaystyle=options["display_mode"])
    except LatexError:
        return f"<code>{escape(latex)}</code>"
