"""The shipped constructions and the verifier, each against the plain definition of a square."""

import math
import runpy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.checkers.magic import verify
from judge.model.data import Data

ROOT = Path(__file__).parents[2]
KINDS = ["normal", "latin", "pandiagonal", "concentric"]
seeded = settings(derandomize=True, deadline=None, database=None)


def shipped(path, name=None):
    """A function of a reference solution; by default, the one named after its file."""
    return runpy.run_path(str(ROOT / "reference" / path))[name or Path(path).stem]


centre_swap = shipped("centre-swap/centre_swap.py")
cyclic = shipped("cyclic-magic/cyclic.py")
cyclic_shift = shipped("cyclic-shift/cyclic_shift.py")
siamese_walk = shipped("noip2015-magic/siamese.py")
siamese_formula = shipped("magic-any/siamese.py")

ODD = range(1, 42, 2)
CONSTRUCTIONS = {  # the kind of square, how to build it, and orders that it is meant for
    "siamese walk": ("normal", siamese_walk, ODD),
    "siamese formula": ("normal", siamese_formula, ODD),
    "centre swap 1": ("normal", lambda n: centre_swap(n, 1), range(8, 42)),
    "centre swap 2": ("normal", lambda n: centre_swap(n, 2), range(8, 42)),
    "complement": ("normal", shipped("magic-any/diagonal_complement.py"), range(4, 42, 4)),
    "strachey": ("normal", shipped("magic-any/strachey.py"), range(6, 42, 4)),
    "lux": ("normal", shipped("magic-any/lux.py"), range(6, 42, 4)),
    "cyclic": ("latin", cyclic, [n for n in ODD if n % 3]),
    "rotate by one": ("latin", shipped("latin-magic/rotate_by_one.py"), ODD),
    "pandiagonal": (
        "pandiagonal",
        shipped("magic-pandiagonal/pandiagonal.py"),
        [n for n in range(1, 42) if n % 4 == 0 or math.gcd(n, 6) == 1],
    ),
    "concentric": ("concentric", shipped("magic-concentric/concentric.py"), range(3, 42)),
}


def grid(text):
    return [list(map(int, row.split())) for row in text.replace("/", "\n").strip().splitlines()]


def columns(square):
    return [list(column) for column in zip(*square, strict=True)]


def line_sums(square):
    """The rows, the columns, the main diagonal, and last the anti-diagonal."""
    diagonal = [row[i] for i, row in enumerate(square)]
    anti_diagonal = [row[-1 - i] for i, row in enumerate(square)]
    return [sum(line) for line in [*square, *columns(square), diagonal, anti_diagonal]]


