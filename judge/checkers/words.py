"""When two different words count as the same: numbers within a tolerance, and synonyms."""

import decimal
import operator
import re
from collections.abc import Iterable
from decimal import Decimal

from judge.checkers.difference import WordRule

_NUMBER = re.compile(rb"[+-]?(?:\d++\.?\d*+|\.\d+)(?:[eE][+-]?\d{1,9})?")
_EXACT = decimal.Context(prec=200, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN, traps=[])


def synonyms_rule(groups: Iterable[Iterable[str]]) -> WordRule:
    meaning = {word.encode(): index for index, group in enumerate(groups) for word in group}

    def first_disagreement(printed: list[bytes], expected: list[bytes]) -> int | None:
        for position, (word, wanted) in enumerate(zip(printed, expected, strict=True)):
            if meaning.get(word, word) != meaning.get(wanted, wanted):
                return position
        return None

    return first_disagreement


def tolerance_rule(typed: str) -> WordRule:
    """A number may be off by the tolerance, absolute or relative, whichever allows more."""
    tolerance = Decimal(typed)
    # Binary floats settle what is clearly inside. The boundary is decided in decimal.
    clearly = float(tolerance) * 0.999 - 1e-15

    def first_disagreement(printed: list[bytes], expected: list[bytes]) -> int | None:
        for position in _doubtful(printed, expected, clearly):
            if not _is_close(printed[position], expected[position], tolerance):
                return position
        return None

    return first_disagreement


def _doubtful(printed: list[bytes], expected: list[bytes], clearly: float) -> Iterable[int]:
    everything = range(len(printed))
    if b"_" in b"".join(printed) or b"_" in b"".join(expected):  # float() reads 1_0 as 10
        return everything
    try:
        wanted = list(map(float, expected))
        errors = list(map(abs, map(operator.sub, map(float, printed), wanted)))
    except ValueError:
        return everything
    if all(map(clearly.__ge__, errors)):
        return ()
    # An infinity or a NaN makes the quotient NaN or infinite, so it stays doubtful.
    return (at for at in everything if not errors[at] / max(1.0, abs(wanted[at])) <= clearly)


def _is_close(word: bytes, wanted: bytes, tolerance: Decimal) -> bool:
    if word == wanted:
        return True
    if not (_NUMBER.fullmatch(word) and _NUMBER.fullmatch(wanted)):
        return False
    target = Decimal(wanted.decode())
    error = _EXACT.subtract(Decimal(word.decode()), target).copy_abs()
    return error <= _EXACT.multiply(tolerance, max(Decimal(1), target.copy_abs()))
