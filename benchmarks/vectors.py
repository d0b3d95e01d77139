"""Measure the readers of ready-made vectors beside gensim's loaders, on generated files.

Each reading runs in a process of its own, on a file that is already in the page cache.
"""

import argparse
import os
import struct
import tempfile
from pathlib import Path

import numpy as np
from measuring import call, show, timed
from xopen import xopen

from semkin.vectors.ready_made import COMMON_WORDS, take_vectors
from semkin.vectors.wanted import Wanted

DIMENSIONS = 300
DISTINCT_ROWS = 20_011  # Vectors repeat with this period, so that files are quick to write.
KINDS = ["text", "text.gz", "binary", "binary.gz", "fasttext"]


def make_words(count):
    """Distinct words of 5 to 12 letters."""
    rng = np.random.default_rng(1)
    letters = rng.integers(ord("a"), ord("z") + 1, (count, 12), np.uint8)
    letters[:, :5] = ord("a") + rng.permutation(count)[:, None] // 26 ** np.arange(5) % 26
    letters[np.arange(12) >= rng.integers(5, 13, (count, 1))] = 0
    return letters.view("S12").ravel()


def write(path, kind, count):
    words = make_words(count).tolist()
    values = np.random.default_rng(2).normal(0, 0.1, (DISTINCT_ROWS, DIMENSIONS)).astype("<f4")
    with xopen(path, "wb", compresslevel=1, threads=0) as file:
        if kind == "fasttext":  # As many buckets as words and n-grams of 3 to 6, as in Wikipedia's.
            settings = DIMENSIONS, 5, 5, 5, 5, 1, 2, 2, count, 3, 6, 100, 1e-4
            file.write(struct.pack("<14id", 793712314, 12, *settings))
            file.write(struct.pack("<3i2q", count, count, 0, 5 * count, -1))
            file.writelines(word + struct.pack("<xqb", 5, 0) for word in words)
            for rows in (2 * count, count):
                file.write(struct.pack("<?2q", False, rows, DIMENSIONS))
                for start in range(0, rows, DISTINCT_ROWS):
                    file.write(values[: rows - start].tobytes())
            return
        if kind.startswith("text"):  # Four decimals, as in fastText's published files.
            rows = [b" %.4f" * DIMENSIONS % tuple(row) + b"\n" for row in values.tolist()]
        else:
            rows = [b" " + row.tobytes() + b"\n" for row in values]
        file.write(b"%d %d\n" % (count, DIMENSIONS))
        file.writelines(word + rows[i % DISTINCT_ROWS] for i, word in enumerate(words))


def prepare(path, kind, count):
    write(path, kind, count)
    with Path(path).open("rb") as file:
        os.fsync(file.fileno())  # Or writing goes on while reading is timed.
        while file.read(1 << 20):  # The first pass is slower, whoever makes it.
            pass
    wanted = make_words(count)[:: max(count // 10_000, 1)]
    Path(path).with_name("wanted.txt").write_bytes(b"\n".join(wanted))


def read_gensim(path, kind):
    from gensim.models import KeyedVectors, fasttext

    if kind == "fasttext":
        read = timed(fasttext.load_facebook_vectors, path)
    else:
        read = timed(KeyedVectors.load_word2vec_format, path, binary=kind.startswith("binary"))
    return read._replace(result=read.result[wanted_words(path)[-5:]])


def read_ours(path, top):
    wanted = wanted_words(path)
    read = timed(lambda: take_vectors("en", path, Wanted("en", wanted), top, "order"))
    return read._replace(result=read.result.values[list(map(read.result.words.index, wanted[-5:]))])


def wanted_words(path):
    return path.with_name("wanted.txt").read_text().split()


def compare(path, kind, words):
    call(prepare, path, kind, words)
    work = f"Reading {words:,} words, {kind}"
    ours, more = (call(read_ours, path, top).result for top in (0, COMMON_WORDS))
    theirs = call(read_gensim, path, kind).result
    show(work, "10,000 of them", ours)
    show(work, f"and the first {COMMON_WORDS:,}", more)
    gap = np.abs([ours.result - theirs.result, more.result - theirs.result]).max()
    show(
        work, "gensim", theirs, f"{theirs.seconds / ours.seconds:.1f}x; values differ by {gap:.1g}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=200_000)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    options = parser.parse_args()
    for kind in options.kinds:
        with tempfile.TemporaryDirectory() as folder:
            compare(Path(folder, f"vectors.{kind}"), kind, options.words)
