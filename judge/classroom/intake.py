"""From a folder or zip to students, each with the programs that count."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from judge.classroom.layout import Work, is_nobody, is_section, sort_uploads
from judge.classroom.naming import SEPARATORS, Names
from judge.classroom.people import Directory, Label, has_id
from judge.classroom.placing import Placer
from judge.classroom.uploads import Upload, list_uploads
from judge.model.classroom import Assignment, Intake, Student, Unplaced
from judge.model.language import Language
from judge.model.messages import JudgeError, Message, say
from judge.model.roster import Person
from judge.spec.table import folded
from judge.text import visible

_DAY = 86_400
_COPYING_S = 60
Claims = Mapping[Label, list[Work]]


@dataclass
class _Owner:
    id: str
    name: str
    labels: list[Label] = field(default_factory=list)


def take_in(
    assignment: Assignment,
    languages: Mapping[str, Language],
    root: Path,
    scratch: Path,
    leave_out: Collection[Path],
    late_participants: Mapping[str, int],
) -> Intake:
    """`scratch` holds what is unpacked, and must last as long as the result is in use."""
    names = Names([entry.problem for entry in assignment.entries], languages)
    directory = Directory(assignment.roster)
    found = sort_uploads(list_uploads(root, scratch, names, leave_out), names, directory)
    if not found.claims:
        raise JudgeError(say("No student's work was found in {path}.", path=str(root)))
    notices: list[Message] = []
    days_late = _lateness(assignment.due, found.claims, late_participants, notices)
    placer = Placer(assignment.entries, names, days_late)
    students = []
    for owner in _owners(assignment.roster, directory, found.claims, notices):
        works = [work for label in owner.labels for work in found.claims[label]]
        if len(owner.labels) > 1 or any(work.copy for work in works):
            notices += _merging(owner, works)
        notices += _crowding(owner, works, names)
        handins, unplaced = placer.place(works)
        platform_id = next((each.platform_id for each in owner.labels if each.platform), "")
        obstacle = next(
            (
                say("{place}: {cause}", place=visible(work.name), cause=work.upload.trouble)
                for work in works
                if work.upload.is_blameless and work.upload.trouble
            ),
            None,
        )
        students.append(
            Student(owner.id, owner.name, handins, tuple(unplaced), platform_id, obstacle)
        )
    return Intake(tuple(students), tuple(_strays(found.strays)), tuple(notices))


def _merging(owner: _Owner, works: Sequence[Work]) -> Iterator[Message]:
    sources = sorted({work.source for work in works})
    if len(sources) > 1:
        names = visible(", ".join(sources))
        yield say("These were all taken as the work of {id}: {names}.", id=owner.id, names=names)


def _crowding(owner: _Owner, works: Sequence[Work], names: Names) -> Iterator[Message]:
    """A small section without ids looks just like one student's several tries."""
    homes = defaultdict(set)
    for work in works:
        source = names.source(work.name)
        if source and work.inner[1:] and not is_nobody(work.inner[0], names):
            homes[names.problem(source.stem) or work.name].add(work.inner[0])
    if len(folders := max(homes.values(), key=len, default=())) > 1:
        shown = visible(", ".join(sorted(folders)))
        yield say("These were all taken as the work of {id}: {names}.", id=owner.id, names=shown)


def _strays(uploads: Sequence[Upload]) -> Iterator[Unplaced]:
    for upload in uploads:
        if upload.trouble or not upload.is_folder:
            reason = upload.trouble or say("nothing shows it to be a student's work.")
            yield Unplaced(visible("/".join(upload.parts)), reason)


