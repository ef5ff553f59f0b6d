import pytest

from judge import text

ENCODINGS = ("utf-8", "utf-8-sig", "gbk", "utf-16")


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "content", ['print("成功")\n', 'puts("失败");\n', "// 你\nint a;\n", "1 2\n"]
)
def test_short_files_are_not_misread(content, encoding):
    assert text.decode(content.replace("\n", "\r\n").encode(encoding)) == content


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("padding", [0, 262_141, 262_142, 262_143, 600_000])
def test_data_is_cleaned_wherever_its_first_chinese_stands(tmp_path, encoding, padding):
    content = "x" * padding + "成功了\n" + "幻方 1\n" * (padding // 5)
    (tmp_path / "in").write_bytes(content.replace("\n", "\r\n").encode(encoding))
    assert text.clean_data(tmp_path / "in", tmp_path / "spare").read() == content.encode()


@pytest.mark.parametrize(
    "content",
    [b"\0\1\r\n\2", bytes(range(256)), b"\x89PNG\r\n\x1a\n", b"text\r\n" * 60_000 + b"\0\1\2\3"],
    ids=len,
)
def test_binary_data_is_left_as_it_is(tmp_path, content):
    (tmp_path / "in").write_bytes(content)
    assert text.clean_data(tmp_path / "in", tmp_path / "spare").read() == content


def test_nothing_invisible_survives():
    assert text.visible(b"\x1b[2J\x9b\xc2\x9b\xe2\x80\xae\r") == r"\x1b[2J\x9b\u009b\u202e\r"
