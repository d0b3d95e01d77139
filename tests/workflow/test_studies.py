"""The tutorial and the studies, followed as written, on made-up files with a known answer."""

import re

import numpy as np
import pytest
import yaml

import crawls
import periods
import synthetic
from project import ROOT, Project
from semkin.io.tables import read_records
from terminal import shell
from tiny_model import tiny_model

QUICK = {"glove": {"dimensions": 16, "epochs": 10, "window": 5}, "statistics": {"draws": 49}}
LEXICON = list(read_records(ROOT / "resources/lexicon.tsv"))


def study(heading):
    page = (ROOT / "docs/studies.md").read_text()
    return re.search(rf"(?s)\n## {heading}\n(.*?)(\n## |$)", page)[1]


def follow(text, project):
    """Save each block of settings and give each command, but install nothing."""
    settings, printed = {}, []
    for kind, block in re.findall(r"(?s)```(\w+)\n(.*?)```", text):
        if kind == "yaml":
            settings |= yaml.safe_load(block)
            quick = {name: settings.get(name, {}) | values for name, values in QUICK.items()}
            (project / "semkin.yaml").write_text(yaml.safe_dump(settings | quick))
        else:
            lines = [line for line in block.splitlines() if not line.startswith(("make", "source"))]
            printed += [shell(line, project.folder) for line in lines]
    for name in re.findall(r"`(results/[^`]+)`", text):
        assert (project / name).exists(), name
    return printed


def bundled_words(codes):
    """By language, words of the bundled lexicon for the made-up concepts."""
    words = {code: [] for code in codes}
    for row in LEXICON:
        if row["pos"] == "noun" and all(
            row[code].isalpha() and row[code] not in column for code, column in words.items()
        ):
            for code, column in words.items():
                column.append(row[code])
    return {code: column[: synthetic.CONCEPTS] for code, column in words.items()}


def write_corpus(project, code, words, **options):
    real = {synthetic.word(code, number): word for number, word in enumerate(words)}
    lines = (
        " ".join(map(real.get, document.split()))
        for document in synthetic.documents(code, **options)
    )
    (project / f"text/{code}").mkdir(parents=True)
    (project / f"text/{code}/book.txt").write_text(".\n".join(lines), "utf-8")


def by_pair(rows, column="adjusted"):
    return {f"{row['language_a']} {row['language_b']}": float(row[column]) for row in rows}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def with_texts(project):
    """German has less text, and uses a third of its words in other ways."""
    words = bundled_words(["en", "fr", "de"])
    words["de"][:40] = np.random.default_rng(1).permutation(words["de"][:40])
    for code, number in ("en", 400), ("fr", 400), ("de", 250):
        write_corpus(project, code, words[code], number=number)
    return project


@pytest.mark.usefixtures("sketches")
def test_the_tutorial(with_texts):
    _, first_run, _ = follow((ROOT / "docs/tutorial.md").read_text(), with_texts)
    assert re.search(r"over \d+ of [\d,]+ concepts(?s:.*)adjusted.*similarity", first_run)
    tests = with_texts.records("results/controls/equal_size_differences.tsv")
    (test,) = (
        row
        for row in tests
        if (row["score"], row["first"], row["second"]) == ("adjusted", "en fr", "en de")
    )
    assert float(test["difference"]) > 0
    assert float(test["p_holm"]) < 0.05
    floor = with_texts.records("results/controls/floor.tsv")
    shuffled = by_pair(row for row in floor if row["condition"] == "shuffled")
    assert max(map(abs, shuffled.values())) < 0.1
    report = (with_texts / "results/report.html").read_text()
    assert all(f">{section}</" in report for section in ("Words", "Methods"))


