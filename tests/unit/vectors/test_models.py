"""Layers of real models, which are fetched from Hugging Face, against transformers itself."""

import json
import re
import shutil

import numpy as np
import pytest

from semkin.api import model_vectors
from semkin.io.errors import UserError
from tiny_model import tiny_model

pytestmark = pytest.mark.extras
torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")

WORDS = ["water", "Schmetterling", "écureuil", "a", "well-being", "вода", "house"]
BERT, GPT = "google-bert/bert-base-multilingual-cased", "distilbert/distilgpt2"


@pytest.mark.parametrize(
    ("name", "shown", "pieces", "layers"),
    [(BERT, "{}", slice(1, -1), 13), (GPT, "<|endoftext|> {}", slice(1, None), 7)],
)
def test_a_vector_is_the_mean_of_its_pieces(name, shown, pieces, layers):
    found = model_vectors(name, WORDS, threads=2)
    assert [(n, vectors.words) for n, vectors in found.items()] == [
        (n, WORDS) for n in range(layers)
    ]
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    network = transformers.AutoModel.from_pretrained(name)
    for row, word in enumerate(WORDS):
        with torch.no_grad():
            inputs = tokenizer(shown.format(word), return_tensors="pt")
            states = network(**inputs, output_hidden_states=True).hidden_states
        for number, state in enumerate(states):
            np.testing.assert_allclose(
                found[number].values[row], state[0, pieces].mean(0), atol=5e-4
            )
    commit = found[0].facts["revision"]
    assert re.fullmatch("[0-9a-f]{40}", commit)
    some = model_vectors(name, WORDS, [4, 0], revision=commit)
    assert list(some) == [0, 4]
    assert some[4].values.tobytes() == found[4].values.tobytes()


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    return tiny_model(tmp_path_factory.mktemp("model"))


@pytest.fixture
def folder(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "model")


def edit_config(folder, **changes):
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | changes))


def test_words_that_a_model_cannot_spell_are_left_out(folder, caplog):
    vectors = model_vectors(folder, ["cat", "вода", "a" * 70, "dog", "cat"])[2]
    assert (vectors.words, vectors.counts, vectors.values.shape) == (["cat", "dog"], None, (2, 16))
    assert "no pieces for 2 of the 4 words, such as 'вода'" in caplog.text
    with pytest.raises(UserError, match="has the layers 0 to 2, and no layer 3"):
        model_vectors(folder, ["cat"], [0, 3])


@pytest.mark.parametrize("how", ["alone", "by its settings", "by an index"])
def test_a_pickle_is_never_loaded(folder, how, monkeypatch):
    weights = transformers.AutoModel.from_pretrained(folder).state_dict()
    name = "adapter_model.bin" if how == "by its settings" else "pytorch_model.bin"
    torch.save(weights, folder / name)
    if how == "alone":
        (folder / "model.safetensors").unlink()
    elif how == "by its settings":
        edit_config(folder, transformers_weights=name)
    else:
        (folder / "model.safetensors").rename(folder / "other.safetensors")
        index = {"metadata": {}, "weight_map": dict.fromkeys(weights, name)}
        (folder / "model.safetensors.index.json").write_text(json.dumps(index))
    monkeypatch.setattr(torch, "load", lambda *_, **__: pytest.fail("a pickle was loaded"))
    with pytest.raises(UserError, match="not safetensors"):
        model_vectors(folder, ["cat"])


def test_a_models_own_code_is_never_run(folder):
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w').close()")
    classes = {"AutoConfig": "own.Config", "AutoModel": "own.Model"}
    edit_config(folder, model_type="own", auto_map=classes)
    with pytest.raises(UserError, match="no code of its own"):
        model_vectors(folder, ["cat"])
    assert not (folder / "ran").exists()


def test_a_model_that_is_not_whole_is_refused(folder):
    edit_config(folder, num_hidden_layers=3)
    with pytest.raises(UserError, match=r"no weights for encoder\.layer\.2"):
        model_vectors(folder, ["cat"])
    edit_config(folder, num_hidden_layers=2)
    for path in [*folder.glob("tokenizer*"), *folder.glob("vocab*")]:
        path.unlink()
    with pytest.raises(UserError, match=r"tokeniser|cannot be loaded"):
        model_vectors(folder, ["cat"])


def test_a_revision_that_is_not_there_is_refused(folder):
    with pytest.raises(UserError, match="is a folder, which has no revisions"):
        model_vectors(folder, ["cat"], revision="v1")
    with pytest.raises(UserError, match="at revision v1 cannot be loaded"):
        model_vectors(GPT, ["cat"], revision="v1")


