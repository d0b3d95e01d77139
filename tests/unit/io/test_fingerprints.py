import os
import time
from pathlib import Path

import pytest

from semkin.io import fingerprints


@pytest.fixture
def reads(tmp_path, monkeypatch):
    """The files that have been hashed."""
    monkeypatch.chdir(tmp_path)
    Path("text").write_text("one")
    found, digest = [], fingerprints.file_digest
    monkeypatch.setattr(
        fingerprints, "file_digest", lambda path: found.append(path) or digest(path)
    )
    return found


def test_a_file_is_read_again_only_once_it_has_been_touched(reads, monkeypatch):
    monkeypatch.setattr(fingerprints, "_CLOCK_TICK_SECONDS", -1)
    text = Path("text")
    first, state = fingerprints.fingerprint([text]), text.stat()
    assert (fingerprints.fingerprint([text]), len(reads)) == (first, 1)
    while text.stat().st_ctime_ns == state.st_ctime_ns:
        text.write_text("two")
    os.utime(text, ns=(state.st_atime_ns, state.st_mtime_ns))
    assert fingerprints.fingerprint([text]) != first
    text.write_text("one")
    assert fingerprints.fingerprint([text]) == first


def test_a_file_that_could_change_within_its_date_is_not_noted(reads, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: Path("text").stat().st_ctime + 1)
    assert fingerprints.fingerprint([Path("text")]) == fingerprints.fingerprint([Path("text")])
    assert len(reads) == 2


def test_notes_are_optional(reads, monkeypatch):
    expected = fingerprints.fingerprint([Path("text")])
    monkeypatch.setattr(fingerprints, "_CLOCK_TICK_SECONDS", -1)
    Path(".snakemake").write_text("no folder")
    assert fingerprints.fingerprint([Path("text")]) == expected
