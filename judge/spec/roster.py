"""Reads a roster, and any other table that a teacher keeps as CSV or xlsx."""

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
from judge.model.roster import Person
from judge.spec.document import SpecError

LARGEST_TABLE = 32 << 20  # as saved, and unpacked
MOST_ROWS = 100_000
_WIDEST = 1024
_TITLE_ROWS = 20
_SEPARATORS = ",\t;，"
# The headings of each column, best first, as `heading` spells them.
ID_HEADINGS = (
    *("学号", "考号", "准考证号", "选手编号", "考生号", "学籍号", "学生学号", "学号工号"),
    *("studentid", "studentnumber", "studentno", "contestantid", "idnumber", "id", "sisuserid"),
    *(
        "编号",
        "账号",
        "帐号",
        "用户名",
        "userid",
        "username",
        "sisloginid",
        "login",
        "identifier",
        "标识符",
    ),
)
HEADINGS = {
    "id": ID_HEADINGS,
    "name": (
        *("姓名", "学生姓名", "选手姓名", "考生姓名", "全名", "学生", "选手", "队名", "name"),
        *("fullname", "studentname", "student", "contestant", "team", "teamname", "名字"),
    ),
    "given": ("firstname", "givenname", "名"),
    "family": ("lastname", "surname", "familyname", "姓", "姓氏"),
    "password": ("密码", "口令", "password"),
}
# Canvas puts these rows among the students.
_NOT_PEOPLE = ("pointspossible", "studenttest", "teststudent")


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""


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


def read_roster(path: Path) -> tuple[Person, ...]:
    table = read_table(path)
    header, columns = table.find_header(HEADINGS) or (-1, _columns_by_position(table))
    if "id" not in columns and not columns.keys() & {"name", "given", "family"}:
        raise SpecError(path, table.rows[header].line, say("there is no column “id” or “学号”."))
    people: dict[str, tuple[int, Person]] = {}
    for row in table.rows[header + 1 :]:
        person = person_in(row, columns)
        is_header_again = header >= 0 and row.cells == table.rows[header].cells
        if is_header_again or folded(person.name) in _NOT_PEOPLE or not (person.id or person.name):
            continue
        if not person.id:
            raise SpecError(path, row.line, say("{name} has no id.", name=person.name[:100]))
        if re.fullmatch(r"\d[.,]\d+E\+\d+", person.id):
            cause = say(
                "the spreadsheet has rounded this id to {value}. Format the column as text and"
                " enter the ids again.",
                value=person.id,
            )
            raise SpecError(path, row.line, cause)
        line, _ = people.setdefault(person.id.casefold(), (row.line, person))
        if line != row.line:
            cause = say(
                "the id “{id}” is repeated; it first stands on line {line}.",
                id=person.id[:100],
                line=line,
            )
            raise SpecError(path, row.line, cause)
    if not people:
        raise SpecError(path, 1, say("the roster lists nobody."))
    return tuple(person for _, person in people.values())


def _columns_by_position(table: Table) -> dict[str, list[int]]:
    """Without headings a line is `ID,name`, and a third column is never taken for a password."""
    ids = [row.cell(0) for row in table.rows]
    numbered = [any(map(str.isdigit, each)) for each in ids]
    if len(ids) > 2 and not numbered[0] and all(numbered[2:]):
        cause = say(
            "“{value}” is not a heading that a roster has. Call the columns “id” and “name”, or"
            " “学号” and “姓名”.",
            value=ids[0][:100],
        )
        raise SpecError(table.path, table.rows[0].line, cause)
    return {"id": [0], "name": [1]}


def person_in(row: Row, columns: Mapping[str, list[int]]) -> Person:
    def cell(key: str) -> str:
        return row.cell(columns[key][0]) if key in columns else ""

    given, family = cell("given"), cell("family")
    is_chinese = re.fullmatch("[\u3400-\u9fff]+", family + given)
    name = cell("name") or (family + given if is_chinese else f"{given} {family}".strip())
    if "id" not in columns:
        return Person(name, name, cell("password") or None)
    first, *others = (plain_id(row.cell(column)) for column in columns["id"])
    return Person(first, name, cell("password") or None, tuple(filter(None, others)))


def plain_id(typed: str) -> str:
    """People keep leading zeros from Excel by writing '007 or ="007"."""
    typed = unicodedata.normalize("NFKC", typed)
    return re.sub(r"""^="(.*)"$|^'(.*)$""", r"\1\2", typed).strip()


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
