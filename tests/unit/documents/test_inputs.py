import gzip

import pytest
import Stemmer

import synthetic
from pipeline import align
from semkin.analyses.documents.sources import DocumentSources
from semkin.documents.features.cognates import spelling_keys
from semkin.documents.features.collection import passage
from semkin.documents.features.texts import Analyser
from semkin.documents.reading import Document, join_topics, read_documents
from semkin.io.errors import UserError
from semkin.readers.paths import find_files
from semkin.study import Study


def test_a_folder_has_a_topic_to_a_file(tmp_path):
    (tmp_path / "St. Louis.TXT").write_text("one\ntwo")
    (tmp_path / "Poke\u0301mon.txt.gz").write_bytes(gzip.compress(b"three"))
    assert list(read_documents(find_files(str(tmp_path)), "en")) == [
        Document("Pokémon", "Pokémon", "three", "Poke\u0301mon.txt.gz"),
        Document("St. Louis", "St. Louis", "one\ntwo", "St. Louis.TXT"),
    ]


def test_records_of_one_topic_are_joined_and_those_of_none_are_kept_apart(tmp_path):
    topics = [7, None, " 7 ", 7.0, float("nan")]
    records = [{"Topic": topic, "text": text} for topic, text in zip(topics, "abcde", strict=True)]
    found = join_topics(read_documents([synthetic.write_records(tmp_path / "f", records)], "en"))
    assert [(d.topic, d.text) for d in found] == [("7", "a\nc\nd"), ("", "b"), ("", "e")]
    assert found[1].title.endswith("f, line 2")


def test_alignment_ignores_order_and_letter_case_and_reports_what_is_lacking():
    english, french = synthetic.aligned("en", 8), synthetic.aligned("fr", 7)
    french[0]["topic"], french[1]["text"] = "TOPIC 0", "?!"
    alignment = align(en=english, fr=french[::-1])
    assert alignment.topics == [f"Topic {n}" for n in (0, 2, 3, 4, 5, 6)]
    assert alignment.rows("fr", [0, 1]) == [6, 4]
    assert alignment.missing() == [("Topic 1", "fr"), ("Topic 7", "fr")]
    with pytest.raises(UserError, match="Only 3 topics are in every language"):
        align(en=english, fr=french[:4])


def test_topics_that_differ_in_case_alone_stay_apart():
    records = synthetic.aligned("en", 6)
    records[0]["topic"], records[1]["topic"] = "Red meat", "Red Meat"
    assert len(align(en=records, fr=records).topics) == 6


def test_words_are_stemmed_without_stop_words_and_numbers_have_only_keys():
    texts = Analyser("en", False, ["the"], "english").analyse(["The running runs, 1984!", ""])
    assert [[texts.stem_names[i] for i in ids] for ids in texts.sequences()] == [
        ["run", "run", ""],
        [],
    ]
    assert texts.stems().matrix.toarray().tolist() == [[2], [0]]
    assert texts.word_keys.matrix[[2]].data.tolist() == [2]


@pytest.mark.parametrize(
    "words", [("physics", "física", "физика"), ("catholic", "katholisch"), ("1984", "١٩٨٤")]
)
def test_cognates_and_numbers_share_keys_across_scripts(words):
    keys = list(map(set, spelling_keys([*words, "window"])))
    assert set.intersection(*keys[:-1])
    assert not keys[0] & keys[-1]


def test_a_passage_is_the_25_words_in_the_middle():
    assert passage(" ".join(map(str, range(101)))).split() == list(map(str, range(38, 63)))
    assert passage("too short") == "too short"


def test_no_language_needs_a_setting_for_its_stemmer(tmp_path):
    without = ["az", "be", "bn", "he", "kk", "sl", "sq", "tg", "uz", "zh"]
    codes = ["ar", "ca", "da", "de", "el", "en", "es", "eu", "fi", "fr", "hu", "id", "it", "nb"]
    codes += ["ne", "nl", "no", "pt", "ro", "ru", "sv", "ta", "tr"]
    for code in codes:
        synthetic.write_records(tmp_path / code, synthetic.aligned("en", 1))
    documents = {"path": f"{tmp_path}/{{language}}"}
    study = Study({"languages": codes, "documents": documents, "check_languages": False})
    sources = DocumentSources(study)
    sources.check()
    assert all(language.tokenizer.stop_words for language in study.languages.values())
    assert Stemmer.Stemmer(sources.stemmer("pt-BR")).stemWord("gatos") == "gat"
    assert {sources.stemmer(code) for code in without} == {"prefix"}


@pytest.mark.parametrize(
    ("documents", "message"),
    [
        ({"path": "a/{language}", "titles": "b"}, "are both set"),
        ({"path": "nowhere/{language}"}, "No file is at"),
        ({"titles": "list.txt"}, r"wikipedia\.contact"),
        ({"stemmer": "porridge"}, "no stemmer porridge"),
        ({"links": "wikidata"}, "joins dumps"),
    ],
)
def test_mistakes_in_the_settings(documents, message):
    with pytest.raises(UserError, match=message):
        DocumentSources(Study({"documents": documents})).check()


def test_equal_names_in_subfolders_stay_apart(tmp_path):
    for name in ("faith/1.txt", "sport/1.txt"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text("words")
    files = find_files(str(tmp_path))
    assert [document.topic for document in read_documents(files, "en")] == ["faith/1", "sport/1"]
