"""Whose each file is, which counts and whether it is late. Nothing here is judged."""

import io
import os
import struct
import tempfile
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import SUM, SUM_PY, write

from judge import JudgeError
from judge.archives import unpack
from judge.classroom.assignment import Overrides, read_assignment
from judge.classroom.intake import take_in

DUE = datetime(2027, 3, 1, 15, 59, 59, tzinfo=UTC).timestamp()


@pytest.fixture(scope="module")
def intake(judge, tmp_path_factory):
    home = write(tmp_path_factory.mktemp("intake"), {"sum/problem.yaml": SUM})

    def intake(files, roster=None, times=(), **given):
        folder = Path(tempfile.mkdtemp(dir=home))
        files = files if isinstance(files, dict) else dict.fromkeys(files, SUM_PY)
        write(folder / "in", files)
        for name, time in zip(files, times, strict=False):
            os.utime(folder / "in" / name, (time, time))
        roster = roster and write(folder, {"r.csv": roster}) / "r.csv"
        languages = judge.engine.languages
        work = read_assignment(home / "sum", languages, Overrides(roster=roster, **given))
        return take_in(work, languages, folder / "in", folder / "scratch", (), {})

    return intake


def counted(found):
    return {s.id: s.handins["sum"].shown if s.handins else None for s in found.students}


def lateness(found):
    return [student.handins["sum"].days_late for student in found.students]


def zip_of(name, extra=b""):
    entry = zipfile.ZipInfo(name, (2027, 3, 9, 12, 0, 0))
    entry.extra = extra
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(entry, SUM_PY)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("files", "ids"),
    [
        ("1班/张三/sum.py 1班/李四/sum.py 2班/王五/sum.py", "张三 李四 王五"),
        ("1班/张三.py 1班/李四.py 2班/张三.py", "1班/张三 李四 2班/张三"),
        ("A/101/sum.py A/102/sum.py A/sum.py B/201/sum.py B/202/sum.py", "101 102 201 202"),
        ("hw/2027001.py hw/2027002.py hw/标程/sum.py", "2027001 2027002"),
        ("ann/try1/sum.py ann/try2/sum.py ann/try3/sum.py bo/sum.py", "ann bo"),
        ("3班张三/work/sum.py 3班李四/sum.py", "3班张三 3班李四"),
    ],
)
def test_sections_are_told_from_students(intake, files, ids):
    assert set(counted(intake(files.split()))) == set(ids.split())


def test_what_may_be_a_section_is_not_merged_silently(intake):
    found = intake(["A/ann/sum.py", "A/bo/sum.py", "cy/sum.py"])
    assert "work of A: ann, bo" in str(found.notices[0])


def test_sections_that_number_alike_are_not_merged(intake):
    found = intake(["1班/01/sum.py", "2班/01/sum.py"], "id,name\n01,张三\n")
    assert counted(found) == {"01": None, "1班/01": "sum.py", "2班/01": "sum.py"}


def test_namesakes_need_their_ids(intake):
    found = intake(["张三/sum.py", "102-张三/sum.py"], "id,name\n101,张三\n102,张三\n")
    assert counted(found) == {"101": None, "102": "sum.py", "张三": "sum.py"}
    assert "may belong to 101 张三, 102 张三" in str(found.notices[0])


@pytest.mark.parametrize("name", ["101.py", "101-2.py", "101_2/sum.py", "101 (2)/sum.py"])
def test_an_id_is_not_taken_for_a_longer_one(intake, name):
    found = counted(intake([name, "10/sum.py"], "id,name\n10,a\n101,b\n1012,c\n"))
    assert [id for id in found if found[id]] == ["10", "101"]


@pytest.mark.parametrize(
    ("wanted", "later"),
    [
        ("hw1.py", "test.py"),
        ("hw1.py", "tempCodeRunnerFile.py"),
        ("sum.py", "old/sum.py"),
        ("sum.py", "game.py"),
        ("proj/src/main.py", "proj/.idea/sum.py"),
        ("hw1.py", "env/lib/site-packages/pip/main.py"),
    ],
)
def test_a_later_stray_program_does_not_count(intake, wanted, later):
    found = intake([f"ann/{wanted}", f"ann/{later}", "bo/sum.py"], times=[DUE, DUE + 99])
    assert counted(found) == {"ann": wanted, "bo": "sum.py"}
    assert len(found.unplaced) == 1


