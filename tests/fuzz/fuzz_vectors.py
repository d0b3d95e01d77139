"""Fuzz the vector readers: any bytes must give a sound excerpt or a UserError.

    pip install atheris
    PYTHONPATH=tests python tests/fuzz/fuzz_vectors.py -max_total_time=180 -timeout=5

An input's first byte chooses how much is read at a time, and the rest is the file.
"""

import bz2
import gzip
import io
import lzma
import sys
import tempfile
import warnings
import zipfile
from pathlib import Path

import atheris
import numpy as np

from vector_files import binary_file, fasttext_file, random_values, text_file

with atheris.instrument_imports(include=["semkin"]):
    from semkin.io.errors import UserError
    from semkin.readers.vectors import limits
    from semkin.readers.vectors.reading import check_start, read_excerpt

WORDS = ["the", "été", "new york", "1990", b"caf\xe9", "</s>", "<unk>"]


def seeds():
    values = random_values(len(WORDS), 3)
    text = text_file(WORDS, values, number="%.3f")
    with zipfile.ZipFile(zipped := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("en.vec", text)
    return [
        text,
        text_file(WORDS, values, header=False, separator="\t", end=" \r\n", number="%.2e"),
        binary_file(WORDS, values),
        binary_file(WORDS, values, b""),
        fasttext_file(WORDS[:4], values),
        fasttext_file(WORDS[3:], values, (1, 2), ["__label__a"]),
        zipped.getvalue(),
        *(module.compress(text) for module in (gzip, bz2, lzma)),
    ]


def read(data, path):
    limits.BLOCK_BYTES = 1 + int.from_bytes(data[:1]) ** 2
    path.write_bytes(data[1:])
    try:
        check_start(path)
        excerpt = read_excerpt(path, ["1990", "</s>", "<unk>"], top=3)
    except UserError:
        return
    assert len(set(excerpt.words)) == len(excerpt.ranks) == len(excerpt.values)
    assert (np.diff([0, *excerpt.ranks, excerpt.rows + 1]) > 0).all()
    assert np.isfinite(excerpt.values).all()
    assert not any("\n" in word for word in excerpt.words)


def main():
    warnings.simplefilter("error")
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus")
        corpus.mkdir()
        for number, seed in enumerate(seeds()):
            (corpus / str(number)).write_bytes(b"\x09" + seed)
        atheris.Setup([*sys.argv, str(corpus)], lambda data: read(data, Path(folder, "input")))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
