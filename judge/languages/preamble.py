"""Which standard headers a C++ source includes before it does anything else."""

import re

# No backslash or trigraph anywhere: either could join two lines.
_GAP = (
    rb"(?:[ \t\r\n]|//(?:[^\\?\r\n]|\?(?!\?))*+(?=[\r\n])|/\*(?:[^\\?*]|\?(?!\?)|\*(?!/))*+\*/)*+"
)
# The standard promises that these mean the same in any order.
_STANDARD = (
    rb"[a-z_]+|bits/stdc\+\+\.h"
    rb"|(?:assert|ctype|float|limits|math|stdint|stdio|stdlib|string|time)\.h"
)
_INCLUDE = re.compile(_GAP + rb"#[ \t]*include[ \t]*<(" + _STANDARD + rb")>(?=[ \t]*(?:[\r\n]|//))")


def leading_includes(source: bytes) -> list[str]:
    """Including one of these before the source's first line changes nothing about the program."""
    names = []
    position = 3 if source.startswith(b"\xef\xbb\xbf") else 0
    while found := _INCLUDE.match(source, position):
        names.append(found[1].decode())
        position = found.end()
    return names
