import csv

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge import JudgeError
from judge.spec.roster import read_roster


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize(
    "text", ["007,张三\n", "一班名单\r\n\r\n姓名;学号\r\n张三;007\r\n", "ID\tName\n'007\t张三"]
)
def test_rosters_as_people_save_them(tmp_path, text, encoding):
    (tmp_path / "r.csv").write_bytes(text.encode(encoding))
    assert [(each.id, each.name) for each in read_roster(tmp_path / "r.csv")] == [("007", "张三")]


@pytest.mark.parametrize("row", ["1,b", ",b", "2.02E+11,b", '2,"b'])
def test_errors_name_the_line(tmp_path, row):
    (tmp_path / "r.csv").write_text(f"id,name\n1,a\n{row}\n")
    with pytest.raises(JudgeError, match=r"r\.csv:3"):
        read_roster(tmp_path / "r.csv")


@pytest.mark.parametrize("header", ["", "学号,姓名\n", "```csv\nid,name\n"])
@pytest.mark.parametrize(
    "junk",
    ["```", "合计,2", "Total,", ",共2人", "---,---", "制表人：王老师", "Exported on 1 March"],
)
def test_a_footer_is_no_student(tmp_path, header, junk):
    (tmp_path / "r.csv").write_text(f"{header}1,a\n2,\n{junk}\n")
    assert [each.id for each in read_roster(tmp_path / "r.csv")] == ["1", "2"]


def test_a_workbook_reads_as_it_shows(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["名单"],
        [],
        ["序号", "学号", "姓名"],
        [1, 7, "甲"],
        [2, "008", "乙"],
        ["合计", 2],
    ):
        book.active.append(row)
    book.active["B4"].number_format = "000"
    book.save(tmp_path / "r.xlsx")
    people = read_roster(tmp_path / "r.xlsx")
    assert [(each.id, each.name) for each in people] == [("007", "甲"), ("008", "乙")]


@settings(max_examples=60)
@given(
    st.dictionaries(
        st.from_regex(r"[0-9]{1,9}", fullmatch=True),
        st.text("张三李ab ,;\"'=<", max_size=8).map(str.strip),
        min_size=1,
    ),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "gbk", "utf-16"]),
)
def test_any_roster_survives_saving(tmp_path_factory, people, separator, encoding):
    path = tmp_path_factory.getbasetemp() / "any-roster.csv"
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows([("学号", "姓名"), *people.items()])
    assert {each.id: each.name for each in read_roster(path)} == people


@pytest.mark.parametrize(
    "text", ["#,id,name\n1,7,a\n2,8,b\n", "team\nA\nRe: Zero\n", "Bo Li\nMary Ann Lee\n"]
)
def test_people_are_not_taken_for_remarks(tmp_path, text):
    (tmp_path / "r.csv").write_text(text)
    assert len(read_roster(tmp_path / "r.csv")) == 2
