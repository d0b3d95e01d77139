import os

import pytest

from semkin.io.errors import UserError
from semkin.io.outputs import check_output


def is_ours(path):
    return path.read_text() == "ours"


@pytest.mark.parametrize("content", [None, "", "ours"])
def test_a_new_an_empty_or_our_own_file_may_be_written(tmp_path, content):
    if content is not None:
        (tmp_path / "out").write_text(content)
    check_output(tmp_path / "out", [tmp_path / "absent"], is_ours)
    assert [path.read_text() for path in tmp_path.iterdir()] == [content] * (content is not None)


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("theirs", "not the kind of file"),
        ("input", "is an input"),
        ("link", "is an input"),
        ("locked", "is read-only"),
        ("pipe", "a pipe or a device"),
        (".", "is a folder"),
        ("theirs/inner", "cannot be written"),
    ],
)
def test_anything_else_is_refused(tmp_path, name, fault):
    for existing, content in {"theirs": "a thesis", "input": "ours", "locked": "ours"}.items():
        (tmp_path / existing).write_text(content)
    (tmp_path / "locked").chmod(0o444)
    (tmp_path / "link").symlink_to("input")
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(UserError, match=fault):
        check_output(tmp_path / name, [tmp_path / "input"], is_ours)
