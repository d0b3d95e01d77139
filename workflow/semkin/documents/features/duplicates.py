"""Find near-duplicate documents and boilerplate, from hashes of word n-grams (shingles)."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csgraph

from semkin.documents.features.bags import count_rows, positions
from semkin.documents.features.texts import AnalysedTexts

# Two copies may differ in this share of all their words, and in at most so many.
COPY_SHARE, COPY_WORDS = 0.04, 20
# A shingle of so many words is boilerplate if so many documents have it.
SHINGLE_WORDS, BOILERPLATE_DOCUMENTS = 12, 5

_BANDS, _HASHES = 6, 32

Rows = NDArray[np.int64]
Hashes = NDArray[np.uint64]


def first_copies(texts: AnalysedTexts) -> Rows:
    """For each text, the first text that has nearly the same words, which may be itself."""
    lengths, shingles = np.diff(texts.bounds), _shingles(texts, 3)
    counts = count_rows(texts.ids, texts.bounds, len(texts.stem_names))
    bands = _min_hashes(texts, shingles, 2 * _BANDS).reshape(_BANDS, 2, -1).sum(axis=1)

    def alike(first: Rows, second: Rows) -> NDArray[np.bool_]:
        allowed = np.minimum(COPY_SHARE * (lengths[first] + lengths[second]), COPY_WORDS)
        return np.asarray(abs(counts[first] - counts[second]).sum(axis=1) <= allowed)

    return _first_of_group(texts, bands, alike)


def first_versions(texts: AnalysedTexts, jaccard: float) -> Rows:
    """For each text, the first text with which it shares that part of their shingles.

    Versions of a page keep its body word for word, while reports to one pattern differ all through.
    """
    shingles, lengths = _shingles(texts, SHINGLE_WORDS), np.diff(texts.bounds)
    starts, ends = texts.bounds[:-1][lengths > 0], texts.bounds[1:][lengths > 0]
    for left in range(1, SHINGLE_WORDS):  # Those that a text's end cuts short do not count.
        shingles[np.maximum(ends - left, starts)] = shingles[starts]
    hashes = _min_hashes(texts, shingles, _HASHES)
    return _first_of_group(
        texts, hashes, lambda a, b: (hashes[:, a] == hashes[:, b]).mean(axis=0) >= jaccard
    )


def without_boilerplate(
    texts: AnalysedTexts, documents: int = BOILERPLATE_DOCUMENTS
) -> AnalysedTexts:
    """Without the words of any shingle that so many documents have."""
    shingles = _shingles(texts, SHINGLE_WORDS)
    rows = np.repeat(np.arange(len(texts), dtype=np.int32), np.diff(texts.bounds))
    ordered = np.sort(shingles)
    ahead = ordered[documents - 1 :]
    frequent = np.unique(ahead[ahead == ordered[: len(ahead)]])
    which = positions(frequent, shingles)
    places = np.flatnonzero(which >= 0)
    places = places[places + SHINGLE_WORDS <= texts.bounds[rows[places] + 1]]
    uses = np.unique(which[places].astype(np.int64) * len(texts) + rows[places])
    places = places[np.bincount(uses // len(texts))[which[places]] >= documents]
    kept = np.ones(len(shingles), bool)
    for step in range(SHINGLE_WORDS):
        kept[places + step] = False
    bounds = np.append(0, np.bincount(rows[kept], minlength=len(texts)).cumsum())
    return replace(texts, ids=texts.ids[kept], bounds=bounds)


def _shingles(texts: AnalysedTexts, words: int) -> Hashes:
    """A hash of the n-gram that starts at each token, cut short at its text's end."""
    codes = np.random.default_rng(0).integers(2**64, size=len(texts.stem_names), dtype=np.uint64)
    tokens = codes[texts.ids]
    left = np.repeat(texts.bounds[1:], np.diff(texts.bounds)) - np.arange(len(tokens))
    hashes = tokens.copy()
    for step in range(1, words):
        hashes *= np.uint64(0x9E3779B97F4A7C15)
        np.add(hashes[:-step], tokens[step:], out=hashes[:-step], where=left[:-step] > step)
    return hashes


def _min_hashes(texts: AnalysedTexts, shingles: Hashes, number: int) -> Hashes:
    """(number, texts): MinHash signatures. A text with no words has zeros."""
    worded, hashes = np.diff(texts.bounds) > 0, np.zeros((number, len(texts)), np.uint64)
    factors = np.random.default_rng(0).integers(2**64, size=number, dtype=np.uint64) | 1
    for row, factor in zip(hashes, factors, strict=True):
        row[worded] = np.minimum.reduceat(shingles * factor, texts.bounds[:-1][worded])
    return hashes


def _first_of_group(
    texts: AnalysedTexts, keys: Hashes, alike: Callable[[Rows, Rows], NDArray[np.bool_]]
) -> Rows:
    """Link the texts that are alike, and give each the first text of its connected component.

    Only neighbours among texts with the same key are compared, so the time is nearly linear.
    """
    lengths, links = np.diff(texts.bounds), []
    by_content = np.lexsort((keys.sum(axis=0), lengths))[np.count_nonzero(lengths == 0) :]
    for key in keys:
        order = by_content[np.argsort(key[by_content], kind="stable")]
        same = np.flatnonzero(np.diff(key[order]) == 0)
        ends = np.array([order[same], order[same + 1]])
        links.append(ends[:, alike(*ends)])
    first, second = np.hstack(links)
    graph = coo_array((np.ones(len(first)), (first, second)), shape=(len(texts), len(texts)))
    groups = csgraph.connected_components(graph, directed=False)[1]
    return np.asarray(np.unique(groups, return_index=True)[1][groups])
