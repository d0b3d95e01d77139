import gzip
import zipfile

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import synthetic
from semkin import api
from semkin.api import UserError, Vectors, train
from semkin.cli import main
from semkin.text import choosing

TEXTS = synthetic.documents("en")
SMALL = {"dimensions": 16, "window": 5, "method": "svd"}


@pytest.fixture
def text(tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(TEXTS[:70]))
    (tmp_path / "b.txt").write_text("\n".join(TEXTS[70:]))
    return [tmp_path / "a.txt", tmp_path / "b.txt"]


def test_every_name_of_the_api_loads():
    assert [getattr(api, name).__name__ for name in dir(api)] == sorted(api.__all__)
    assert not hasattr(api, "nothing")


@pytest.mark.parametrize("options", [SMALL, SMALL | {"method": "glove", "epochs": 2}])
def test_files_and_texts_give_the_same_vectors(text, tmp_path, options):
    expected = train(TEXTS, "en", **options)
    for given in (iter(TEXTS), text, map(str, text), tmp_path, f"{tmp_path}/*.txt"):
        found = train(given, "EN", threads=2, **options)
        assert (found.words, found.values.tobytes()) == (expected.words, expected.values.tobytes())
    assert expected.counts[0] == " ".join(TEXTS).split().count(expected.words[0])
    assert sorted(tmp_path.iterdir()) == text


@pytest.mark.parametrize(
    "paths", [["a*.txt", "b*"], ["~/a.txt", "~/b.txt"], ["a.txt", "b.txt"]], ids=" ".join
)
def test_a_list_of_patterns_or_names_is_read_as_files(text, tmp_path, monkeypatch, paths):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    assert train(paths, "en", **SMALL).words == train(TEXTS, "en", **SMALL).words


def test_nearest_words_share_a_topic_and_come_by_cosine(tmp_path):
    vectors, word = train(TEXTS, "en", **SMALL), synthetic.word("en", 3)
    cosines = 1 - cdist(vectors.values[[vectors.words.index(word)]], vectors.values, "cosine")[0]
    found = vectors.nearest(word.upper(), top=5)
    assert [near.word for near in found] == [vectors.words[n] for n in np.argsort(-cosines)[1:6]]
    assert [near.cosine for near in found] == pytest.approx(np.sort(cosines)[-2:-7:-1], abs=1e-6)
    assert {near.word for near in found} <= {synthetic.word("en", n) for n in range(11, 120, 8)}
    vectors.save(tmp_path / "vectors.bin")
    assert Vectors.load(tmp_path / "vectors.bin").nearest(word, 5) == found
    with pytest.raises(UserError, match="no vector for 'the'"):
        vectors.nearest("the")


def test_with_lemmas_any_form_finds_its_word(tmp_path):
    texts = ["The mice ate cheese while cats slept in houses.", "A mouse eats in a house."] * 5
    vectors = train(texts, "en", lemmas=True, **SMALL)
    assert vectors.counts[vectors.rows["mouse"]] == 10
    vectors.save(tmp_path / "vectors.bin")
    stored = Vectors.load(tmp_path / "vectors.bin")
    assert stored.nearest("Mice") == vectors.nearest("Mice") == vectors.nearest("mouse")
    assert (stored.tokenizer.facts, stored.forms) == (vectors.tokenizer.facts, vectors.forms)
    assert "mice" in train(texts, "en", **SMALL).words


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        ([], {}, "no text"),
        (" ".join(TEXTS), {}, "A single string is a path"),
        ([["a", "list"]], {}, "Text 1 is of type list"),
        (["books/lost one.txt", "books/lost two.txt"], {}, "No file is at .*lost one.txt"),
        (["chapter_1", "chapter_2"], {}, "No file is at .*chapter_1"),  # As from os.listdir.
        (["~/lost/*.txt"], {}, "No file is at"),
        ({"a.txt": TEXTS[0]}, {}, "only the keys would be read"),
        (TEXTS, {"dimension": 5}, "Did you mean glove.dimensions"),
        (TEXTS, {"method": "lsa"}, "Setting method"),
    ],
    ids=range(9),
)
def test_mistakes(given, options, message):
    with pytest.raises(UserError, match=message):
        train(given, "en", **options)