def _owners(
    roster: Sequence[Person], directory: Directory, claims: Claims, notices: list[Message]
) -> list[_Owner]:
    """Everyone on the roster in its order, and then everyone else who handed something in."""
    enrolled = {person: _Owner(visible(person.id), _plain(person.name)) for person in roster}
    matches = {label: directory.find(label) for label in claims}
    rivals = Counter(found.people[0] for found in matches.values() if len(found.people) == 1)
    sections = defaultdict(set)  # each may number its students from 1
    for label, found in matches.items():
        if any(map(is_section, label.section.split("/"))):
            sections[found.people].add(label.section)
    others = []
    for label, (people, by_id) in matches.items():
        place = visible(claims[label][0].source)
        if len(people) == 1 and ((by_id and len(sections[people]) < 2) or rivals[people[0]] == 1):
            enrolled[people[0]].labels.append(label)
            if not by_id and has_id(label.text):
                notices.append(
                    say(
                        "{place} was matched to {id} by the name alone.",
                        place=place,
                        id=people[0].id,
                    )
                )
            continue
        others.append(label)
        if people:
            notices.append(
                say(
                    "{place} may belong to {names}, and was graded in a row of its own. Rename it"
                    " with the right id.",
                    place=place,
                    names=", ".join(f"{each.id} {each.name}".strip() for each in people[:10]),
                )
            )
        elif roster:
            notices.append(
                say(
                    "{place} is not on the roster, and was graded in a row of its own.", place=place
                )
            )
    taken = {owner.id for owner in enrolled.values()}
    return [*enrolled.values(), *_unlisted(others, taken, notices)]


def _unlisted(labels: Sequence[Label], taken: set[str], notices: list[Message]) -> list[_Owner]:
    uses = Counter(label.platform_id or label.text for label in labels)
    owners = []
    alike = defaultdict(list)
    for label in labels:
        own = label.platform_id or label.text
        if uses[own] > 1 or visible(own) in taken:
            own = f"{label.text}_{own}" if label.platform else f"{label.section}/{own}".lstrip("/")
        while visible(own) in taken:
            own += "+"
        taken.add(visible(own))
        owners.append(_Owner(visible(own), _name_in(label), [label]))
        number = re.search(r"\d{5,}", label.text)
        if not label.platform:
            alike[number[0] if number else folded(label.text)].append(visible(own))
    notices += [
        say("These may be one student, but were graded apart: {names}.", names=", ".join(ids))
        for ids in alike.values()
        if 1 < len(ids) <= 4
    ]
    return sorted(owners, key=lambda owner: natural(owner.id))


def natural(text: str) -> str:
    """Sorts 2 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(24), text.casefold())


def _name_in(label: Label) -> str:
    """张三 from 2027001-张三."""
    if label.platform or not has_id(label.text):
        return _plain(label.text)
    without_id = re.sub(r"(?:\b[A-Z]{1,4}-?|[A-Za-z]?)\d{3,}", "", label.text)
    return _plain(without_id.strip(SEPARATORS))


def _plain(name: str) -> str:
    return visible(" ".join(name.split()))


def _lateness(
    due: float | None, claims: Claims, late_participants: Mapping[str, int], notices: list[Message]
) -> Callable[[Work], int]:
    """A platform stamps its files with the time of the download, so only its own word counts."""
    flagged = {
        work: work.is_flagged_late or late_participants.get(label.platform_id, 0)
        for label, works in claims.items()
        for work in works
    }
    if due and not late_participants and any(label.platform == "moodle" for label in claims):
        notices.append(
            say("Moodle's files do not show who was late. Give its grading worksheet as --sheet.")
        )
    dated = {
        work
        for label, works in claims.items()
        for work in works
        if work.upload.path and not label.platform
    }
    times = [work.handed_at for work in dated]
    if (
        due
        and len({work.source for work in dated}) > 2
        and due < min(times) > max(times) - _COPYING_S
    ):
        dated = set()
        notices.append(
            say(
                "All the files have the same time, which must be when they were copied. Nobody was"
                " counted as late by it."
            )
        )

    def days_late(work: Work) -> int:
        if due is None or work not in dated:
            return int(flagged[work])
        return max(0, math.ceil((int(work.handed_at) - due) / _DAY))

    return days_late
