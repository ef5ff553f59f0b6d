import io
import json
import shutil
import subprocess
import sys
import time
import zipfile

import openpyxl
import pytest
from support import ROOT, SUM_C, SUM_PY, command, write

from judge import JudgeError
from judge.classroom.assignment import Overrides, read_assignment
from judge.classroom.sheet import read_sheet
from judge.report.classroom.publishing import grade_into

SPEC = "tests: [{input: 1 2, answer: 3}, {input: 70707 2, answer: 70709}]\n"
GBK = ("# 求和\n" + SUM_PY).encode("gbk")
CLASS = [
    ("0071", "张三", "c", SUM_C),
    ("0072", "李四", "py", GBK),
    ("0073", "王五", "py", "print(3)"),
]
ROSTER = "学号,姓名\n0071,张三\n0072,李四\n0073,王五\n0074,=1+1\n"
MARKS = {"0071": 100, "0072": 100, "0073": 50, "0074": 0}
LAYOUTS = [
    "{id}/sum/sum.{x}",
    "{id}/sum.{x}",
    "作业/{id}/Sum.{x}.txt",
    "{id}.{x}",
    "sum/{name}.{x}",
    "{name}_9{id}_5{id}_sum-1.{x}",
    "{name}_1{id}_assignsubmission_file/sum.{x}",
    "{name}_1{id}_assignsubmission_file_sum.{x}",
    "{id}-{name}.zip",
]


class GbkName(zipfile.ZipInfo):
    def _encodeFilenameFlags(self):  # noqa: N802
        return self.filename.encode("gbk"), self.flag_bits


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(GbkName(name), content)
    return packed.getvalue()


@pytest.fixture
def grade(judge, tmp_path):
    write(tmp_path, {"sum/problem.yaml": SPEC, "roster.csv": ROSTER.encode("gbk")})

    def grade(files, source="in", sheet=None, **given):
        write(tmp_path / "in", files)
        work = read_assignment(tmp_path / "sum", judge.engine.languages, Overrides(**given))
        sheet = sheet and read_sheet(write(tmp_path, {"s.csv": sheet}) / "s.csv", work, None)
        return grade_into(
            tmp_path / "out", judge.engine, work, tmp_path / source, "en", sheet=sheet
        )

    return grade


def totals(report):
    return {each.student.id: each.total for each in report.students}


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_marks(grade, tmp_path, layout, packed):
    files = {"说明.txt": "stray", "std.c": SUM_C, "__MACOSX/._a.c": "x", ".DS_Store": "x"}
    for id, name, x, code in CLASS:
        content = zipped({f"{name}/sum.{x}": code}) if layout.endswith(".zip") else code
        files[layout.format(id=id, name=name, x=x)] = content
    given = ({"all.zip": zipped(files)}, "in/all.zip") if packed else (files,)
    report = grade(*given, roster=tmp_path / "roster.csv")
    assert totals(report) == MARKS
    assert {file.path for file in report.intake.unplaced} == {"说明.txt", "std.c"}
    sheet = openpyxl.load_workbook(tmp_path / "out/grades.xlsx").active
    assert (sheet["A5"].value, sheet["B5"].value, sheet["B5"].data_type) == ("0074", "=1+1", "s")
    assert "0074,'=1+1,0" in (tmp_path / "out/grades.csv").read_text()


def test_bad_work_harms_nobody_else_and_a_judge_error_is_no_zero(tmp_path):
    files = {
        "good/sum.py": SUM_PY,
        "loop/sum.c": "int main(){for(;;);}",
        "hog/sum.py": "a = []\nwhile 1: a.append(b'x' * 9999999)",
        "flood/sum.py": "while 1: print('x' * 99999)",
        "binary/sum.cpp": b"\x7fELF\0\1\2\xff" * 20,
        "empty/sum.c": "",
        "corrupt.zip": b"PK\3\4broken",
        "other.rar": b"Rar!\x1a\x07",
    }
    write(tmp_path / "in", files)
    write(tmp_path, {"sum.yaml": "time: 300ms\nmemory: 64MB\n" + SPEC})
    assert command("grade", "sum.yaml", "in", "--out", "out", cwd=tmp_path).returncode == 2
    students = json.loads((tmp_path / "out/results.json").read_text())["students"]
    found = {s["id"]: f"{s['problems']['sum']['verdict']} {s['total']}" for s in students}
    assert found == {
        "good": "AC 100",
        "loop": "TLE 0",
        "hog": "MLE 0",
        "flood": "OLE 0",
        "binary": "CE 0",
        "empty": "CE 0",
        "corrupt": "MISSING 0",
        "other": "JE None",
    }
    assert "not graded,not graded,JE" in (tmp_path / "out/grades.csv").read_text()


def test_noi_slips_cost_the_points_and_say_how_many(grade):
    def program(name, prompt=""):
        opens = f'freopen("{name}.in","r",stdin);freopen("{name}.out","w",stdout);{prompt}'
        return SUM_C.replace("int a,b;", "int a,b;" + opens)

    files = {"a/sum/sum.c": program("sum"), "b/Sum.c": program("sum"), "c/sum.c": SUM_C}
    files |= {"d/sum.c": program("add"), "e/sum.c": program("sum", 'puts("Enter a b:");')}
    report = grade(files | {"f/work/sum.c": program("sum")}, rules="noi")
    marks = [(each.total, each.marks[0].would_score) for each in report.students]
    assert marks == [(100, None)] + [(0, 100)] * 5