def command(text, output, *options):
    options = "--language", "en", "--dimensions", "4", "--epochs", "1", *options
    main(["train", *map(str, [*text, "--output", output, *options])])


VECTORS = "2 3\na 0.1 0.2 0.3\nb 0.4 0.5 0.6\n"


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("out", "Some notes of mine.\n", "not the kind"),
        ("out", "2020 1\ncats 3\n", "not the kind"),
        ("out", "2 3\nCats purr all day\nDogs bark at night\n", "not the kind"),
        ("out", "2020 3\nsales 7 8 9\n", "not the kind"),
        ("out", VECTORS.partition("\n")[2], "not the kind"),
        ("out.checkpoint", "Some notes of mine.\n", "not the kind"),
        ("out", VECTORS, "read-only"),
        ("out", "zip", "not the kind"),
        ("en.stop", "the\n", "is an input"),
    ],
)
def test_the_command_replaces_no_file_of_the_users(text, tmp_path, capsys, name, content, fault):
    (existing := tmp_path / name).write_text(content)
    if content == "zip":
        with zipfile.ZipFile(existing, "w") as archive:
            archive.writestr("en.vec", VECTORS)
    existing.chmod(0o444 if fault == "read-only" else 0o644)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    stop_words = tmp_path / "{language}.stop" if name == "en.stop" else "none"
    with pytest.raises(SystemExit) as stopped:
        command(text, tmp_path / name.removesuffix(".checkpoint"), "--stop-words", stop_words)
    assert fault in f"{stopped.value}{capsys.readouterr().err}"
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_the_command_replaces_vectors_and_svd_leaves_a_checkpoint_alone(text, tmp_path):
    (output := tmp_path / "en.vec.gz").write_bytes(gzip.compress(VECTORS.encode()))
    (tmp_path / "en.vec.gz.checkpoint").write_text("mine")
    command(text, output, "--method", "svd")
    assert gzip.decompress(output.read_bytes()).startswith(b"120 4\n")
    assert (tmp_path / "en.vec.gz.checkpoint").read_text() == "mine"


def test_a_table_of_forms_is_used_and_never_overwritten(tmp_path):
    (table := tmp_path / "forms.csv").write_text("form,word\nThür,Tür\n", "utf-8")
    options = {"method": "svd", "dimensions": 3, "min_count": 1, "forms": table}
    vectors = train(["Thür Haus Hof Baum", "Tür Hof Feld Haus"], "de", **options)
    assert vectors.counts[vectors.rows["tür"]] == 2
    assert vectors.nearest("Thür") == vectors.nearest("tür")
    with pytest.raises(UserError, match=r"forms\.csv"):
        train(["Thür Haus Hof Baum"], "de", output=table, **options)


def test_korean_needs_its_analyser_unless_it_has_lemmas_or_wants_none(tmp_path, monkeypatch):
    monkeypatch.setattr(choosing, "find_spec", lambda module: None)
    words, options = (
        ["학생", "학교", "나무", "바다"],
        {"method": "svd", "dimensions": 3, "min_count": 1},
    )
    with pytest.raises(UserError, match=r"pip install ..\[korean\]"):
        train([" ".join(words)] * 3, "ko", lemmas=True, **options)
    assert set(train([" ".join(words)] * 3, "ko", **options).words) == set(words)
    rows = (f"{n}\t{w}가\t{w}\tNOUN\t_\t_\t0\tdep\t_\t_\n" for n, w in enumerate(words, 1))
    (tmp_path / "ko.conllu").write_text(f"# sent_id = 1\n{''.join(rows)}\n", "utf-8")
    assert set(train(tmp_path / "ko.conllu", "ko", lemmas=True, **options).words) == set(words)
