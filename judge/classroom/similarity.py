"""Finds programs that have much in common which the rest of the class does not have."""

import bisect
import heapq
from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from judge.classroom.programs import sources_of
from judge.classroom.tokens import PASSAGE, passages_of, tokens_of
from judge.model.classroom import Likeness, Student
from judge.model.result import Source

LEAST_SHARE = 0.6
_LEAST_PASSAGES = 25  # fewer agree by chance
_IDIOM = 25  # so many different programs do not all come from one another
_PASSAGES_AT_ONCE = 200_000
_HASHES = range(-(1 << 63), 1 << 63)


@dataclass(frozen=True)
class Comparison:
    pairs: list[Likeness]  # the most alike first
    unlisted: int


def hashes_of(sources: Iterable[Source]) -> set[int]:
    return {
        each for source in sources for each in passages_of(tokens_of(source.text, source.lexer))
    }


def matching_lines(source: Source, passages: Collection[int]) -> set[int]:
    tokens = tokens_of(source.text, source.lexer)
    return {
        token.line
        for start, passage in enumerate(passages_of(tokens))
        if passage in passages
        for token in tokens[start : start + PASSAGE]
    }


def compare(problem: str, students: Sequence[Student], starter: set[int]) -> Comparison:
    by_program: dict[bytes, list[Student]] = defaultdict(list)
    for student in students:
        if handin := student.handins.get(problem):
            own = hashes_of(sources_of(handin)) - starter
            by_program[array("q", sorted(own)).tobytes()].append(student)
    programs = [memoryview(packed).cast("q") for packed in by_program]
    authors = list(by_program.values())
    count = sum(map(len, authors))

    common: set[int] = set()
    sizes = [len(program) for program in programs]
    circles: Counter[tuple[int, ...]] = Counter()  # how many passages just these programs share
    for passage, holders in _holders(programs):
        if len(holders) > _IDIOM or sum(len(authors[at]) for at in holders) > max(3, count / 2):
            common.add(passage)
            for at in holders:
                sizes[at] -= 1
        elif len(holders) > 1:
            circles[tuple(holders)] += 1

    found = 0

    def candidates() -> Iterator[tuple[float, int, int, int, int]]:
        nonlocal found
        for one, other, shared in _overlaps(circles, sizes):
            share = shared / max(1, min(sizes[one], sizes[other]))
            if shared >= _LEAST_PASSAGES and share >= LEAST_SHARE:
                # Those with the very same program are each shown beside the first of them.
                for index in range(1, len(authors[one])) if one == other else (0,):
                    found += 1
                    yield share, shared, one, other, index

    best = heapq.nlargest(max(50, count // 4), candidates(), key=lambda each: each[:2])
    pairs = [
        Likeness(
            problem,
            (authors[one][0], authors[other][index]),
            share,
            frozenset(programs[one]).intersection(programs[other]) - common,
        )
        for share, _, one, other, index in best
    ]
    return Comparison(pairs, found - len(pairs))


def _holders(programs: Sequence[memoryview]) -> Iterator[tuple[int, list[int]]]:
    """Which programs have each passage: a range of hashes at a time, to keep the index small."""
    rounds = sum(map(len, programs)) // _PASSAGES_AT_ONCE + 1
    step = (_HASHES.stop - _HASHES.start) // rounds + 1
    for low in _HASHES[::step]:
        index = defaultdict(list)
        for at, hashes in enumerate(programs):
            start, end = bisect.bisect_left(hashes, low), bisect.bisect_left(hashes, low + step)
            for passage in hashes[start:end]:
                index[passage].append(at)
        yield from index.items()


def _overlaps(
    circles: Counter[tuple[int, ...]], sizes: Sequence[int]
) -> Iterator[tuple[int, int, int]]:
    memberships = defaultdict(list)
    for circle in circles:
        for member in circle:
            memberships[member].append(circle)
    for one, size in enumerate(sizes):
        shared = Counter({one: size})
        for circle in memberships[one]:
            passages = circles[circle]
            for other in circle[circle.index(one) + 1 :]:
                shared[other] += passages
        yield from ((one, other, count) for other, count in sorted(shared.items()))
