"""Each sentence's figures are its table's, and each table's columns have their own names."""

import base64
import csv
import re
from statistics import fmean

import lxml.html
import pytest

from pages import Report
from semkin.presentation.columns import number
from semkin.presentation.naming import Look, interval
from semkin.report.examples import source_of


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    analyses = "atlas", "differences", "measures", "method", "controls"
    return Report(tmp_path_factory.mktemp("report"), (2, 2), *analyses, pairwise=True)


@pytest.fixture(scope="module")
def page(report):
    return lxml.html.parse(report / "results/report.html").getroot()


def figures_under(page, heading):
    """The decimal numbers in the answer that follows a heading."""
    (answer,) = page.xpath(f"//*[self::h2 or self::h3][.='{heading}']/following-sibling::*[1]")
    return list(map(float, re.findall(r"-?\d\.\d+", answer.text_content())))


def column(records, name, **where):
    return [float(r[name]) for r in records if where.items() <= r.items()]


def test_each_section_opens_with_its_answer(page):
    headings = page.xpath("//section[not(@id='methods' or @id='appendix')]/*[self::h2 or self::h3]")
    assert len(headings) > 18
    for heading in headings:
        first = next(
            e for e in heading.itersiblings() if e.tag != "h3" and e.get("class") != "tools"
        )
        assert first.xpath("descendant-or-self::p")[0].get("class") == "answer", heading.text


def test_each_answers_figures_are_its_tables(report, page):
    tables = report.tables

    def means(name, *conditions):
        return [fmean(column(tables[name], "adjusted", condition=c)) for c in conditions]

    def ends(values):
        return [min(values), max(values)]

    def spread(name):
        values = column(tables[name], "adjusted", condition="standard deviation")
        return [fmean(values), max(values)]

    whole, cut = (
        column(tables["equal_size"], "adjusted", condition=c) for c in ("whole", "equal size")
    )
    domains = [r for r in tables["domains"] if r["language_a"] == "all"]
    domains.sort(key=lambda record: -float(record["adjusted"]))
    expected = {
        "The score of each pair": ends(column(tables["similarity"], "adjusted")),
        "A language’s level is not its kinship": ends(column(tables["levels"], "level")),
        "Word frequency alone": means("floor", "real", "shuffled"),
        "The limits of the corpus": means(
            "ceiling", "same language", "no shared topic", "shared topics"
        ),
        "Unequal corpora": [fmean(cut), fmean(whole), max(map(float.__sub__, cut, whole), key=abs)],
        "The amount of text": means("curve", "40,000 words", "80,000 words"),
        "Chance in training": spread("seeds"),
        "The choice of documents": spread("sets"),
        "A second method": [
            fmean(column(tables["method"], "adjusted", method=m)) for m in ("svd", "glove")
        ],
        "Domains and parts of speech": [
            float(r[f"adjusted{end}"]) for r in domains for end in ("", "_low", "_high")
        ],
    }
    for heading, figures in expected.items():
        assert figures_under(page, heading) == pytest.approx(figures, abs=5e-4), heading
    (test,) = (record for record in tables["mantel"] if record["score"] == "adjusted")
    r, p = figures_under(page, "Are distant languages less alike?")
    assert (r, p) == (
        pytest.approx(float(test["r"]), abs=5e-4),
        pytest.approx(float(test["p"]), rel=0.05),
    )
    clear = [p for p in column(tables["differences"], "p_holm", score="adjusted") if p < 0.05]
    assert f"Of the 15 differences between pairs, {len(clear)} are clear." in page.text_content()


def test_a_findings_figures_stand_in_the_table_of_scores(report, page):
    cells = {cell.text for cell in page.xpath("//*[@id='table-similarity']//td")}
    text = " ".join(
        page.get_element_by_id(name).text_content() for name in ("headlines", "findings")
    )
    quoted = re.findall(r"-?\d\.\d+ \(\S+ to \S+\)", text)
    assert len(quoted) == 2
    assert {*quoted} < cells
    supports = [f"({float(clade['support']):.0%})" for clade in report.tables["tree"][:-1]]
    assert sorted(re.findall(r"\(\d+%\)", text)) == sorted(supports)


def test_a_finding_links_to_each_check_that_bears_on_it(page):
    likeness, *others = page.xpath("//*[@id='headlines']//li")
    shared = {"#ceiling", "#equal_size", "#curve", "#seeds", "#sets", "#spelling", "#second-method"}
    assert {*likeness.xpath(".//a/@href")} == shared | {"#floor"}
    assert [{*finding.xpath(".//a/@href")} for finding in others] == [shared] * 2
    assert {*page.xpath("//h3/@id")} > {link[1:] for link in shared}


def test_each_download_parses_with_its_numbers_as_numbers(page):
    links = [link.get("href") for link in page.xpath("//a[contains(@download, '.tsv')]")]
    cells = []
    for link in links:
        text = base64.b64decode(link.partition(",")[2]).decode()
        header, *rows = csv.reader(text.splitlines(), delimiter="\t")
        assert {len(row) for row in rows} == {len(header)}
        cells += [cell for row in rows for cell in row if re.search(r"\d\.\d", cell)]
    assert len(links) > 12
    assert min(map(float, cells)) < 0


def test_with_pairwise_concepts_each_score_has_its_own_name(report, page):
    pairs = {f"{r['language_a']} {r['language_b']}": r for r in report.records()}
    for group in report.records("results/groups.tsv"):
        for score in ("similarity", "fitted", "adjusted"):
            mean = fmean(float(pairs[pair][score]) for pair in group["pairs"].split(", "))
            assert float(group[score]) == pytest.approx(mean, abs=2e-6)
        assert group["similarity"] != group["fitted"]
    for name, plain in (("groups", True), ("floor", False), ("method", False)):
        header = page.xpath(f"//*[@id='table-{name}']//button/text()")
        assert "Fitted similarity (95% CI)" in header
        assert ("Similarity (95% CI)" in header) == plain
    assert "Fitted similarity" in page.get_element_by_id("figure-floor").text_content()


def test_nothing_is_rounded_to_perfect():
    record = {"near": "0.99986", "one": "1.000000", "low": "0.9"}
    assert [number(name, "{:.1%}")(record, Look([])) for name in record] == [
        "99.99%",
        "100.0%",
        "90.0%",
    ]
    assert interval(record, "near", "low", "one") == "0.9999 (0.900 to 1.000)"


def test_the_first_screen_owns_up_to_the_lexicon_and_the_stop_words(page):
    assert "model-labelled" in page.get_element_by_id("cautions").text_content()
    assert "80,000 words, not counting" in page.find_class("lead")[0].text_content()


@pytest.mark.parametrize(
    ("place", "shown"),
    [
        ("/home/me/a (b)/emma.txt:12", "emma.txt:12"),
        ("../x/a.jsonl:3 (AC/DC)", "a.jsonl:3 (AC/DC)"),
        ("3:16", "Emma 3:16"),
    ],
)
def test_an_examples_source_has_no_folder(place, shown):
    assert source_of("Emma", place) == shown
