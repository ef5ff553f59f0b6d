"""When two different words count as the same: numbers within a tolerance, and synonyms."""

import decimal
import math
import operator
import re
from collections.abc import Iterable
from decimal import Decimal

import pydantic_core

from judge.checkers.difference import WordRule

_NUMBER = re.compile(rb"[+-]?(?:\d++\.?\d*+|\.\d+)(?:[eE][+-]?\d{1,15})?")
_EXACT = decimal.Context(prec=200, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN, traps=[])


def synonyms_rule(groups: Iterable[Iterable[str]]) -> WordRule:
    meaning = {word.encode(): index for index, group in enumerate(groups) for word in group}

    def first_disagreement(printed: bytes, expected: bytes) -> int | None:
        for position, (word, wanted) in enumerate(_pairs(printed, expected)):
            if meaning.get(word, word) != meaning.get(wanted, wanted):
                return position
        return None

    return first_disagreement


def tolerance_rule(typed: str) -> WordRule:
    """A number may be off by the tolerance, absolute or relative, whichever allows more."""
    tolerance = Decimal(typed)
    # Binary floats settle what is clearly inside. The boundary is decided in decimal.
    clearly = float(tolerance) * 0.999 - 1e-15

    def first_disagreement(printed: bytes, expected: bytes) -> int | None:
        if _all_clearly_close(printed, expected, clearly):
            return None
        for position, (word, wanted) in enumerate(_pairs(printed, expected)):
            if word != wanted and not _is_close(word, wanted, tolerance, clearly):
                return position
        return None

    return first_disagreement


def _pairs(printed: bytes, expected: bytes) -> Iterable[tuple[bytes, bytes]]:
    return zip(printed.split(b" "), expected.split(b" "), strict=True)


def _numbers(words: bytes) -> list[float]:
    """As a JSON array, which is read several times as fast as by float()."""
    if words.translate(None, b"0123456789.eE+- "):
        raise ValueError
    numbers: list[float] = pydantic_core.from_json(b"[%b]" % words.replace(b" ", b","))
    return numbers


def _all_clearly_close(printed: bytes, expected: bytes, clearly: float) -> bool:
    try:
        found, wanted = _numbers(printed), _numbers(expected)
        distance = math.dist(found, wanted)  # no single error is larger; NaN if any overflowed
    except (ValueError, OverflowError):
        return False
    if distance <= clearly or not math.isfinite(distance):
        return distance <= clearly
    errors = list(map(abs, map(operator.sub, found, wanted)))
    return max(errors) <= clearly or all(
        error <= clearly * abs(target)
        for error, target in zip(errors, wanted, strict=True)
        if error > clearly
    )


def _is_close(word: bytes, wanted: bytes, tolerance: Decimal, clearly: float) -> bool:
    if not (_NUMBER.fullmatch(word) and _NUMBER.fullmatch(wanted)):
        return False
    if abs(float(word) - float(wanted)) / max(1.0, abs(float(wanted))) <= clearly:
        return True
    target = Decimal(wanted.decode())
    error = _EXACT.subtract(Decimal(word.decode()), target).copy_abs()
    return error <= _EXACT.multiply(tolerance, max(Decimal(1), target.copy_abs()))
