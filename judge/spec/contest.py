"""The keys of a problem set that make it a contest."""

import re
import unicodedata
from datetime import datetime
from typing import Annotated, Literal, get_args

from judge.model.contest import Ranking
from judge.model.messages import say
from judge.spec.fields import InvalidError, Text, options, scalar
from judge.spec.schema import Keys

LONGEST_S = 366 * 86400
_UNITS = {
    word: seconds
    for seconds, words in (
        (1, "s sec secs second seconds 秒 秒钟"),
        (60, "m min mins minute minutes 分 分钟"),
        (3600, "h hr hrs hour hours 时 小时 个小时"),
        (86400, "d day days 天"),
    )
    for word in words.split()
}
_PART = r"(\d{1,9}(?:\.\d{1,9})?) *([^\d\s.]+) *"
_MOMENT = re.compile(
    r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?: ?[日号] *|t|,? +)(上午|下午|晚上)? *"
    r"(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?|(?= *[ap]m)) *([ap]m)?"
    r" *(z|utc|gmt)?(?:([+-])(\d\d?)(?::?(\d\d))?)?"
)
_NEVER = ("no", "none", "never", "off", "false", "null", "~", "", "无")


def _plain(typed: str) -> str:
    """A Chinese keyboard types wide digits and colons."""
    return unicodedata.normalize("NFKC", typed[:100]).lower()


def length_of_time(typed: str) -> float:
    plain, seconds = re.sub(r"^pt|(?<=[a-z]),? and |(?<=[a-z]), ", "", _plain(typed)), -1.0
    if clock := re.fullmatch(r"(\d{1,4}):([0-5]\d)(?::([0-5]\d))?", plain):
        seconds = int(clock[1]) * 3600 + int(clock[2]) * 60 + int(clock[3] or 0)
    elif plain == "0":
        seconds = 0
    elif re.fullmatch(f"(?:{_PART})+", plain):
        parts = re.findall(_PART, plain)
        if all(unit in _UNITS for _, unit in parts):
            seconds = sum(float(number) * _UNITS[unit] for number, unit in parts)
    if not 0 <= seconds <= LONGEST_S:
        raise InvalidError(
            say(
                "“{value}” is not a length of time up to a year. Write it like 3h, 90min or 1h30m.",
                value=typed[:100],
            )
        )
    return seconds


def moment(typed: str) -> float:
    """In this machine's time zone unless it names another. The year comes first."""
    plain = re.sub(r"[点时](?:(\d\d?)分?)?", lambda at: f":{at[1] or '':0>2}", _plain(typed))
    try:
        if found := _MOMENT.fullmatch(plain):
            year, month, day, half, hour, rest, suffix, utc, sign, hours, minutes = found.groups("")
            zone = f"{sign}{hours:0>2}:{minutes:0>2}" if sign else "Z" if utc else ""
            iso = f"{year}-{month:0>2}-{day:0>2}T{_hour(int(hour), half or suffix):02}{rest}{zone}"
            return datetime.fromisoformat(iso).timestamp()
    except (ValueError, OverflowError):
        pass
    raise InvalidError(
        say(
            "“{value}” is not a date and time. Write the year first, like 2027-03-14 09:00.",
            value=typed[:100],
        )
    )


def _hour(hour: int, half: str) -> int:
    if (half in ("am", "上午") and hour > 12) or (half, hour) in (("上午", 12), ("晚上", 12)):
        raise ValueError  # people differ on which twelve those are
    if half in ("pm", "下午", "晚上"):
        return hour + 12 if hour < 12 else hour
    return hour % 12 if half else hour


def _freeze(typed: str) -> float:
    return 0 if _plain(typed) in _NEVER else length_of_time(typed)


def _start(typed: str) -> float | str:
    return "now" if typed.lower() == "now" else moment(typed)


class ContestKeys(Keys):
    contestants: Text | None = None
    scoring: Annotated[Ranking, options(get_args(Ranking))] = "ioi"
    start: Annotated[float | Literal["now"], scalar(_start)] | None = None
    duration: Annotated[float, scalar(length_of_time)] | None = None
    freeze: Annotated[float, scalar(_freeze)] = 0
