"""results.json, written a student at a time."""

import json
from collections.abc import Iterator, Sequence
from fractions import Fraction

from judge.classroom.marks import result_of
from judge.classroom.records import Records
from judge.model.classroom import Adjustment, Assignment, Graded, Intake
from judge.model.messages import Locale
from judge.model.result import Points, as_points
from judge.report.json import FORMAT, as_mapping


def results_json(
    assignment: Assignment,
    intake: Intake,
    students: Sequence[Graded],
    records: Records,
    locale: Locale,
) -> Iterator[bytes]:
    head = {
        "format": FORMAT,
        "max_total": as_points(assignment.max_total),
        "notices": [notice.render(locale) for notice in intake.notices],
        "unplaced": [{"path": f.path, "message": f.reason.render(locale)} for f in intake.unplaced],
    }
    yield _encoded(head)[:-1] + b', "students": ['
    for index, each in enumerate(students):
        problems = {
            mark.problem: as_mapping(result_of(entry, each.student, mark, records), locale)
            | {
                "mark": _number(mark.points),
                "would_score": _number(mark.would_score),
                "days_late": mark.days_late,
                "file": mark.handin and mark.handin.shown,
                "adjustments": _changes(mark.adjustments),
            }
            for entry, mark in zip(assignment.entries, each.marks, strict=True)
        }
        student = {
            "id": each.student.id,
            "name": each.student.name,
            "total": _number(each.total),
            "late": each.is_late,
            "adjustments": _changes(each.adjustments),
            "problems": problems,
        }
        yield (b",\n" if index else b"\n") + _encoded(student)
    yield b"\n]}\n"


def _number(points: Fraction | None) -> Points | None:
    return None if points is None else as_points(points)


def _changes(adjustments: Sequence[Adjustment]) -> list[dict[str, object]]:
    return [
        {"set" if each.replaces else "add": as_points(each.points), "reason": each.reason}
        for each in adjustments
    ]


def _encoded(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode(errors="replace")
