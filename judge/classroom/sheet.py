"""Fills the totals into a sheet that the teacher downloaded from Canvas or Moodle, or made."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from judge.classroom.people import Directory, Label, Platform
from judge.model.classroom import Assignment, Graded, Student
from judge.model.messages import Message, say
from judge.model.result import as_points, points_text
from judge.model.roster import Person
from judge.spec.document import SpecError
from judge.spec.roster import HEADINGS, person_in
from judge.spec.table import Row, Table, folded, heading, read_table

_NUMBER = re.compile(r"\d{1,9}(?:[.,]\d{1,6})?")
_CANVAS_ASSIGNMENT = re.compile(r".+[(（]\d+[)）]\s*")
_PARTICIPANT = re.compile(r"[^\W\d][^\d]{2,30}?(\d+)")
_GRADE = ("grade", "成绩", "评分", "分数", "得分", "总分", "score", "mark", "total")
_MAXIMUM = ("maximumgrade", "最高成绩", "最高分", "最高分数", "满分")
_LATE = re.compile(r"\blate\b|迟|晚(?!上)", re.IGNORECASE)
_DURATION = re.compile(r"(\d{1,4}) ?(days?|天|hours?|小时|min|分|sec|秒)", re.IGNORECASE)
_EXCUSED = "ex"  # in Canvas


@dataclass(frozen=True)
class Sheet:
    table: Table
    platform: Platform | None
    column: int
    out_of: Fraction | None  # the platform's own full marks
    has_decimal_comma: bool
    people: dict[Person, Row]
    name_columns: tuple[int, ...]
    days_late: dict[str, int]  # by participant


def read_sheet(path: Path, assignment: Assignment, chosen: str | None) -> Sheet:
    table = read_table(path)
    if len(table.rows) < 2:
        raise SpecError(path, 1, say("the roster lists nobody."))
    at, columns = table.find_header(HEADINGS) or (0, {})
    header, rows = table.rows[at], table.rows[at + 1 :]
    platform: Platform | None = None
    late: dict[str, int] = {}
    participants = list(filter(_participant, rows))
    if {"student", "id", "section"} <= set(map(heading, header.cells)):
        platform = "canvas"
        possible = next((row for row in rows if "pointspossible" in map(folded, row.cells)), None)
        column = _column(path, header, chosen, _canvas_columns(header, assignment))
        out_of = possible.cell(column) if possible else ""
    elif 2 * len(participants) >= len(rows) and (most := _moodle_maximum(header, participants)):
        platform, rows = "moodle", tuple(participants)
        columns = {"name": [1], **columns, "id": [0, *columns.get("id", ())]}
        column, out_of = _column(path, header, chosen, [most - 1]), rows[0].cell(most)
        late = {_participant(row): max(map(_days_late, row.cells[1:most])) for row in rows}
    elif columns.keys() - {"password"}:
        likely = [at for at, cell in enumerate(header.cells) if heading(cell) in _GRADE]
        column, out_of = _column(path, header, chosen, likely), ""
    else:
        raise SpecError(path, header.line, say("there is no column “id” or “学号”."))
    people = {}
    for row in rows:
        person = person_in(row, columns)
        if platform == "moodle":
            person = Person(f"Participant {_participant(row)}", person.name, None, person.aliases)
        if person.id:
            people[person] = row
    out_of = re.sub(r"[., ](?=\d{3}[.,]\d)", "", out_of)  # 1,000.00
    maximum = Fraction(out_of.replace(",", ".")) if _NUMBER.fullmatch(out_of) else None
    if platform and maximum is None:
        cause = say("the full marks for this column are missing. Download the sheet again.")
        raise SpecError(path, header.line, cause)
    names = tuple(at for key in ("name", "given", "family") for at in columns.get(key, ()))
    return Sheet(table, platform, column, maximum or None, "," in out_of, people, names, late)


def _canvas_columns(header: Row, assignment: Assignment) -> list[int]:
    found = [at for at, cell in enumerate(header.cells) if _CANVAS_ASSIGNMENT.fullmatch(cell)]
    titles = set(map(folded, assignment.problem_set.title.values()))
    return [at for at in found if heading(header.cells[at]) in titles] or found


def _participant(row: Row) -> str:
    found = _PARTICIPANT.fullmatch(row.cell(0))
    return found[1] if found else ""


def _days_late(status: str) -> int:
    """Each day begun counts: "2 days 3 hours late" is 3."""
    late = next(filter(_LATE.search, status.split(" - ")), "")
    spans = [(int(n), unit.lower() in ("day", "days", "天")) for n, unit in _DURATION.findall(late)]
    return sum(n for n, is_days in spans if is_days) + any(not is_days for _, is_days in spans)


def _moodle_maximum(header: Row, rows: Sequence[Row]) -> int | None:
    """Its headings are translated. But the maximum, such as 100.00, always follows the grade."""
    if not rows or len(header.cells) < 6:
        return None
    for at, cell in enumerate(header.cells[3:], 3):  # a spreadsheet saves 100.00 as 100
        if heading(cell) in _MAXIMUM and heading(header.cells[at - 1]) in _GRADE:
            return at
    for at in reversed(range(3, len(header.cells))):
        values = {row.cell(at) for row in rows}
        if len(values) == 1 and re.fullmatch(r"\d{1,9}[.,]\d{1,6}", rows[0].cell(at)):
            return at
    return None


def _column(path: Path, header: Row, chosen: str | None, likely: list[int]) -> int:
    if chosen is not None:
        cells = list(enumerate(header.cells))
        exact = [at for at, cell in cells if cell.strip() == chosen]
        named = exact or [at for at, cell in cells if heading(cell) == heading(chosen)]
    if len(found := likely if chosen is None else named) == 1:
        return found[0]
    choices = [header.cells[at] for at in likely] if len(likely) > 1 else header.cells
    cause = say("say which column to fill in with --column: {names}.", names=", ".join(choices))
    raise SpecError(path, header.line, cause)


def match_rows(sheet: Sheet, students: Sequence[Student]) -> tuple[dict[str, Row], list[Message]]:
    """Each student's row, by id; and what the teacher should know of those without a match."""
    directory = Directory(list(sheet.people))
    matches = {}
    for student in students:
        labels = [Label(f"{student.id} {student.name}"), Label(student.id), Label(student.name)]
        if student.platform_id and sheet.platform:
            labels = [Label("", sheet.platform, student.platform_id)]
        for label in labels:
            if found := (match := directory.find(label)).people:
                if len(found) == 1:
                    matches[student.id] = found[0], match.by_id
                break
    rivals = Counter(person for person, _ in matches.values())
    sure_rivals = Counter(person for person, by_id in matches.values() if by_id)
    rows = {
        id: sheet.people[person]
        for id, (person, by_id) in matches.items()
        if (sure_rivals if by_id else rivals)[person] == 1
    }
    filled = set(rows.values())
    notices = []
    if absent := _listed(student.id for student in students if student.id not in rows):
        notices.append(say("The sheet has no one row for: {names}.", names=absent))
    if idle := _listed(
        who.name or who.id for who, row in sheet.people.items() if row not in filled
    ):
        notices.append(say("These rows of the sheet were left as they were: {names}.", names=idle))
    return rows, notices


def _listed(names: Iterable[str]) -> str:
    return ", ".join(names)


def filled_rows(
    sheet: Sheet, rows: dict[str, Row], students: Sequence[Graded], max_total: Fraction
) -> list[list[str]]:
    """A student who is not graded, or is excused, keeps what the sheet had."""
    scale = sheet.out_of / max_total if sheet.out_of and max_total else 1
    grades = {
        rows[each.student.id]: points_text(as_points(each.total * scale))
        for each in students
        if each.total is not None and each.student.id in rows
    }
    filled = []
    for row in sheet.table.rows:
        cells = list(row.cells)
        if (grade := grades.get(row)) and row.cell(sheet.column).lower() != _EXCUSED:
            cells += [""] * (sheet.column + 1 - len(cells))
            cells[sheet.column] = grade.replace(".", ",") if sheet.has_decimal_comma else grade
        filled.append(cells)
    return filled
