"""Files that released versions of semkin wrote, from made-up text. Never write them anew."""

import shutil

import numpy as np
import pytest

import pipeline
import synthetic
from project import ROOT
from semkin.documents.index import Index
from semkin.documents.model import Model
from semkin.documents.reading import Document
from semkin.glove.recipe import Recipe
from semkin.glove.vectors import Glove
from semkin.rsa.space import Space
from semkin.text.tokenizer import Tokenizer
from semkin.translation import Translator
from semkin.vectors.word_vectors import Vectors

RELEASED = ROOT / "tests/data/released"


def test_vectors_and_a_space():
    vectors, space = Vectors.load(RELEASED / "vectors.bin"), Space.load(RELEASED / "space.bin")
    assert (vectors.words, vectors.counts.tolist()) == (["a", "b", "c", "d"], [3, 3, 2, 2])
    assert vectors.values[0] == pytest.approx([0.03716262, 0.01969353, -0.05153575])
    assert (space.concepts, space.counts.tolist()) == (["first", "second"], [3, 2])
    np.testing.assert_array_equal(space.values, vectors.values[[0, 2]])


def test_vectors_of_version_2_take_their_tokenizer_and_forms_from_their_run(tmp_path):
    run = RELEASED / "0.3.0"
    vectors = Vectors.load(run / "languages/en/vectors.bin")
    assert vectors.look_up("en").find_form("Mice").word == "mouse"
    assert ("mice", "mouse", vectors.counts[vectors.rows["mouse"]]) in vectors.forms
    assert Translator("en", "de", run).translate("Mice")[0][:2] == ("mouse", "maus")

    alone = Vectors.load(shutil.copy(run / "languages/en/vectors.bin", tmp_path))
    assert (alone.words, alone.tokenizer) == (vectors.words, None)
    np.testing.assert_array_equal(alone.values, vectors.values)


def test_a_checkpoint_resumes(tmp_path, caplog):
    caplog.set_level("INFO", "semkin")
    vocabulary, _ = pipeline.build(tmp_path, ["a b c d a c", "b d a b"])
    pipeline.count(tmp_path)
    checkpoint, recipe = (
        shutil.copy(RELEASED / "checkpoint.bin", tmp_path),
        Recipe(3, 3, 100, 0.05, 1),
    )
    found = Glove([tmp_path / "0.counts"], vocabulary, recipe, checkpoint=checkpoint).vectors()
    assert "resuming after epoch 2" in caplog.text
    np.testing.assert_allclose(
        found.values, Vectors.load(RELEASED / "vectors.bin").values, atol=1e-6
    )


def test_an_index_and_a_model():
    records = {code: synthetic.aligned(code, topics=5, sentences=2) for code in ("en", "fr")}
    documents = {code: [Document(**record) for record in rows] for code, rows in records.items()}
    rebuilt = Index.build(Model.load(RELEASED / "model.bin"), documents)
    for index in (Index.load(RELEASED / "index.bin"), rebuilt):
        french = index.match(records["en"][2]["text"], "en", 1)[1]
        assert (french.title, french.score) == ("fr 2", pytest.approx(0.148414, abs=1e-5))


@pytest.mark.parametrize(
    ("query", "language", "expected"),
    [
        ("We won't go to example.org/flour", "en", {"en 0": 0.501253, "tr 0": 0.319998}),
        ("İstanbul'un rüzgâr kâğıt", "tr", {"en 1": 0.044677, "tr 4": 0.318588}),
    ],
)
def test_an_index_of_version_2_keeps_its_answers_on_text_that_is_now_read_otherwise(
    query, language, expected
):
    folder = RELEASED / "0.3.0/documents"
    found = Index.load(folder / "index.bin").match(query, language, 1)
    assert {match.title: match.score for match in found} == pytest.approx(expected, abs=1e-5)
    words = Model.load(folder / "model.bin").analysers[language].words(query)
    assert {"won", "flour"} <= set(words) or {"un", "rüzgâr"} <= set(words)
    assert not {"won", "flour", "un", "rüzgâr"} & set(Tokenizer(language).words(query))


def test_vectors_of_version_2_find_each_of_their_words_though_spellings_are_now_joined(tmp_path):
    Vectors.load(RELEASED / "0.3.0/languages/tr/vectors.bin").save(tmp_path / "again")
    vectors = Vectors.load(tmp_path / "again")
    assert {"rüzgâr", "rüzgar"} <= set(vectors.words)
    find = vectors.look_up("tr").find
    assert [find(word).word for word in vectors.words] == vectors.words
    assert (find("Hâkim").word, find("hakim").fault) == ("hâkim", "no vector")
