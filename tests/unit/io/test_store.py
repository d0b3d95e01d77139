import numpy as np
import pytest

from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import whole_file
from semkin.vectors.word_vectors import Vectors

FORM = store.Format("test", 1)

# Version 1 of the vectors format, byte for byte. Every later release must read it.
FOOTER = (
    b'{"format": "vectors", "version": 1, "facts": {"seed": 1}, "arrays": {'
    b'"words": {"offset": 0, "dtype": "|u1", "shape": [3]}, '
    b'"counts": {"offset": 3, "dtype": "<i8", "shape": [1]}, '
    b'"values": {"offset": 11, "dtype": "<f4", "shape": [1, 2]}}}'
)
VECTORS_1 = b"\xc3\xa9\n\7\0\0\0\0\0\0\0\0\0\x80?\0\0\0\xc0" + FOOTER
VECTORS_1 += len(FOOTER).to_bytes(8, "little") + b"\nsemkin\n"


def test_version_1_vectors_open(tmp_path):
    (tmp_path / "v").write_bytes(VECTORS_1)
    found = Vectors.load(tmp_path / "v")
    assert (found.words, found.counts.tolist(), found.values.tolist()) == (["é"], [7], [[1, -2]])


def test_a_file_cut_anywhere_is_refused(tmp_path):
    for length in range(len(VECTORS_1)):
        (tmp_path / "v").write_bytes(VECTORS_1[:length])
        with pytest.raises(UserError, match="not a whole semkin vectors file"):
            Vectors.load(tmp_path / "v")


def test_arrays_are_written_and_read_in_pieces(tmp_path):
    rows = np.arange(30.0).reshape(10, 3)
    with store.write(tmp_path / "f", FORM) as writer:
        for piece in (rows[:4], rows[4:4], rows[4:]):
            writer.append("rows", piece)
    reader = store.Reader(tmp_path / "f", FORM)
    assert np.array_equal(np.concatenate(list(reader.pieces("rows", 3))), rows)
    with pytest.raises(UserError, match="Upgrade semkin"):
        store.Reader(tmp_path / "f", FORM._replace(version=0))


def test_a_failed_write_keeps_the_old_file_and_clears_what_a_killed_one_left(tmp_path):
    (tmp_path / "out").write_text("old")
    (tmp_path / ".out.0123abcd.partial").write_text("half")

    def fail():
        with whole_file(tmp_path / "out") as scratch:
            scratch.write_text("half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
