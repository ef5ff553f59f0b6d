"""Lets a Java program use any class name."""

import re
import struct
from collections.abc import Mapping

_NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?|\'(?:\\.|[^\'\\\n])*+\'?',
    re.DOTALL,
)
_BRACE_OR_PUBLIC_TYPE = re.compile(
    r"[{}]|\bpublic\s+(?:[a-z-]+\s+){0,4}?(?:class|interface|enum|record)\s+([\w$]{1,200})"
)
# The bytes after the tag of each kind of constant, but for text (JVM specification, 4.4).
_CONSTANT_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2}
_CONSTANT_SIZES |= {17: 4, 18: 4, 19: 2, 20: 2}
_STATIC = 0x8


def public_type(source: str) -> str | None:
    """The name that javac requires the file to have."""
    depth = 0
    for found in _BRACE_OR_PUBLIC_TYPE.finditer(_NOT_CODE.sub(" ", source)):
        if found[1] and depth == 0:
            return found[1]
        depth += {"{": 1, "}": -1}.get(found[0], 0)
    return None


def main_class(classes: Mapping[str, bytes], preferred: str) -> str | None:
    """Among class files by path, one with a `main` method."""
    candidates = [
        (
            path.rpartition("/")[2] not in (f"{preferred}.class", "Main.class"),
            rank,
            "$" in path,
            path,
        )
        for path, content in classes.items()
        if (rank := _main_rank(content)) is not None
    ]
    return min(candidates)[-1].removesuffix(".class").replace("/", ".") if candidates else None


def _main_rank(content: bytes) -> int | None:
    """0 for the classic `main`; 1 for the forms that Java 25 added."""
    position = 8

    def take(layout: str) -> tuple[int, ...]:
        nonlocal position
        values = struct.unpack_from(">" + layout, content, position)
        position += struct.calcsize(">" + layout)
        return values

    texts: dict[int, bytes] = {}
    index, (count,) = 1, take("H")
    while index < count:
        (tag,) = take("B")
        length = take("H")[0] if tag == 1 else _CONSTANT_SIZES[tag]
        texts[index] = content[position : position + length]
        position += length
        index += 2 if tag in (5, 6) else 1  # longs and doubles take two slots
    interfaces = take("4H")[3]
    position += 2 * interfaces
    ranks = []
    for _fields_then_methods in range(2):
        for _member in range(take("H")[0]):
            flags, name, kind, attributes = take("4H")
            for _attribute in range(attributes):
                length = take("HI")[1]
                position += length
            if texts[name] == b"main" and texts[kind] in (b"([Ljava/lang/String;)V", b"()V"):
                ranks.append(0 if flags & _STATIC and texts[kind] != b"()V" else 1)
    return min(ranks, default=None)
