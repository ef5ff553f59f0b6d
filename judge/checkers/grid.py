"""Picks the part of a square that a report draws, and the cells to mark in it."""

import itertools
import operator
from collections.abc import Iterator

from judge.checkers.magic import bad_lines, misplaced_cells
from judge.checkers.squares import Square, magic_sum
from judge.model.evidence import Grid, WrongCell
from judge.model.problem import SquareKind

_DRAWN_WHOLE = 40
_WINDOW = 16


def grid_of(kind: SquareKind, square: Square, expected: Square | None) -> Grid:
    n, target = square.order, magic_sum(kind, square.order)
    bad_rows = [index for index, total in enumerate(square.row_sums) if total != target]
    bad_columns = [index for index, total in enumerate(square.column_sums) if total != target]
    wrong: Iterator[int]
    if expected:
        wrong = itertools.compress(
            itertools.count(), map(operator.ne, square.cells, expected.cells)
        )
    elif len(bad_rows) * len(bad_columns) <= 4:  # so few that their crossings point at the fault
        crossings = (row * n + column for row in bad_rows for column in bad_columns)
        wrong = itertools.chain(crossings, misplaced_cells(kind, square))
    else:
        wrong = misplaced_cells(kind, square)
    first = next(wrong, None)

    size = n if n <= _DRAWN_WHOLE else _WINDOW
    first_bad_lines = next(iter(bad_rows), 0), next(iter(bad_columns), 0)
    centre = first_bad_lines if first is None else divmod(first, n)
    top, left = (min(max(0, index - size // 2), n - size) for index in centre)
    rows, columns = range(top, top + size), range(left, left + size)
    in_window = {
        at
        for at in (() if first is None else itertools.chain([first], wrong))
        if at // n in rows and at % n in columns
    }
    return Grid(
        order=n,
        magic_sum=target,
        top=top,
        left=left,
        cells=tuple(tuple(square.row(row)[left : left + size]) for row in rows),
        wrong_cells=tuple(
            WrongCell(at // n, at % n, expected.cells[at] if expected else None)
            for at in sorted(in_window)
        ),
        row_sums=tuple(square.row_sums[top : top + size]),
        column_sums=tuple(square.column_sums[left : left + size]),
        diagonal_sum=square.diagonal_sum(),
        anti_diagonal_sum=square.anti_diagonal_sum(),
        bad_lines=sum(1 for _ in bad_lines(square, target)),
    )
