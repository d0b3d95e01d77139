"""Tiny models with random weights, made here, stand for those that users download."""

import json
import re

import numpy as np
import pytest

import synthetic
from pipeline import align
from semkin.api import Document, Index, Model
from semkin.documents.encoder import Encodings, SentenceEncoder
from semkin.io.errors import UserError

pytestmark = pytest.mark.extras

WORDS = ["[UNK]", "query", "other", "rain", "sun", "wind"]


def static_model(folder, dense=False, safe=True, **options):
    """A text's vector is the mean of its words' unit vectors."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Dense, StaticEmbedding
    from tokenizers import Tokenizer, models, pre_tokenizers

    tokenizer = Tokenizer(models.WordLevel({w: n for n, w in enumerate(WORDS)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    modules = [StaticEmbedding(tokenizer, np.eye(len(WORDS), dtype=np.float32))]
    modules += [Dense(len(WORDS), 2)] * dense
    SentenceTransformer(modules=modules, **options).save(
        str(folder), safe_serialization=safe, create_model_card=False
    )
    return str(folder)


def words_read(encoder, text):
    return [[WORDS[n] for n in np.flatnonzero(row)] for row in encoder.encode([text], "en").chunks]


def test_a_static_model_reads_a_long_text_in_chunks(tmp_path):
    found = words_read(SentenceEncoder(static_model(tmp_path)), "rain " * 88 + "sun " * 44 + "wind")
    assert found == [["rain"], ["rain"], ["sun"], ["wind"]]


def test_the_prompt_is_the_users_or_else_the_models_own(tmp_path):
    prompts = {"query": "query ", "similarity": "other "}
    name = static_model(tmp_path / "a", prompts=prompts)
    assert words_read(SentenceEncoder(name), "sun") == [["query", "sun"]]
    assert words_read(SentenceEncoder(name, "rain "), "sun") == [["rain", "sun"]]
    assert words_read(SentenceEncoder(name, ""), "sun") == [["sun"]]
    assert words_read(SentenceEncoder(name, None), "sun") == [["sun"]]
    name = static_model(tmp_path / "b", prompts=prompts, default_prompt_name="similarity")
    assert words_read(SentenceEncoder(name), "sun") == [["other", "sun"]]
    assert words_read(SentenceEncoder(name, ""), "sun") == [["sun"]]


def test_a_models_own_code_is_never_run(tmp_path):
    name = static_model(tmp_path)
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nclass Own: pass")
    (module,) = json.loads((tmp_path / "modules.json").read_text())
    (tmp_path / "modules.json").write_text(json.dumps([module | {"type": "own.Own"}]))
    with pytest.raises(UserError, match="no code of its own"):
        SentenceEncoder(name).encode(["sun"], "en")
    assert not (tmp_path / "ran").exists()


def test_pickled_weights_are_refused_in_any_module(tmp_path):
    name = static_model(tmp_path, dense=True, safe=False)
    static_model(tmp_path / "safe", dense=True)
    (tmp_path / "safe/model.safetensors").rename(tmp_path / "model.safetensors")
    assert (tmp_path / "1_Dense/pytorch_model.bin").exists()
    with pytest.raises(UserError, match="safetensors weights"):
        SentenceEncoder(name).encode(["sun"], "en")


def test_an_index_keeps_the_commit_of_its_encoder(tmp_path):
    name = "sentence-transformers/all-MiniLM-L6-v2"
    records = {code: synthetic.aligned(code, topics=5, sentences=2) for code in ("en", "fr")}
    model = Model.fit(align(**records), 1, SentenceEncoder(name))
    Index.build(model, {"en": [Document(**records["en"][0])]}).save(tmp_path / "index")
    index = Index.load(tmp_path / "index")
    assert re.fullmatch("[0-9a-f]{40}", index.model.encoder.revision)
    assert index.match(records["en"][0]["text"], "en")[0].score == pytest.approx(1, abs=0.01)


def test_encodings_of_two_commits_are_not_mixed(tmp_path, monkeypatch):
    monkeypatch.setattr(SentenceEncoder, "pinned", lambda encoder: encoder)
    for commit in "ab":
        encodings = Encodings.of(np.ones((1, 1), np.float32), [1])
        encodings.save(tmp_path / commit, SentenceEncoder("m", "", commit))
    assert SentenceEncoder.of_encodings([tmp_path / "a"] * 2) == ("m", "", "a")
    with pytest.raises(UserError, match="encoder_revision to a or b"):
        SentenceEncoder.of_encodings([tmp_path / "a", tmp_path / "b"])