def meets_definition(kind, square):
    n = len(square)
    if kind == "latin":
        is_latin = all(sorted(line) == list(range(1, n + 1)) for line in square + columns(square))
        return is_latin and set(line_sums(square)) == {n * (n + 1) // 2}
    if sorted(value for row in square for value in row) != list(range(1, n * n + 1)):
        return False
    related = [square]
    if kind == "pandiagonal":  # each broken diagonal is a true diagonal of one of these
        related = [[row[k:] + row[:k] for row in square] for k in range(n)]
    if kind == "concentric":
        while len(related[-1]) > 4:
            related.append([row[1:-1] for row in related[-1][1:-1]])
    return all(len(set(line_sums(each))) == 1 for each in related)


def judged(kind, square):
    text = "".join(" ".join(map(str, row)) + "\n" for row in square)
    return verify(kind, Data.of(b"%d\n" % len(square)), Data.of(text.encode()))


def symmetries(square):
    for _ in range(4):
        square = columns(square[::-1])
        yield square
        yield columns(square)


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_a_construction_meets_the_definition_at_each_order(name):
    kind, build, orders = CONSTRUCTIONS[name]
    assert [n for n in orders if len(build(n)) != n or not meets_definition(kind, build(n))] == []


def test_the_siamese_walk_and_formula_give_one_square():
    assert siamese_walk(3) == grid("8 1 6 / 3 5 7 / 4 9 2")
    assert [n for n in ODD if siamese_walk(n) != siamese_formula(n)] == []


@pytest.mark.parametrize("method", [1, 2])
def test_centre_swap_is_magic_from_8_to_130_but_not_at_6(method):
    orders = [6, *range(8, 131)]
    assert [n for n in orders if not meets_definition("normal", centre_swap(n, method))] == [6]


PUBLISHED_8 = """
 1 63  3 61 60  6 58  8
56 10 54 12 13 51 15 49
17 47 19 45 44 22 42 24
40 26 38 28 29 35 31 33
32 34 30 36 37 27 39 25
41 23 43 21 20 46 18 48
16 50 14 52 53 11 55  9
57  7 59  5  4 62  2 64
"""
PUBLISHED_9 = """
37 80  3 78  9 76  7 74  5
72 38 70 13 17 15 66 14 64
19 62 39 60 25 58 23 56 27
54 29 52 40 33 32 48 35 46
 1 11 21 31 41 51 61 71 81
36 47 34 50 49 42 30 53 28
55 26 59 24 57 22 43 20 63
18 68 16 67 65 69 12 44 10
77  8 75  6 73  4 79  2 45
"""


@pytest.mark.parametrize(
    ("n", "published", "total"), [(8, PUBLISHED_8, 260), (9, PUBLISHED_9, 369)], ids=["8", "9"]
)
def test_centre_swap_2_gives_the_published_squares(n, published, total):
    assert centre_swap(n, 2) == grid(published)
    assert set(line_sums(grid(published))) == {total}


def test_the_cyclic_method_gives_the_textbook_examples():
    assert cyclic(5) == grid("1 2 3 4 5 / 3 4 5 1 2 / 5 1 2 3 4 / 2 3 4 5 1 / 4 5 1 2 3")
    assert set(line_sums(cyclic(5))) == {15}
    assert set(line_sums(cyclic(7))) == {28}


@pytest.mark.parametrize("n", range(3, 42, 2))
def test_the_cyclic_method_fails_on_the_anti_diagonal_exactly_when_3_divides_n(n):
    square = cyclic(n)
    *others, anti_diagonal = line_sums(square)
    assert set(others) == {n * (n + 1) // 2}
    assert (anti_diagonal != n * (n + 1) // 2) == (n % 3 == 0)
    assert shipped("cyclic-magic/cyclic.py", "is_magic")(square) == (n % 3 != 0)
    assert square == cyclic_shift(n, (n + 1) // 2)


@pytest.mark.parametrize("n", range(2, 21, 2))
def test_no_constant_rotation_is_magic_for_an_even_order(n):
    count_bad_lines = shipped("cyclic-shift/cyclic_shift.py", "count_bad_lines")
    for m in range(1, n + 1):
        square = cyclic_shift(n, m)
        bad = [total for total in line_sums(square) if total != n * (n + 1) // 2]
        assert bad
        assert count_bad_lines(square) == len(bad)


def test_right_sums_alone_do_not_pass():
    fives = grid("5 5 5 / 5 5 5 / 5 5 5")
    assert set(line_sums(fives)) == {15}
    assert judged("normal", fives).credit == 0


def test_lines_that_are_right_only_in_pairs_do_not_pass():
    square = grid("1 4 7 / 8 5 2 / 9 6 3")
    sums = line_sums(square)
    assert [sums[i] + sums[3 + i] for i in range(3)] == [30, 30, 30]
    assert sums[6] + sums[7] == 30
    assert judged("normal", square).credit == 0


@pytest.mark.parametrize("name", CONSTRUCTIONS)
@settings(seeded, max_examples=10)
@given(data=st.data())
def test_the_verifier_accepts_all_eight_symmetries(name, data):
    kind, build, orders = CONSTRUCTIONS[name]
    n = data.draw(st.sampled_from(orders))
    images = list(symmetries(build(n)))
    assert [judged(kind, image).credit for image in images] == [1] * 8
    if n > 1 and kind != "latin":  # a Latin square may be its own mirror image
        assert len(set(map(str, images))) == 8


@st.composite
def damaged(draw, square):
    """Some of these changes keep the values, some the sums, and some all that makes it magic."""
    n = len(square)
    square = [row.copy() for row in square]
    i, j, k, m = (draw(st.integers(0, n - 1)) for _ in range(4))
    changes = ["overwrite", "swap cells", "swap rows", "keep sums", "roll", "swap rings", "turn"]
    match draw(st.sampled_from(changes)):
        case "overwrite":
            square[i][j] = draw(st.integers(-1, n * n + 1))
        case "swap cells":
            square[i][j], square[k][m] = square[k][m], square[i][j]
        case "swap rows":
            square[i], square[k] = square[k], square[i]
        case "keep sums":
            for row, column, change in [(i, j, 1), (i, m, -1), (k, j, -1), (k, m, 1)]:
                square[row][column] += change
        case "roll":
            square = [row[j:] + row[:j] for row in square[i:] + square[:i]]
        case "swap rings":  # stays magic, but seldom pandiagonal or concentric
            order = list(range(n))
            order[i], order[-1 - i] = order[-1 - i], order[i]
            if max(j, k) < n // 2:
                order[j], order[k] = order[k], order[j]
                order[-1 - j], order[-1 - k] = order[-1 - k], order[-1 - j]
            square = [[square[row][column] for column in order] for row in order]
        case "turn":
            square = columns(square[::-1])
    return square


@pytest.mark.parametrize("kind", KINDS)
def test_the_verifier_agrees_with_the_definition_on_damaged_squares(kind):
    starts = [
        build(n)
        for built_kind, build, orders in CONSTRUCTIONS.values()
        for n in orders
        if built_kind == kind and 3 <= n <= 12
    ]
    outcomes = set()

    @settings(seeded, max_examples=250)
    @given(data=st.data())
    def agrees(data):
        square = data.draw(st.sampled_from(starts))
        for _ in range(data.draw(st.integers(1, 2))):
            square = data.draw(damaged(square))
        expected = meets_definition(kind, square)
        assert judged(kind, square).credit == int(expected)
        outcomes.add((expected, meets_definition("normal", square)))

    agrees()
    # The damage must reach both sides of the definition, and the stricter kinds' own checks.
    assert {accepted for accepted, _ in outcomes} == {True, False}
    if kind in ("pandiagonal", "concentric"):
        assert (False, True) in outcomes


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("magic-any", "normal"),
        ("latin-magic", "latin"),
        ("magic-pandiagonal", "pandiagonal"),
        ("magic-concentric", "concentric"),
    ],
)
def test_a_sample_answer_that_the_verifier_never_reads_is_still_right(judge, name, kind):
    (sample,) = judge.load(name).samples
    square = grid(sample.answer.decode())
    assert len(square) == int(sample.input)
    assert meets_definition(kind, square)
