"""Write vector files byte by byte, from the formats' descriptions."""

import struct

import numpy as np


def _bytes(word):
    return word if isinstance(word, bytes) else word.encode()


def text_file(words, values, header=True, separator=" ", end="\n", number="%.9g"):
    rows = [b"%d %d" % values.shape] * header + [
        _bytes(word) + "".join(separator + number % value for value in row).encode()
        for word, row in zip(words, values.tolist(), strict=True)
    ]
    return b"".join(row + end.encode() for row in rows)


def binary_file(words, values, end=b"\n"):
    return b"%d %d\n" % values.shape + b"".join(
        _bytes(word) + b" " + row.astype("<f4").tobytes() + end
        for word, row in zip(words, values, strict=True)
    )


def fasttext_file(words, matrix, lengths=(3, 6), labels=(), version=12, pruned=-1, quantised=False):
    """`matrix` has a row for each word, then one for each bucket."""
    rows, dimensions = matrix.shape
    kind = 3 if labels else 2
    settings = dimensions, 5, 5, 5, 5, 1, 2, kind, rows - len(words), *lengths, 100, 1e-4
    outputs = len(labels or words)
    return b"".join(
        [
            struct.pack("<14id", 793712314, version, *settings),
            struct.pack("<3i2q", len(words) + len(labels), len(words), len(labels), 99, pruned),
            *(_bytes(word) + struct.pack("<xqb", 5, 0) for word in words),
            *(_bytes(label) + struct.pack("<xqb", 5, 1) for label in labels),
            struct.pack("<?2q", quantised, rows, dimensions) + matrix.astype("<f4").tobytes(),
            struct.pack("<?2q", False, outputs, dimensions) + bytes(4 * outputs * dimensions),
        ]
    )


def random_values(rows, dimensions, seed=0):
    return np.random.default_rng(seed).normal(0, 0.3, (rows, dimensions)).astype(np.float32)
