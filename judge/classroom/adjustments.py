"""The teacher's own changes to marks, kept in a table that regrading reads and never writes."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from judge.classroom.naming import Names
from judge.model.classroom import Adjustment, Student
from judge.model.messages import Locale, Message, say
from judge.spec.document import SpecError
from judge.spec.roster import plain_id
from judge.spec.table import Row, read_table
from judge.text import visible

NAME = "adjustments.csv"
FORMAT = 1
# Adding and replacing have a column each, because a spreadsheet saves +5 as 5.
_HEADINGS = {
    "id": ("id", "学号", "考号"),
    "problem": ("problem", "题目"),
    "add": ("add", "加减分"),
    "set": ("set", "改为"),
    "reason": ("reason", "理由", "原因"),
}


def blank_table(locale: Locale) -> bytes:
    headings = ",".join(names[locale == "zh"] for names in _HEADINGS.values())
    return f"Luoshu adjustments format {FORMAT}\r\n{headings}\r\n".encode("utf-8-sig")


def read_adjustments(path: Path, students: Sequence[Student], names: Names) -> list[Adjustment]:
    table = read_table(path)
    if not table.rows:
        return []
    declared = re.match(r"Luoshu adjustments format (\d+)", table.rows[0].cell(0))
    if declared and declared[1] != str(FORMAT):
        cause = say(
            "this release reads format {known}, not “{found}”. Upgrade Luoshu.",
            known=FORMAT,
            found=declared[1][:20],
        )
        raise SpecError(path, table.rows[0].line, cause)
    header, columns = table.find_header(_HEADINGS) or (0, {})
    if not (columns.keys() >= {"id", "reason"} and columns.keys() & {"add", "set"}):
        cause = say("the columns must be: id, problem, add, set, reason.")
        raise SpecError(path, table.rows[header].line, cause)
    ids = defaultdict(list)
    for student in students:
        ids[_loosely(student.id)].append(student.id)
    rows = (row for row in table.rows[header + 1 :] if not row.is_decoration)
    [reason, *_] = columns["reason"]
    if reason == len(table.rows[header].cells) - 1:
        rows = (_rejoined(row, reason) for row in rows)
    return [_adjustment(path, row, columns, ids, names) for row in rows]


def _rejoined(row: Row, last: int) -> Row:
    """An unquoted comma in the last column spills into further cells."""
    return Row(row.line, (*row.cells[:last], ", ".join(filter(None, row.cells[last:]))))


def _loosely(id: str) -> str:
    """As it may come back from a spreadsheet."""
    return plain_id(id).casefold().lstrip("0")


def _adjustment(
    path: Path,
    row: Row,
    columns: Mapping[str, list[int]],
    ids: Mapping[str, list[str]],
    names: Names,
) -> Adjustment:
    cells = {key: row.cell(columns[key][0]) if key in columns else "" for key in _HEADINGS}

    def error(cause: Message) -> SpecError:
        return SpecError(path, row.line, cause)

    candidates = ids.get(_loosely(cells["id"]), []) if cells["id"] else []
    candidates = [each for each in candidates if each == cells["id"]] or candidates
    if len(candidates) != 1:
        raise error(say("no one student has the id “{id}”.", id=cells["id"][:100]))
    problem = names.problem(cells["problem"])
    if cells["problem"] and not problem:
        raise error(say("there is no problem “{name}” here.", name=cells["problem"][:100]))
    if bool(cells["add"]) == bool(cells["set"]):
        raise error(say("fill in either “add” or “set”."))
    typed = unicodedata.normalize("NFKC", cells["add"] or cells["set"]).replace("−", "-")
    number = re.fullmatch(r"([+-]?) ?(\d{1,9}(?:\.\d{1,6}|,\d{1,2})?|\.\d{1,6})", typed, re.ASCII)
    if not number or (cells["set"] and number[1]):
        raise error(say("“{value}” is not a number of points for this column.", value=typed[:100]))
    if not cells["reason"]:
        raise error(say("give a reason; the student will see it."))
    reason = cells["reason"]
    points = Fraction(number[1] + number[2].replace(",", "."))
    return Adjustment(
        candidates[0], problem, points, bool(cells["set"]), visible(" ".join(reason.split()))
    )
