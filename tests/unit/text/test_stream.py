import json

import numpy as np
import pytest

from pipeline import as_documents, build
from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.tables import read_records
from semkin.readers.corpora import sharing
from semkin.readers.corpora.labels import Label
from semkin.readers.corpora.opening import open_corpus
from semkin.text import stream, tokens
from semkin.text.layout import Layout
from semkin.text.tokenizer import Tokenizer
from semkin.text.vocabulary import Vocabulary

PARTS = ["b a é rare b", "c c é"], ["a b", "c once"]


def read_stream(folder, vocabulary):
    return as_documents(store.Reader(folder / "stream", stream.FORMAT).read("ids"), [*vocabulary])


def test_parts_are_joined_and_rare_words_take_no_place(tmp_path):
    vocabulary, facts = build(tmp_path, *PARTS, min_count=2)
    assert list(vocabulary.items()) == [("b", 3), ("c", 3), ("a", 2), ("é", 2)]
    assert read_stream(tmp_path, vocabulary) == [list("baéb"), list("ccé"), list("ab"), ["c"]]
    assert (facts["documents"], facts["tokens"], facts["distinct_words"]) == (4, 12, 6)
    assert facts["bytes"] == len(" ".join([*PARTS[0], *PARTS[1], ""]).encode())


def test_vocabulary_size_overrides_min_count(tmp_path):
    assert list(build(tmp_path, *PARTS, min_count=9, vocabulary_size=3)[0]) == ["b", "c", "a"]


@pytest.mark.parametrize("limit", range(2, 14))
def test_max_tokens_takes_exactly_the_first_words(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(stream, "_PIECE", 4)
    vocabulary, _ = build(tmp_path, *PARTS, max_tokens=limit)
    words = [word for document in read_stream(tmp_path, vocabulary) for word in document]
    assert words == " ".join([*PARTS[0], *PARTS[1]]).split()[:limit]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("12 ?!", {}, "has no words"),
        ("a b c", {"min_count": 5}, r"lower glove\.min_count"),
        ("a b c", {"vocabulary_size": 4}, "3 distinct words"),
    ],
)
def test_unusable_corpora_write_nothing(tmp_path, text, options, message):
    with pytest.raises(UserError, match=message):
        build(tmp_path, [text], **options)
    assert not (tmp_path / "stream").exists()


def test_any_word_survives_the_vocabulary_file_and_is_no_formula(tmp_path):
    vocabulary = dict.fromkeys(["=1+1", "'=1", "-lrb-", '"', "'s", "null", "@a"], 2)
    Vocabulary(vocabulary, Tokenizer("en")).save_tables(tmp_path / "v.tsv", tmp_path / "f.tsv")
    assert [row["word"] for row in read_records(tmp_path / "v.tsv")] == list(vocabulary)
    assert not any(line[0] in "=-@" for line in (tmp_path / "v.tsv").read_text().splitlines())


def test_a_treebank_and_plain_text_in_one_part_add_up(tmp_path):
    (tmp_path / "a.conllu").write_text("1\tcat\t_\tX\t_\t_\t0\troot\t_\t_\n\n")
    (tmp_path / "b.txt").write_text("cat dog cat")
    files, tokenizer = [tmp_path / "a.conllu", tmp_path / "b.txt"], Tokenizer("en")
    tokens.tokenize_files(files, tmp_path / "part", tokenizer)
    found, _ = stream.build_stream([tmp_path / "part"], tmp_path / "out", min_count=1)
    assert found == {"cat": 3, "dog": 1}


def built(folder, files, threads=1, min_count=1, **options):
    tokenizer = Tokenizer("en", stop_words=["the"])
    for name, text in files.items():
        (folder / name).write_text(text)
    corpus = open_corpus([folder / name for name in files], "en", **options)
    tokens.tokenize_files(corpus, folder / "part", tokenizer, threads=threads)
    found, _ = stream.build_stream([folder / "part"], folder / "out", min_count=min_count)
    return stream.Stream(folder / "out"), list(found)


def spans(saved, words, kind):
    """Each document's or segment's words, key and text."""
    return [
        ("".join(words[rank] for rank in saved.ids[start:stop]), key, saved.texts.names[text])
        for start, stop, key, text in zip(*getattr(saved, kind), strict=True)
    ]


@pytest.mark.parametrize("piece", [1, 3, 100])
def test_documents_and_segments_keep_their_keys_and_texts(tmp_path, monkeypatch, piece):
    monkeypatch.setattr(stream, "_PIECE", piece)
    verses = '<div><seg id="1.1">a rare</seg><seg id="1.2">the</seg><seg id="1.3">b b</seg></div>'
    files = {
        "lines.txt": "a b\n\nthe\nonce\nb",
        "r.jsonl": '{"topic": "T", "text": "a\\n\\nb", "by": "X"}\n{"text": "a\\na", "by": "x"}',
        "ruth.xml": f"<cesDoc><text>{verses}</text></cesDoc>",
    }
    saved, words = built(tmp_path, files, min_count=2, unit="by")
    topic, first, third = Label("topic", "T").key, Label("id", "1.1").key, Label("id", "1.3").key
    lines = [("ab", 1, "lines"), ("", 4, "lines"), ("b", 5, "lines")]
    assert spans(saved, words, "documents") == [
        *lines,
        *[("ab", topic, "X"), ("aa", 2, "X"), ("abb", first, "ruth")],
    ]
    assert spans(saved, words, "segments") == [
        *lines,
        *[("a", topic, "X"), ("b", topic + 2, "X"), ("aa", 2, "X")],
        *[("a", first, "ruth"), ("bb", third, "ruth")],
    ]
    assert saved.documents.stops.tolist() == np.flatnonzero(saved.ids == tokens.END).tolist()
    assert saved.texts.keys[0] == Label("file", "lines").key


def test_wrapped_lines_keep_their_numbers(tmp_path):
    saved, words = built(tmp_path, {"a.txt": "a b\xad\nc d\n\ne"}, wrapped=True)
    assert spans(saved, words, "segments") == [("abc", 1, "a"), ("d", 2, "a"), ("e", 4, "a")]
    assert spans(saved, words, "documents") == [("abcd", 1, "a"), ("e", 4, "a")]


@pytest.mark.parametrize("kind", ["txt", "jsonl"])
def test_shares_of_files_give_the_same_stream(tmp_path, monkeypatch, kind):
    lines = [
        f"w{'abc'[n % 3]}{'x' * (n % 7)} the é{'y' * (n % 50)}" * (n % 9 > 0) for n in range(24_000)
    ]
    text = "\r\n".join(line if kind == "txt" else json.dumps({"text": line}) for line in lines)
    files, results = {"a.txt": "first", f"b.{kind}": text, "c.txt": "last"}, []
    monkeypatch.setattr(sharing, "START_SECONDS", 1e-6)
    for threads in (1, 2):
        built(tmp_path, files, threads, wrapped=True)
        part = store.Reader(tmp_path / "part", tokens.FORMAT)
        layout = Layout.load([part])
        of_passages = np.repeat(layout.files, layout.file_passages).tolist()
        places = of_passages, layout.passage_lines.tolist(), layout.passage_places.tolist()
        results.append(((tmp_path / "out").read_bytes(), places, part.facts["tally"]))
    assert results[0] == results[1]
    first, second = sharing.share_out(open_corpus([tmp_path / name for name in files], "en"), 2)
    assert first.stop == second.start > 0
