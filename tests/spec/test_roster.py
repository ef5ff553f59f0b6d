import pytest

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
