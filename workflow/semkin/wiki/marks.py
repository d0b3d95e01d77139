"""What the passes over wikitext share: marker bytes, scanning loops and look-up tables.

A pass is a numba kernel that copies the UTF-8 bytes of a batch of pages from `source` to `out`. In
all of them, `i` is the place to read and `n` the place to write. A pass leaves markers for later
ones as control characters, which XML cannot hold and so no page has.
"""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from semkin.io.compiled import helper

Bytes = NDArray[np.uint8]
Trie = NDArray[np.int16]

END = 0  # Ends every page, so a scan that stops at END needs no bounds check.
OPEN = 1  # A template starts.
CLOSE = 2  # It ends.
ARGUMENT = 3  # A pipe between its arguments.
VALUE = 4  # The equals sign after an argument's name.
GAP = 5  # Something was dropped here. Words on either side stay apart.
JOIN = 6  # Prints as nothing, but keeps two runs of apostrophes from merging.
SPACE = ord(" ")
NEWLINE = ord("\n")

ROOT = 1


@helper
def copy_until(
    source: Bytes, i: int, out: Bytes, n: int, stops: NDArray[np.bool_]
) -> tuple[int, int]:
    """Copy from `i` to `n` up to the first of `stops`; return the next places to read and write."""
    while not stops[source[np.uintp(i)]]:  # Unsigned: no test for a negative index.
        out[np.uintp(n)] = source[np.uintp(i)]
        i, n = i + 1, n + 1
    return i, n


@helper
def starts_with(source: Bytes, i: int, word: Bytes) -> bool:
    k = 0
    while k < len(word) and source[i + k] == word[k]:
        k += 1
    return k == len(word)


@helper
def skip(source: Bytes, i: int, members: NDArray[np.bool_]) -> int:
    while members[source[i]]:
        i += 1
    return i


@helper
def line_end(source: Bytes, i: int) -> int:
    while not ENDS_LINE[source[np.uintp(i)]]:
        i += 1
    return i


def split_pages(text: Bytes) -> list[memoryview]:
    """Cut a batch at each END, several times faster than `bytes.split`."""
    view, ends = text.data, np.flatnonzero(text == END).tolist()
    return [view[last + 1 : end] for last, end in pairwise([-1, *ends])]


def byte_set(members: bytes) -> NDArray[np.bool_]:
    """Make a table that is true at each of `members`."""
    table = np.zeros(256, np.bool_)
    table[list(members)] = True
    return table


ENDS_LINE = byte_set(bytes([END, NEWLINE]))
# Bytes C2, E3 and EF start a no-break space, or punctuation outside ASCII.
ENDS_URL = byte_set(bytes(range(SPACE + 1)) + b'[]{}<>"\xc2\xe3\xef')


def build_trie(kinds: Mapping[str, int]) -> Trie:
    """Make a table that kernels walk to classify a name.

    From `ROOT`, `trie[node, byte]` is the next node, and `trie[node, END]` is the kind of the
    name that ends at a node, or zero. Node zero leads nowhere. Case is ignored (outside ASCII, in
    the usual spellings only), an underscore is a space, and a final `*` stands for any ASCII
    letters and hyphens.
    """
    nodes: list[dict[int, int]] = [{}, {}]
    for name, kind in kinds.items():
        stem = name.removesuffix("*")
        spellings = (stem, stem.lower(), stem.upper(), stem.capitalize(), stem.title())
        for spelling in {text.encode().lower() for text in spellings}:
            node = ROOT
            for byte in spelling:
                node = nodes[node].setdefault(byte, len(nodes))
                if node == len(nodes):
                    nodes.append({})
            nodes[node][END] = kind
            if stem != name:
                nodes[node].update(dict.fromkeys(b"-abcdefghijklmnopqrstuvwxyz", node))
    trie = np.zeros((len(nodes), 256), np.int16)
    for node, edges in enumerate(nodes):
        for byte, target in edges.items():
            trie[node, byte] = target
    trie[:, ord("A") : ord("Z") + 1] = trie[:, ord("a") : ord("z") + 1]
    trie[:, ord("_")] = trie[:, SPACE]
    return trie
