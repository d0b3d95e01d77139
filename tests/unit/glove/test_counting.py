import io
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import synthetic
from pipeline import build, count, dense
from semkin.glove import counting
from semkin.glove.tiles import BlockLayout, Tiles
from semkin.io.errors import UserError


def plain_count(documents, vocabulary, window):
    ranks = {word: rank for rank, word in enumerate(vocabulary)}
    matrix = np.zeros((len(ranks), len(ranks)))
    for document in documents:
        words = [ranks[word] for word in document.split() if word in ranks]
        for later, word in enumerate(words):
            for earlier in range(max(later - window, 0), later):
                matrix[word, words[earlier]] += 1 / (later - earlier)
                matrix[words[earlier], word] += 1 / (later - earlier)
    return matrix


def test_a_case_worked_by_hand(tmp_path):
    build(tmp_path, ["a rare b a", "b"], min_count=2)
    assert dense(count(tmp_path)).tolist() == [[1, 2], [2, 0]]


@settings(max_examples=40)
@given(
    documents=st.lists(st.text("abcdefghijkl", min_size=1, max_size=40).map(" ".join), max_size=5),
    window=st.integers(1, 16),
    piece=st.integers(1, 50),
    budget=st.integers(1, 1000),
)
def test_equals_a_plain_count(tmp_path_factory, documents, window, piece, budget):
    folder, documents = tmp_path_factory.mktemp("count"), [*documents, "a b a b"]
    vocabulary, _ = build(folder, documents, min_count=2)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "_PIECE", piece)
        found = dense(count(folder, window, budget=budget))
    np.testing.assert_allclose(found, plain_count(documents, vocabulary, window), rtol=1e-7)


@pytest.mark.parametrize(
    "split",
    [
        {"threads": 3},
        {"shards": 3},
        {"shards": 11},
        {"budget": 20_000, "threads": 2},
        {"budget": 500_000},
    ],
)
def test_any_split_gives_the_same_tiles(tmp_path, split):
    def contents(tiles):
        return [tiles.read(*tile).tobytes() for tile in np.ndindex((tiles.layout.blocks,) * 2)]

    documents = synthetic.documents("en")
    vocabulary, _ = build(tmp_path, documents)
    whole = count(tmp_path, 15)
    np.testing.assert_allclose(dense(whole), plain_count(documents, vocabulary, 15), rtol=1e-7)
    expected = contents(whole), whole.source
    build(tmp_path, documents[:40], documents[40:41], documents[41:])
    parts = count(tmp_path, 15, **split)
    assert (contents(parts), parts.source) == expected


def test_a_word_too_frequent_for_the_budget_is_counted_within_it(tmp_path, monkeypatch):
    documents = ["a b a c a a d" + " a" * 1000] * 200
    vocabulary, _ = build(tmp_path, documents)
    expected = dense(count(tmp_path, 3))
    monkeypatch.setattr(counting, "_PIECE", 5000)
    tracemalloc.start()
    tiles = count(tmp_path, 3, budget=400_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - 2 * io.DEFAULT_BUFFER_SIZE < 600_000 < 4 * vocabulary["a"]
    assert dense(tiles).tolist() == expected.tolist()


def test_missing_or_foreign_shards_are_refused(tmp_path):
    build(tmp_path, synthetic.documents("en"))
    count(tmp_path, window=3, shards=2)
    (tmp_path / "1.counts").rename(tmp_path / "other")
    count(tmp_path, window=4, shards=2)
    for names in (["0.counts"], ["1.counts"], ["0.counts", "other"]):
        with pytest.raises(UserError, match="incomplete"):
            Tiles([tmp_path / name for name in names])


@given(st.integers(2, 50_000_000))
def test_every_word_has_a_place_that_fits_a_cell(words):
    layout = BlockLayout.for_vocabulary(words)
    assert layout.blocks <= words <= layout.blocks * layout.side
    assert layout.side <= 2**16
