"""Reads a roster: who is in a class or a contest."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from judge.model.messages import say
from judge.model.roster import Person
from judge.spec.document import SpecError
from judge.spec.table import Row, Table, folded, read_table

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
_FOOTER = re.compile(
    r"(?:(?:grand |sub)?totals?|count|average|[合总共小]计|总?人数|平均分?|共)"
    r"[\s:：]*(?:\d+\s*(?:人|名|students?|rows?)?)?",
    re.IGNORECASE,
)


def read_roster(path: Path) -> tuple[Person, ...]:
    table = read_table(path)
    table = replace(table, rows=tuple(row for row in table.rows if not row.is_decoration))
    header, columns = table.find_header(HEADINGS) or (-1, _columns_by_position(table))
    if "id" not in columns and not columns.keys() & {"name", "given", "family"}:
        raise SpecError(path, table.rows[header].line, say("there is no column “id” or “学号”."))
    people: dict[str, tuple[int, Person]] = {}
    for row in _without_footers(table.rows[header + 1 :], columns):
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


def _without_footers(rows: Sequence[Row], columns: Mapping[str, list[int]]) -> list[Row]:
    """Totals may follow each section, and remarks the whole list."""

    def is_total(row: Row) -> bool:
        label, *rest = filter(None, map(str.strip, row.cells))
        return bool(_FOOTER.fullmatch(label)) and all(re.match(r"共?\s*\d", each) for each in rest)

    def is_remark(row: Row) -> bool:
        """Only a list of numbered ids can tell one from a name such as "Re: Zero"."""
        if "id" not in columns or not re.fullmatch(
            r"[\w-]*\d[\w-]*", person_in(kept[0], columns).id
        ):
            return False
        words = person_in(row, columns).id or row.cell(0)
        is_sentence = not any(row.cells[1:]) and words.count(" ") > 1
        return is_sentence or bool(re.search("[:：。]", words))

    kept = [row for row in rows if not is_total(row)]
    while kept and is_remark(kept[-1]):
        kept.pop()
    return kept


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
