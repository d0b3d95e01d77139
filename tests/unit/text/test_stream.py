import pytest

from pipeline import as_documents, build
from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.tables import read_records
from semkin.text import stream, tokens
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