SIZES = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}
PIECES = ["<s>", "<pad>", "</s>", "<unk>", "▁", "▁a", "水", "火"]
SCORED = [(piece, -1.0) for piece in PIECES]


def check(folder, tokenizer, network, pieces, language=None, **inputs):
    """The vector of 水 火 must be the mean state at the places `pieces`."""
    tokenizer.save_pretrained(folder)
    network.eval().save_pretrained(folder)
    found = model_vectors(folder, ["水 火"], language=language)[1].values[0]
    encoder = network.get_encoder() if network.config.is_encoder_decoder else network
    with torch.no_grad():
        states = encoder(tokenizer("水 火", return_tensors="pt").input_ids, **inputs)[0][0]
    np.testing.assert_allclose(found, states[pieces].mean(0), atol=1e-5)


def test_a_bare_space_is_no_piece_of_a_word(tmp_path):
    tokenizer = transformers.XLMRobertaTokenizer(vocab=SCORED)
    config = transformers.XLMRobertaConfig(vocab_size=len(tokenizer), **SIZES)
    check(tmp_path, tokenizer, transformers.XLMRobertaModel(config), [2, 4])

    tokenizer = transformers.AutoTokenizer.from_pretrained(GPT)
    inputs = tokenizer("<|endoftext|> 中", return_tensors="pt")
    assert inputs.tokens()[1] == "Ġ"
    with torch.no_grad():
        states = transformers.AutoModel.from_pretrained(GPT)(**inputs).last_hidden_state[0]
    np.testing.assert_allclose(
        model_vectors(GPT, ["中"])[6].values[0], states[2:].mean(0), atol=5e-4
    )


def test_an_encoder_that_was_saved_without_its_decoder(tmp_path):
    tokenizer = transformers.T5Tokenizer(vocab=SCORED[1:], extra_ids=0)
    for kind in ("T5", "MT5"):
        config = getattr(transformers, f"{kind}Config")(vocab_size=9, d_model=8, num_layers=1)
        check(
            tmp_path / kind, tokenizer, getattr(transformers, f"{kind}EncoderModel")(config), [1, 3]
        )


def test_a_model_with_language_tags_is_told_the_language(tmp_path):
    vocabulary = {piece: number for number, piece in enumerate(PIECES)}
    tokenizer = transformers.NllbTokenizer(vocab=vocabulary, merges=[])
    layers = {"encoder_layers": 1, "decoder_layers": 1, "encoder_ffn_dim": 8, "decoder_ffn_dim": 8}
    config = transformers.M2M100Config(vocab_size=len(tokenizer), d_model=16, **layers)
    network = transformers.M2M100Model(config).eval()
    tokenizer.save_pretrained(tmp_path)
    network.save_pretrained(tmp_path)
    tokenizer.src_lang = "zho_Hans"
    with torch.no_grad():
        states = network.encoder(**tokenizer("水", return_tensors="pt"))[0][0]
    found = model_vectors(tmp_path, ["水"], language="zh")[1].values[0]
    np.testing.assert_allclose(found, states[2], atol=1e-5)
    for language, message in ((None, "must be told the language"), ("qaa", "no tag for")):
        with pytest.raises(UserError, match=message):
            model_vectors(tmp_path, ["水"], language=language)


def test_a_model_with_an_adapter_or_an_embedding_for_each_language(tmp_path):
    tokenizer = transformers.XLMRobertaTokenizer(vocab=SCORED)
    sizes = SIZES | {"vocab_size": len(tokenizer), "initializer_range": 0.5}
    config = transformers.XmodConfig(
        languages=["en_XX", "zh_CN"], default_language="en_XX", **sizes
    )
    network = transformers.XmodModel(config)
    check(tmp_path / "a", tokenizer, network, [2, 4], "zh", lang_ids=torch.tensor([1]))
    config = transformers.XLMConfig(pad_index=1, n_langs=2, lang2id={"en": 0, "zh": 1}, **sizes)
    network = transformers.XLMModel(config)
    check(tmp_path / "b", tokenizer, network, [2, 4], "zh", langs=torch.ones((1, 6), dtype=int))


def test_a_gpu_is_used_or_refused(folder):
    if not torch.cuda.is_available():
        with pytest.raises(UserError, match="No GPU can be used"):
            model_vectors(folder, ["cat"], device="cuda")
        return
    found, expected = (model_vectors(folder, ["cat"], device=d)[2] for d in ("cuda", "cpu"))
    np.testing.assert_allclose(found.values, expected.values, atol=1e-4)