def test_a_later_empty_file_does_not_count(intake):
    files = {"ann/sum.py": SUM_PY, "ann/sum.cpp": "", "bo/sum.py": SUM_PY}
    assert counted(intake(files, times=[DUE, DUE + 99]))["ann"] == "sum.py"


@pytest.mark.parametrize(("after", "wanted"), [(99, "Sum.py"), (-99, "sum.py")])
def test_the_later_of_a_zip_and_a_loose_file_counts(intake, after, wanted):
    files = {"101.zip": zip_of("sum.py"), "101/Sum.py": SUM_PY}
    found = intake(files, times=[DUE, DUE + after])
    assert counted(found) == {"101": wanted}
    assert f"{wanted} is later" in str(found.unplaced[0].reason)


@pytest.mark.parametrize(
    "due",
    ["2027-03-01 23:59 +08:00", "2027/3/1 15:59Z", "2027年3月1日 24：00+08", "2027.3.1 +0800"],
)
def test_each_day_begun_after_the_deadline_counts(intake, due):
    times = [DUE + late for late in (0, 1, 86_400, 86_401)]
    assert lateness(intake([f"{n}/sum.py" for n in "abcd"], times=times, due=due)) == [0, 1, 1, 2]


@pytest.mark.parametrize("due", ["01/03/2027", "2027-02-30", "2027-03-01 24:30", "Friday"])
def test_an_unclear_deadline_is_refused(intake, due):
    with pytest.raises(JudgeError, match="not a date"):
        intake(["a/sum.py"], due=due)


@pytest.mark.parametrize(
    "extra",
    [
        struct.pack("<HHBI", 0x5455, 5, 1, int(DUE)),
        struct.pack("<HHIHHQQQ", 10, 32, 0, 1, 24, (int(DUE) + 11_644_473_600) * 10**7, 0, 0),
    ],
)
def test_a_zip_from_another_time_zone_keeps_its_times(tmp_path, extra):
    write(tmp_path, {"class.zip": zip_of("sum.py", extra)})
    unpack(tmp_path / "class.zip", tmp_path, largest=999, most_entries=9)
    assert (tmp_path / "sum.py").stat().st_mtime == DUE


def test_a_sound_zip_that_cannot_be_unpacked_here_is_no_zero(intake):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("sum.py", SUM_PY)
    found = intake({"101.zip": packed.getvalue(), "102.zip": b"PK\3\4broken"})
    assert [bool(each.obstacle) for each in found.students] == [True, False]


def test_times_of_copying_or_downloading_make_nobody_late(intake):
    for files in (["a/sum.py", "b/sum.py", "c/sum.py"], ["A_1_assignsubmission_file/sum.py"]):
        found = intake(files, times=[DUE + 10**6] * 3, due="2027-03-01")
        assert not any(lateness(found))
        assert "late" in str(found.notices[0])


@settings(max_examples=40)
@given(
    st.sets(st.from_regex(r"[A-Z]?[1-9][0-9]{4,7}", fullmatch=True), min_size=1, max_size=6),
    st.sampled_from(["", "作业/", "hw/1班/"]),
    st.lists(
        st.sampled_from(["{}/sum/sum.py", "{}/Sum.py", "{}.py", "{}_sum.py", "sum/{}.py"]),
        min_size=6,
        max_size=6,
    ),
)
def test_nobody_is_lost_in_any_mix_of_layouts(intake, ids, around, layouts):
    files = {around + each.format(id): id for id, each in zip(sorted(ids), layouts, strict=False)}
    students = intake(files).students
    found = {each.id: each.handins["sum"].files[0][1].read_text() for each in students}
    assert found == {id: id for id in ids}
