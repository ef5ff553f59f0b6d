"""The keys of a problem set that only `judge grade` reads."""

import re
import unicodedata
from datetime import datetime
from fractions import Fraction
from typing import Annotated

from judge.model.classroom import LatePenalty
from judge.model.messages import say
from judge.spec.fields import InvalidError, Text, Texts, scalar
from judge.spec.schema import Keys

_MOMENT = re.compile(
    r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?日?"
    r"(?:[ T]*(\d\d?):(\d\d)(?::(\d\d))?)? ?(Z|[+-]\d\d(?::?\d\d)?)?"
)
_PENALTY = re.compile(r"(每天)? ?(\d{1,3}(?:\.\d{1,6})?) ?% ?(per day|a day|/ ?day|/ ?天)?", re.I)


def deadline(typed: str) -> float:
    """The last second of the day or minute that is named; in local time, without an offset."""
    if found := _MOMENT.fullmatch(unicodedata.normalize("NFKC", typed).strip()):
        year, month, day, hour, minute, second, zone = found.groups()
        is_day_end = hour is None or (hour, minute) == ("24", "00")
        clock = "23:59:59" if is_day_end else f"{hour:0>2}:{minute}:{second or 59}"
        try:
            moment = f"{year}-{month:0>2}-{day:0>2}T{clock}{zone or ''}"
            return datetime.fromisoformat(moment).timestamp()
        except (ValueError, OverflowError):
            pass
    cause = say("“{value}” is not a date. Write it like 2027-03-01 23:59.", value=typed[:100])
    raise InvalidError(cause)


def penalty(typed: str) -> LatePenalty:
    found = _PENALTY.fullmatch(unicodedata.normalize("NFKC", typed).strip())
    if not found or Fraction(found[2]) > 100:
        cause = say("“{value}” is not a penalty. Write 20%, or 10% per day.", value=typed[:100])
        raise InvalidError(cause)
    return LatePenalty(Fraction(found[2]) / 100, daily=bool(found[1] or found[3]))


class AssignmentKeys(Keys):
    roster: Text | None = None
    due: Annotated[float, scalar(deadline)] | None = None
    late_penalty: Annotated[LatePenalty, scalar(penalty)] | None = None
    starter: Texts = ()