def test_many_languages(project):
    text = study("Many languages")
    groups = yaml.safe_load(re.search(r"(?s)```yaml(.*?)```", text)[1])["groups"]
    codes = [code for group in groups.values() for code in group]
    families = synthetic.families(list(map(len, groups.values())))
    words = bundled_words(codes)
    (project / "vectors").mkdir()
    for gap, (code, values) in enumerate(zip(codes, families.values(), strict=True)):
        kept = np.arange(len(values)) % len(codes) != gap  # No concept is in every language.
        present = np.array(words[code])[kept]
        synthetic.write_vectors(project / f"vectors/{code}.vec", present, values[kept])
    places = range(len(codes))
    rows = [[codes[a], *(str(100 * abs(a - b)) for b in places)] for a in places]
    synthetic.write_rows(project / "km.csv", [["", *codes], *rows], ",")
    follow(text, project)
    tree = project.records("results/atlas/tree.tsv")
    strong = [row for row in tree if float(row["support"]) >= 0.95]
    supported = [{*row["left"].split(), *row["right"].split()} for row in strong]
    assert all(set(group) in supported for group in groups.values())
    # Relatives are neighbours here, but within a family no two languages are closer than others.
    mantel = project.records("results/atlas/mantel.tsv")[-1]
    assert float(mantel["r"]) > 0.5
    assert float(mantel["p"]) > 0.05


def test_periods(project):
    words = bundled_words(["en"])["en"]
    swaps = {1890: [], 1940: [(20, 21)], 1990: [(20, 21), (30, 33)]}
    years = [(year, t) for year in swaps for t in periods.texts(year, 30, swaps[year], words)]
    periods.write(project / "texts", [text for _, text in years])
    rows = ([f"texts-{n}.txt", str(year), f"writer {n // 2}"] for n, (year, _) in enumerate(years))
    synthetic.write_rows(project / "texts.csv", [["file", "year", "author"], *rows], ",")
    printed = follow(study("Periods or varieties"), project)
    moved = {row["word"]: row["to"] for row in project.records("results/change.tsv")[:4]}
    assert moved == {words[n]: "en-1950" if n < 30 else "en-2000" for n in (20, 21, 30, 33)}
    page = (project / "results/report.html").read_text()
    for shown in printed[0], page.partition("<h2>")[0]:
        assert "All 3 pairs of periods differ" in shown
        assert "A change of subject looks like a change of meaning" in shown
    assert 'id="figure-change_paths"' in page
    assert f"<mark>{words[20]}</mark>" in page
    assert not (project / "results/similarity.tsv").exists()


@pytest.mark.extras
def test_a_language_model(with_texts):
    pytest.importorskip("transformers")
    text = study("A language model")
    tiny_model(with_texts / re.search(r"name: ([\w/-]+)", text)[1])  # A folder goes before the hub.
    follow(text, with_texts)
    rows = with_texts.records("results/models.tsv")
    assert {(row["model"], row["layer"], row["comparison"]) for row in rows} == {
        ("mbert", layer, comparison)
        for layer in "012"
        for comparison in ("languages", "own vectors")
    }
    # Random weights know nothing of how the words are used.
    scores = [float(row["adjusted"]) for row in rows if row["comparison"] == "own vectors"]
    assert max(map(abs, scores)) < 0.1


@pytest.mark.usefixtures("sketches")
def test_two_crawls(project):
    for code, stories in ("en", range(40)), ("sw", range(4, 44)):
        (project / f"crawl/{code}").mkdir(parents=True)
        for number, story in crawls.crawl(code, stories).items():
            (project / f"crawl/{code}/{code}{number}.txt").write_text(story)
    (project / "story.txt").write_text(crawls.story("sw", 9)[:500])
    _, found = follow(study("Two crawls"), project)
    pairs = project.records("results/documents/pairs/en-sw.tsv")
    assert {(row["first"], row["second"]) for row in pairs} == {
        (f"en{number}.txt", f"sw{number}.txt") for number in range(4, 40)
    }
    assert re.search(r"\ten\t1\t.*\ten9.txt\n", found)
