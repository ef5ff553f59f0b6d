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
_ROUNDING = 1e-15  # of a number's size, at most, is lost in reading it as a float
_EXACT = decimal.Context(prec=200, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN, traps=[])


def synonyms_rule(groups: Iterable[Iterable[str]], ignore_case: bool = False) -> WordRule:
    meaning = {word.encode(): index for index, group in enumerate(groups) for word in group}
    if ignore_case:
        meaning = {word.lower(): index for word, index in meaning.items()}

    def first_disagreement(printed: bytes, expected: bytes) -> int | None:
        for position, (word, wanted) in enumerate(_pairs(printed, expected)):
            if meaning.get(word, word) != meaning.get(wanted, wanted):
                return position
        return None

    return first_disagreement


def tolerance_rule(absolute: str, relative: str | None = None) -> WordRule:
    """A number may be off by either tolerance, whichever allows more. One may serve as both."""
    tolerance = Decimal(absolute), Decimal(relative or absolute)
    # Binary floats settle what is clearly inside. The boundary is decided in decimal.
    clearly = float(tolerance[0]) * 0.999, float(tolerance[1]) * 0.999 - _ROUNDING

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


def _clear_margin(size: float, clearly: tuple[float, float]) -> float:
    """An error below this is allowed in any number up to `size`, however it was rounded."""
    return clearly[0] - _ROUNDING * size


def _all_clearly_close(printed: bytes, expected: bytes, clearly: tuple[float, float]) -> bool:
    absolute, relative = clearly
    try:
        found, wanted = _numbers(printed), _numbers(expected)
        distance = math.dist(found, wanted)  # no single error is larger; NaN if any overflowed
        # Above this size, the relative tolerance takes over.
        size = absolute / relative if relative > 0 else math.hypot(*wanted)
    except (ValueError, OverflowError):
        return False
    margin = _clear_margin(size, clearly)
    if distance < margin or not math.isfinite(distance):
        return distance < margin
    errors = list(map(abs, map(operator.sub, found, wanted)))
    return max(errors) < margin or all(
        error < relative * abs(target)
        for error, target in zip(errors, wanted, strict=True)
        if error >= margin
    )


def _is_close(
    word: bytes, wanted: bytes, tolerance: tuple[Decimal, Decimal], clearly: tuple[float, float]
) -> bool:
    if not (_NUMBER.fullmatch(word) and _NUMBER.fullmatch(wanted)):
        return False
    size, distance = abs(float(wanted)), abs(float(word) - float(wanted))
    if distance < _clear_margin(size, clearly) or distance < clearly[1] * size:
        return True
    target = Decimal(wanted.decode())
    error = _EXACT.subtract(Decimal(word.decode()), target).copy_abs()
    return error <= max(tolerance[0], _EXACT.multiply(tolerance[1], target.copy_abs()))