def test_several_files_and_a_leftover_draft(grade):
    main = SUM_C.replace("a+b", "add(a,b)").replace("int main", '#include "inc/add.h"\nint main')
    files = {"a/main.c": main, "a/inc/add.h": "int add(int,int);", "a/draft.c": "broken"}
    files |= {"a/add.c": "int add(int a,int b){return a+b;}"}
    files |= {"b/sum.py": "import tool\ntool.go()", "b/tool.py": "def go():\n " + SUM_PY}
    report = grade(files)
    assert totals(report) == {"a": 100, "b": 100}
    assert [file.path for file in report.intake.unplaced] == ["a/draft.c"]


def test_canvas_latest_late_adjusted_and_filled_in(grade, tmp_path):
    files = {"ann_11_500_sum.py": "print(0)", "ann_11_501_sum-1.py": SUM_PY}
    files["bo_LATE_12_502_sum.py"] = SUM_PY
    table = "Luoshu adjustments format 1\nid,problem,add,set,reason\n11,sum,-5,,style\n"
    write(tmp_path, {"out/adjustments.csv": table})
    sheet = "Student,ID,Section,Sum (7)\n  Points Possible,,,10.00\nAnn,11,A,\nBo,12,A,\n"
    report = grade(files, sheet=sheet, late_penalty="20%")
    assert totals(report) == {"11": 95, "12": 80}
    assert "is later" in str(report.intake.unplaced[0].reason)
    assert (tmp_path / "out/upload.csv").read_text().endswith("Ann,11,A,9.5\nBo,12,A,8\n")


def test_a_translated_moodle_worksheet_is_filled_in(grade, tmp_path):
    sheet = "标识符,全名,状态,成绩,最高成绩,最后修改\n参与者5,张三,已提交,,20.00,-\n"
    grade({"张三_5_assignsubmission_file/sum.py": SUM_PY}, sheet=sheet)
    assert "已提交,20,20.00,-" in (tmp_path / "out/upload.csv").read_text()


def test_a_rerun_judges_what_changed_and_spares_edits(grade, tmp_path):
    assert grade({"a/sum.py": SUM_PY, "b/sum.py": "print(3)"}).judged == 2
    assert "70707" not in (tmp_path / "out/students/b.html").read_text()
    assert "70707" in (tmp_path / "out/teacher/b.html").read_text()
    assert grade({}).judged == 0
    assert grade({"b/sum.py": "print(4)"}).judged == 1
    write(tmp_path, {"sum/problem.yaml": "time: 2s\n" + SPEC})
    assert grade({}).judged == 2
    write(tmp_path, {"out/grades.csv": "mine"})
    with pytest.raises(JudgeError, match="edited"):
        grade({})
    assert (tmp_path / "out/grades.csv").read_text() == "mine"


def test_a_killed_run_resumes(grade, tmp_path):
    write(tmp_path / "in", {f"s{n}/sum.py": f"{SUM_PY}# {n}" for n in range(12)})
    argv = [sys.executable, "-m", "judge", "grade", "sum", "in", "--out", "out"]
    for sign in (".luoshu/lock", ".luoshu/results-1/*", "students/*", "grades.csv"):
        with subprocess.Popen(argv, cwd=tmp_path) as process:
            while process.poll() is None and not any((tmp_path / "out").glob(sign)):
                time.sleep(0.005)
            process.kill()
    assert list(totals(grade({})).values()) == [100] * 12


def test_a_renamed_copy_is_paired_unless_it_is_starter_code(grade, tmp_path):
    code = (ROOT / "reference/centre-swap/centre_swap.c").read_text()
    copy = "// mine\n" + code.replace(";\n", " ; /* x */\n\n").replace("square", "grid")
    grade({"a/sum.c": code, "b/sum.c": copy, "c/sum.c": SUM_C})
    assert "100%" in (tmp_path / "out/similar/1-1.html").read_text()
    grade({}, starter=[shutil.copy(tmp_path / "in/a/sum.c", tmp_path) and tmp_path / "sum.c"])
    assert not list((tmp_path / "out/similar").iterdir())


@pytest.mark.parametrize(
    ("locale", "words"), [("en", "would have scored 100"), ("zh", "本可得 100")]
)
def test_the_example_in_a_browser(browser, tmp_path, locale, words):
    given = ["set.yaml", "submissions", "--out", tmp_path / "out", "--locale", locale]
    assert command("grade", *given, cwd=ROOT / "examples/class").returncode == 0
    page = browser.new_page()
    page.goto((tmp_path / "out/index.html").as_uri())
    page.click("#marks th:last-child button")
    ids = page.locator("#marks tbody tr:visible td:first-child")
    assert [each.strip() for each in ids.all_inner_texts()][:3] == ["006", "005", "004"]
    page.fill("#search", "example d")
    assert ids.count() == 1
    page.click("#marks tbody tr:visible td.WA a")
    page.click("a[href^='../students']")
    assert words in page.inner_text("#p1")
    assert page.locator("a[href]:not([href^='#'])").count() == 0
    assert "示例甲" not in page.content()
    page.close()
