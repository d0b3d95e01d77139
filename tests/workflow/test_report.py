"""What the report says, whatever a browser makes of it."""

import re

import lxml.html
import pytest

from project import costly
from semkin.analyses import all_analyses
from semkin.analyses.analysis import Run
from semkin.analyses.similarity.sources import EDITIONS
from semkin.analyses.similarity.word_list import REASONS
from semkin.config.settings import load_settings
from semkin.io.files import read_json
from semkin.io.tables import read_tables
from semkin.lexicon.selection import REMEDIES
from semkin.presentation.naming import Look
from semkin.readers.sample import TRANSLATIONS
from semkin.report.page import write_page
from semkin.report.pictures import read_pictures


def read(project):
    return lxml.html.fromstring((project / "results/report.html").read_text("utf-8"))


def text_of(project, element):
    return " ".join(read(project).get_element_by_id(element).text_content().split())


@pytest.mark.parametrize(
    "term",
    ["corpus", "interval", "GloVe", "SVD", "CI", "NHT1", "support", "CKA", "lexicon", "lemma"],
)
def test_a_term_is_explained_where_it_first_appears(finished, term):
    texts = read(finished).xpath("//main//text()")
    first = next(text for text in texts if re.search(rf"\b{term}\b", text))
    assert (first.getparent().tag, first.is_text) == ("dfn", True)


def test_languages_have_their_names_outside_the_key_and_the_settings(finished):
    texts = read(finished).xpath(
        "//main//text()[not(ancestor::pre | ancestor::script | ancestor::*[@id='table-vectors'])]"
    )
    assert "English–French" in texts
    assert not [text for text in texts if re.search(r"\b(en|fr|de)\b", text)]
    assert str(finished.folder) not in (finished / "results/report.html").read_text("utf-8")


def test_the_methods_follow_the_run_and_list_just_the_works_that_they_cite(finished, atlas):
    trained, ready = (text_of(project, "methods-text") for project in (finished, atlas))
    glove = finished.config["glove"]
    assert f"{glove['dimensions']} dimensions by GloVe" in trained
    assert f"trained for {glove['epochs']} epochs" in trained
    assert "were represented by rank in the file" in ready
    assert "the lowest possible p-value was 0.02." in ready
    for author, uses in (("Pennington", [2, 0]), ("Mantel,", [0, 2]), ("Şenel", [2, 2])):
        assert [text.count(author) for text in (trained, ready)] == uses


@pytest.mark.parametrize(
    ("settings", "german", "expected"),
    [
        ({"corpus": {"source": "sample"}}, {}, "and German (Elberfelder, 1932)."),
        (
            {"corpus": {"source": "wikipedia"}, "wikipedia": {"max_parts": 2}},
            {},
            "the dumps of 2026-01-01, of which we took at most the first 2 files.",
        ),
        ({}, {"lemmas": "off"}, "Words were not lemmatised for German."),
        ({}, {"lemmas": "conllu"}, "by the corpus’s own annotation for German."),
        ({"corpus": {"tokenized": {"de": True}}}, {}, "The text for German was already tokenised"),
        (
            {"corpus": {"stop_words": {"de": "none"}}},
            {"stop_words": "0"},
            "Stop words were removed for English and French, by lists of",
        ),
        ({"glove": {"min_count": {"de": 9}}}, {}, "The rarest words that were given vectors had"),
        ({"glove": {"vocabulary_size": 500}}, {}, "commonest words were given vectors."),
        ({"statistics": {"distance": "cosine"}}, {}, "their cosine distances"),
    ],
)
def test_the_methods_are_true_of_other_settings(finished, tmp_path, settings, german, expected):
    results, codes = finished / "results", finished.config["languages"]
    tables = read_tables(results.glob("*.tsv"))
    tables["corpora"] = [row | {"date": "2026-01-01"} for row in tables["corpora"]]
    tables["corpora"][2] |= german
    facts = {code: read_json(results / f"languages/{code}/corpus.json") for code in codes}
    facts["de"]["tokenizer"]["tokenized"] = "tokenized" in settings.get("corpus", {})
    drawn = [results / "similarity.svg", *results.glob("figures/*.svg")]
    pictures = read_pictures(drawn, [path.with_suffix(".tsv") for path in drawn])
    run = Run(tables, Look(codes).in_full().of_run(tables), load_settings(settings), facts)
    provenance = {"versions": {"semkin": "1"}, "lexicon_digest": ""}
    page = tmp_path / "results/report.html"
    write_page([all_analyses()["similarity"]], run, pictures, provenance, page)
    text = text_of(tmp_path, "methods-text")
    assert expected in text
    assert not re.search(r" [.,]\D|None|\*", text)


def test_the_methods_cite_the_measures_and_the_lemmatiser_with_their_years(finished):
    text = text_of(finished, "methods-text")
    for citation in ("Kornblith et al., 2019", "Schönemann, 1966", "Barbaresi, 2021"):
        assert f"({citation})" in text


def test_the_page_quotes_the_corpora_only_if_asked(again):
    lines = (again / "en.txt").read_text().splitlines()
    assert read(again).find_class("examples") == []
    assert " ".join(lines[0].split()[:3]) not in read(again).text_content()
    again.config["figures"] = {"examples": 2}
    assert costly(again.run()) == set()
    page = read(again)
    for concept in again.records("results/concepts.tsv"):
        quoted = page.xpath(f"//template[@data-word='en {concept['en']}']//li")
        assert len(quoted) == 2
        for line, source in quoted:
            name, number = source.text_content().split(":")
            assert (name, line.find("mark").text) == ("en.txt", concept["en"])
            assert line.text_content() in lines[int(number) - 1]


def test_links_lead_to_one_place_each(finished):
    page = read(finished)
    ids = page.xpath("//@id")
    assert len(ids) == len({*ids})
    assert {link[1:] for link in page.xpath("//a[not(@download)]/@href")} <= {*ids}


def test_each_reason_for_a_drop_and_each_translation_can_be_named():
    assert (REASONS.keys(), EDITIONS.keys()) == (REMEDIES.keys(), TRANSLATIONS.keys())
