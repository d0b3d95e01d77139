import os
import time
from pathlib import Path

import pytest

from semkin.corpus import paths
from semkin.io.errors import UserError


@pytest.fixture
def reads(tmp_path, monkeypatch):
    """The files that have been hashed."""
    monkeypatch.chdir(tmp_path)
    Path("text").write_text("one")
    found, digest = [], paths.file_digest
    monkeypatch.setattr(paths, "file_digest", lambda path: found.append(path) or digest(path))
    return found


def test_a_file_is_read_again_only_once_it_has_been_touched(reads, monkeypatch):
    monkeypatch.setattr(paths, "_CLOCK_TICK_SECONDS", -1)
    text = Path("text")
    first, state = paths.fingerprint([text]), text.stat()
    assert (paths.fingerprint([text]), len(reads)) == (first, 1)
    while text.stat().st_ctime_ns == state.st_ctime_ns:
        text.write_text("two")
    os.utime(text, ns=(state.st_atime_ns, state.st_mtime_ns))
    assert paths.fingerprint([text]) != first
    text.write_text("one")
    assert paths.fingerprint([text]) == first


def test_a_file_that_could_change_within_its_date_is_not_noted(reads, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: Path("text").stat().st_ctime + 1)
    assert paths.fingerprint([Path("text")]) == paths.fingerprint([Path("text")])
    assert len(reads) == 2


def test_notes_are_optional(reads, monkeypatch):
    expected = paths.fingerprint([Path("text")])
    monkeypatch.setattr(paths, "_CLOCK_TICK_SECONDS", -1)
    Path(".snakemake").write_text("no folder")
    assert paths.fingerprint([Path("text")]) == expected


def test_a_link_back_to_a_folder_repeats_no_text_and_a_broken_one_is_named(tmp_path):
    (tmp_path / "text").write_text("words")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert paths.find_files(str(tmp_path)) == [tmp_path / "text"]
    (tmp_path / "link").symlink_to("gone")
    with pytest.raises(UserError, match="link is a pipe, a device or a broken link"):
        paths.find_files(str(tmp_path))
