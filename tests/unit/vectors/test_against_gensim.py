"""gensim writes each format, and is the reference for what it holds."""

import numpy as np
import pytest

from semkin.readers.vectors.reading import check_start, read_excerpt

models = pytest.importorskip("gensim.models")

WORDS = ["the", "Haus", "été", "1990", "3.14", "a\xa0b", "日本語", "😀x", "привет", "a", "nan"]
WORDS += [f"word{number}" for number in range(3000)]


@pytest.mark.parametrize("suffix", ["", ".gz"])
@pytest.mark.parametrize(
    ("binary", "header", "name"),
    [(False, True, "word2vec text"), (False, False, "GloVe text"), (True, True, "word2vec binary")],
)
def test_word2vec_and_glove(tmp_path, binary, header, name, suffix):
    path = str(tmp_path / f"vectors{suffix}")
    written = models.KeyedVectors(50)
    written.add_vectors(WORDS, np.random.default_rng(1).normal(size=(len(WORDS), 50)))
    written.save_word2vec_format(path, binary=binary, write_header=header)
    loaded = models.KeyedVectors.load_word2vec_format(path, binary=binary, no_header=not header)

    check_start(path)
    excerpt = read_excerpt(path, [*WORDS[::-7], "absent", "haus"], top=20)

    assert excerpt.words == sorted({*WORDS[::-7], *WORDS[:20]}, key=loaded.get_index)
    assert excerpt.ranks.tolist() == [loaded.get_index(word) + 1 for word in excerpt.words]
    np.testing.assert_array_equal(excerpt.values, loaded[excerpt.words])
    assert excerpt[3:] == (name, len(WORDS), 0)


@pytest.mark.parametrize(
    ("shortest", "longest", "buckets"), [(3, 6, 20_000), (5, 5, 7), (1, 2, 500), (3, 0, 0)]
)
def test_fasttext_models(tmp_path, shortest, longest, buckets):
    path = str(tmp_path / "model.bin")
    model = models.FastText(
        vector_size=12, min_count=1, min_n=shortest, max_n=longest, bucket=buckets
    )
    model.build_vocab([WORDS])
    models.fasttext.save_facebook_model(model, path)
    loaded = models.fasttext.load_facebook_vectors(path)

    check_start(path)
    excerpt = read_excerpt(path, WORDS[:11], top=1500)

    assert excerpt.words == sorted({*WORDS[:11], *loaded.index_to_key[:1500]}, key=loaded.get_index)
    assert excerpt.ranks.tolist() == [loaded.get_index(word) + 1 for word in excerpt.words]
    np.testing.assert_allclose(excerpt.values, loaded[excerpt.words], atol=1e-7)
    assert excerpt[3:] == ("fastText binary", len(WORDS), 0)
