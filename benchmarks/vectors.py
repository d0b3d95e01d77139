"""Measure the readers of ready-made vectors beside gensim's loaders, on generated files.

Each reading runs in a process of its own, on a file that is already in the page cache.
"""

import argparse
import json
import os
import resource
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from xopen import xopen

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


def read(reader, kind, path, top):
    """Print the CPU seconds that reading takes after imports, the peak memory, and some vectors."""
    wanted = Path(path).with_name("wanted.txt").read_text().split()
    if reader == "gensim":
        from gensim.models import KeyedVectors, fasttext

        started = time.process_time()
        if kind == "fasttext":
            loaded = fasttext.load_facebook_vectors(path)
        else:
            loaded = KeyedVectors.load_word2vec_format(path, binary=kind.startswith("binary"))
        seconds = time.process_time() - started
        last = loaded[wanted[-5:]]
    else:
        from semkin.vectorfiles.reading import read_excerpt

        started = time.process_time()
        excerpt = read_excerpt(path, wanted, int(top))
        seconds = time.process_time() - started
        last = excerpt.values[[excerpt.words.index(word) for word in wanted[-5:]]]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(json.dumps([seconds, megabytes, last.tolist()]))


def child(*arguments):
    command = [sys.executable, __file__, "--child", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def prepare(path, kind, count):
    count = int(count)
    write(path, kind, count)
    with Path(path).open("rb") as file:
        os.fsync(file.fileno())  # Or writing goes on while reading is timed.
        while file.read(1 << 20):  # The first pass is slower, whoever makes it.
            pass
    wanted = make_words(count)[:: max(count // 10_000, 1)]
    Path(path).with_name("wanted.txt").write_bytes(b"\n".join(wanted))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=200_000)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--no-gensim", action="store_true")
    options = parser.parse_args()
    runs = [("semkin", 0), ("semkin", 50_000), *[("gensim", 0)] * (not options.no_gensim)]
    print("kind", "file MB", "reader", "top", "CPU s", "process wall s", "peak MB", sep="\t")
    for kind in options.kinds:
        with tempfile.TemporaryDirectory() as folder:
            path, vectors = Path(folder, f"vectors.{kind}"), []
            child("prepare", path, kind, options.words)  # A child inherits its parent's peak.
            for reader, top in runs:
                started = time.perf_counter()
                seconds, megabytes, last = json.loads(child("read", reader, kind, path, top))
                figures = f"{seconds:.2f}\t{time.perf_counter() - started:.2f}\t{megabytes:.0f}"
                size = f"{path.stat().st_size / 1e6:.0f}"
                print(kind, size, reader, top, figures, sep="\t", flush=True)
                vectors.append(last)
                np.testing.assert_allclose(last, vectors[0], atol=1e-6)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        {"prepare": prepare, "read": read}[sys.argv[2]](*sys.argv[3:])
    else:
        main()
