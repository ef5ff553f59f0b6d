"""Reads any table that a teacher keeps as CSV or xlsx."""

import csv
import io
import itertools
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from judge import text
from judge.model import units
from judge.model.messages import JudgeError, say
from judge.spec.document import SpecError

LARGEST_TABLE = 32 << 20  # as saved, and unpacked
MOST_ROWS = 100_000
_WIDEST = 1024
_TITLE_ROWS = 20
_SEPARATORS = ",\t;，"


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""

    @property
    def is_decoration(self) -> bool:
        """A rule, a Markdown fence or a comment."""
        is_comment = self.cell(0).startswith("# ") and not any(self.cells[1:])
        return is_comment or bool(re.fullmatch(r"[\W_]*|```\w*\W*", "".join(self.cells).strip()))


@dataclass(frozen=True)
class Table:
    path: Path
    rows: tuple[Row, ...]  # without the empty ones
    separator: str = ","

    def find_header(
        self, headings: Mapping[str, Sequence[str]]
    ) -> tuple[int, dict[str, list[int]]] | None:
        """The first row with most of these headings, and for each key its columns, best first."""
        found = []
        for row in self.rows[:_TITLE_ROWS]:
            spelt = [heading(cell) for cell in row.cells]
            columns = {
                key: [spelt.index(name) for name in names if name in spelt]
                for key, names in headings.items()
            }
            found.append({key: places for key, places in columns.items() if places})
        best = max(found, key=len, default={})
        return (found.index(best), best) if best else None


def folded(name: str) -> str:
    """An id or a name without what typing varies: case, width, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def heading(cell: str) -> str:
    return folded(re.sub(r"[(（][^(（]*[)）]\s*$", "", cell[:200]))


def read_table(path: Path) -> Table:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_TABLE + 1)
    except OSError as error:
        raise JudgeError.about_file(path, error) from None
    _require_small(path, len(content))
    if content.startswith(b"PK\3\4"):
        return _table(path, _workbook_rows(path, content), ",")
    decoded = text.decode(content)
    if decoded is None or "\0" in decoded:
        raise SpecError(path, 1, say("this is neither CSV nor xlsx. Save it as one of those."))
    decoded = re.sub(r"\Asep=.$", "", decoded, flags=re.MULTILINE)
    start = re.sub(r'"[^"]*"', "", decoded[:20_000]).splitlines()[:50]
    separator = max(_SEPARATORS, key=lambda each: sum(each in line for line in start))
    if not any(separator in line for line in start):  # `ID name`, as typed into a text file
        lines = (line.split(maxsplit=1) for line in decoded.split("\n"))
        if all(re.match(r"\S*\d\S*\s+\S|\s*$", line) for line in start[1:]) and start[1:]:
            return _table(path, (Row(at, tuple(cells)) for at, cells in enumerate(lines, 1)), ",")
    return _table(path, _csv_rows(path, decoded, separator), separator)


def _require_small(path: Path, size: int) -> None:
    if size > LARGEST_TABLE:
        cause = say("the table is larger than {limit}.", limit=units.size(LARGEST_TABLE))
        raise SpecError(path, 1, cause)


def _table(path: Path, rows: Iterator[Row], separator: str) -> Table:
    filled = (row for row in rows if any(map(str.strip, row.cells)))
    kept = tuple(itertools.islice(filled, MOST_ROWS + 1))
    if len(kept) > MOST_ROWS:
        raise SpecError(
            path, kept[-1].line, say("there are more than {limit} rows.", limit=MOST_ROWS)
        )
    return Table(path, kept, separator)


def _csv_rows(path: Path, decoded: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(decoded), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            yield Row(line, tuple(cells))
            line = reader.line_num + 1
    except csv.Error:
        raise SpecError(path, line, say("a quotation mark on this line is out of place.")) from None


def _workbook_rows(path: Path, content: bytes) -> Iterator[Row]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as parts:
            _require_small(path, sum(part.file_size for part in parts.infolist()))
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # exporters often misstate them
            rows = (
                Row(line, tuple(_shown(cell.value, cell.number_format) for cell in cells[:_WIDEST]))
                for line, cells in enumerate(sheet.iter_rows(), 1)
            )
            if first := next((row for row in rows if any(row.cells)), None):
                yield first
                yield from rows
                return
    except JudgeError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part makes its parsers raise
        raise SpecError(
            path, 1, say("this is neither CSV nor xlsx. Save it as one of those.")
        ) from None


def _shown(value: object, number_format: str | None) -> str:
    """A cell as the spreadsheet shows it: 7 under the format 000 is 007."""
    if isinstance(value, int | float) and not isinstance(value, bool) and value == int(value):
        if abs(value) >= 1e15:  # past a spreadsheet's precision
            return f"{value:.14E}"
        padded = re.fullmatch("0+", number_format or "")
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return "" if value is None else str(value)
