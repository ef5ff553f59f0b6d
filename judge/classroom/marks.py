"""From scores to marks: weights, strict names, lateness and the teacher's adjustments."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from judge.classroom.records import Records
from judge.model.classroom import Adjustment, Assignment, Graded, Mark, Outcome, Student
from judge.model.messages import say
from judge.model.problem_set import SetEntry
from judge.model.result import Points, Result, Source, as_points
from judge.model.verdict import Verdict

_NO_SOURCE = Source(name="", language="", language_name="", lexer="text", text="")


def graded(
    assignment: Assignment,
    student: Student,
    outcomes: Mapping[str, Outcome],
    adjustments: Sequence[Adjustment],
) -> Graded:
    def about(problem: str | None) -> tuple[Adjustment, ...]:
        return tuple(each for each in adjustments if each.problem == problem)

    marks = []
    for entry in assignment.entries:
        mark = _mark(assignment, entry, student, outcomes.get(entry.problem.name))
        own = about(mark.problem)
        marks.append(replace(mark, points=_adjusted(mark.points, own), adjustments=own))
    points = [mark.points for mark in marks if mark.points is not None]
    total = sum(points, Fraction(0)) if len(points) == len(marks) else None
    return Graded(student, tuple(marks), _adjusted(total, about(None)), about(None))


def _mark(
    assignment: Assignment, entry: SetEntry, student: Student, outcome: Outcome | None
) -> Mark:
    name, most = entry.problem.name, entry.weight * entry.problem.max_score
    if outcome is None:
        if student.obstacle:
            return Mark(name, Verdict.JE, None, most)
        return Mark(name, Verdict.MISSING, Fraction(0), most)
    handin = student.handins[name]
    lost = assignment.late_penalty.after(handin.days_late) if assignment.late_penalty else 0

    def weighted(score: Points) -> Fraction:
        # A score is rounded to six places, and three thirds must still make a whole.
        nearest = Fraction(score).limit_denominator(1000)
        return (nearest if abs(nearest - score) < 1e-6 else Fraction(str(score))) * entry.weight

    best = outcome.forgiven_score or outcome.score
    would_score = weighted(best) * (1 - lost) if best else None
    mark = Mark(name, outcome.verdict, None, most, handin, outcome)
    slips = outcome.slips if outcome.forgiven_score else ()
    if handin.breach:
        mark = replace(mark, verdict=Verdict.MISSING, points=Fraction(0))
        return replace(mark, would_score=would_score, slips=(handin.breach, *slips))
    if outcome.score is None:
        return mark
    earned = weighted(outcome.score)
    mark = replace(mark, points=earned * (1 - lost), penalty=earned * lost)
    return replace(mark, would_score=would_score, slips=slips) if slips else mark


def _adjusted(points: Fraction | None, adjustments: Sequence[Adjustment]) -> Fraction | None:
    for each in adjustments:
        if each.replaces:
            points = each.points
        elif points is not None:
            points += each.points
    return points and max(points, Fraction(0))


def result_of(entry: SetEntry, student: Student, mark: Mark, records: Records) -> Result:
    """The whole result behind a mark, as `judge run` would give it."""
    problem = entry.problem
    result = Result(
        problem=problem.name,
        title=problem.title,
        verdict=mark.verdict,
        score=None if mark.verdict is Verdict.JE else 0,
        max_score=as_points(problem.max_score),
        reason=student.obstacle or say("No program was found for this problem."),
        tests=(),
        source=_NO_SOURCE,
    )
    if mark.handin is None or mark.outcome is None:
        return result
    judged = records.result(mark.outcome.key)
    if mark.handin.breach:
        reason = say("NOI rules do not count a file with the wrong name or in the wrong folder.")
        judged = replace(result, reason=reason, source=judged.source, notes=judged.notes)
    breach = filter(None, [mark.handin.breach])
    return replace(judged, notes=(*breach, *mark.handin.notes, *judged.notes))
