"""Source code as the passages that survive renaming, comments and a change of layout."""

import functools
import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

PASSAGE = 12  # tokens
_MOST_TOKENS = 20_000
_STRING = r""""(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'"""
_LONG_STRING = r'''""".*?(?:"""|\Z)|\'\'\'.*?(?:\'\'\'|\Z)'''
_COMMENTS = {
    "python": rf"#[^\n]*|^[ \t]*[ru]?(?:{_LONG_STRING})",
    "delphi": r"//[^\n]*|\{[^}]*+\}?|\(\*.*?(?:\*\)|\Z)",
}
_C_COMMENT = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_PREAMBLE = re.compile(
    r"^[ \t]*(?:#[ \t]*(?:include|pragma)\b[^\n]*"
    r"|(?:using\s+namespace|import|from|package|use|uses)"
    r"\s[^\n;]*)|\bstd[ \t]*::",
    re.MULTILINE,
)
# Braces and semicolons are left out: they come and go with the layout.
_TOKEN = re.compile(rf"(\n)|({_STRING})|([^\W\d]\w*)|\d[\w.]*|[^\s{{}};\\]")
_SHARED = "if else for while return break continue"
_C_WORDS = f"{_SHARED} do switch case default goto int long short char float double void const"
_KEYWORDS = {
    "python": f"{_SHARED} elif def class in not and or is lambda try except with yield pass",
    "delphi": "if then else for to downto do while repeat until var begin end array of div mod",
    "rust": f"{_SHARED} fn let mut loop match in as struct impl",
    "go": f"{_SHARED} func var range switch case type struct",
    "javascript": f"{_SHARED} do switch case function let const var new class",
}


class Token(NamedTuple):
    line: int
    kind: int  # negative; 0 for a name
    last_seen: int  # for a name, how many tokens ago; 0 if never


@functools.cache
def _comment_or_string(lexer: str) -> re.Pattern[str]:
    strings = f"{_LONG_STRING}|{_STRING}" if lexer == "python" else _STRING
    return re.compile(f"({_COMMENTS.get(lexer, _C_COMMENT)})|{strings}", re.DOTALL | re.MULTILINE)


def without_comments(code: str, lexer: str) -> str:
    """Every line keeps its number."""
    return _comment_or_string(lexer).sub(
        lambda found: found[0] if found[1] is None else "\n" * found[0].count("\n") or " ", code
    )


def tokens_of(code: str, lexer: str) -> list[Token]:
    keywords = set(_KEYWORDS.get(lexer, f"{_C_WORDS} struct unsigned static sizeof").split())
    code = without_comments(code.lower() if lexer == "delphi" else code, lexer)
    code = _PREAMBLE.sub(lambda found: "\n" * found[0].count("\n"), code)
    tokens: list[Token] = []
    seen: dict[str, int] = {}
    line = 1
    for found in _TOKEN.finditer(code):
        if found[1]:
            line += 1
        elif found[3] and found[3] not in keywords:
            tokens.append(Token(line, 0, len(tokens) - seen.get(found[3], len(tokens))))
            seen[found[3]] = len(tokens) - 1
        else:
            spelling = b'"' if found[2] else found[0].encode(errors="replace")
            tokens.append(Token(line, -3 - zlib.crc32(spelling), 0))
        if len(tokens) == _MOST_TOKENS:
            break
    return tokens


def passages_of(tokens: list[Token]) -> Iterator[int]:
    """A hash of each run of tokens. A name counts only by where in the run it last stood."""
    columns = (
        [kind or (ago if ago <= offset else 0) for _, kind, ago in tokens[offset:]]
        for offset in range(PASSAGE)
    )
    return map(hash, zip(*columns, strict=False))
