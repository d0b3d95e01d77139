"""From parallel text to a report with no dictionary, and back from a corrected lexicon."""

import pytest

import parallel
import synthetic
from project import Project, of_rules

CODES = ["en", "fr", "wo", "zu"]
PLACES = [
    "indo1319,Indo-European,,family,,,",
    "atla1278,Atlantic-Congo,,family,,,",
    "stan1293,English,eng,language,indo1319,53,-1",
    "stan1290,French,fra,language,indo1319,48,2",
    "nucl1347,Wolof of Senegal,wol,language,atla1278,15,-15",
    "zulu1248,Zulu,zul,language,atla1278,-25,31",
]
TRAINING = "tokenize_part", "build_vocabulary", "count_cooccurrences", "factor_counts"
INDUCE = {"lexicon": "induce", "method": "svd", "glove": {"dimensions": 8}}


@pytest.mark.usefixtures("sketches")
def test_bibles_to_a_tree_and_a_corrected_lexicon(tmp_path):
    config = INDUCE | {"languages": CODES, "glottolog": "glottolog", "analyses": ["atlas"]}
    config["corpus"] = {"path": "{language}.xml", "unit": "book", "lemmas": False}
    project = Project(tmp_path, config | {"statistics": {"draws": 19, "texts": False}})
    parallel.glottolog(project / "glottolog", PLACES)
    for code in CODES:
        verses = enumerate(parallel.translate(parallel.meanings(), code))
        kept = {parallel.verse_id(n): text for n, text in verses if n % 17 != CODES.index(code)}
        (project / f"{code}.xml").write_text(parallel.ces(kept))
    project.run()
    words = {row["concept"]: row["wo"] for row in project.records("results/concepts.tsv")}
    assert len(words) > 90
    assert words.items() <= parallel.truth("wo").items()
    assert project.records("results/groups.tsv")[0]["group"] == "within Atlantic-Congo"
    assert project.records("results/atlas/mantel.tsv")[0]["distances"] == "geographic"
    page = (project / "results/report.html").read_text()
    assert "was induced" in page.partition('id="cautions"')[2].partition("</div>")[0]
    assert "was induced from" in page.partition('id="methods-text"')[2]
    assert "Wolof of Senegal" in page

    project.config["lexicon"] = "results/lexicon.tsv"
    project.run(fails=True)
    assert "Copy it out" in project.output
    rows = project.records("results/lexicon.tsv")[1:]
    synthetic.write_rows(project / "mine.tsv", [rows[0], *(row.values() for row in rows)])
    project.config["lexicon"] = "mine.tsv"
    jobs = project.run("results/similarity.tsv")
    assert not of_rules(jobs, *TRAINING, "induce_lexicon")
    assert project.records()[0]["words"] == str(len(words) - 1)


def test_the_pairs_that_align_finds(tmp_path):
    config = INDUCE | {"languages": ["en", "wo"], "documents": {"align": True}}
    project = Project(tmp_path, config | {"corpus": {"path": "{language}.jsonl", "lemmas": False}})
    for code, step in (("en", 1), ("wo", -1)):
        lines = parallel.translate(parallel.meanings(), code)
        texts = [" ".join([*lines[n : n + 4], str(1000 + n)]) for n in range(0, len(lines), 4)]
        synthetic.write_records(project / f"{code}.jsonl", [{"text": t} for t in texts[::step]])
    project.run("lexicon")
    words = {row["concept"]: row["wo"] for row in project.records("results/lexicon.tsv")}
    assert len(words) > 90
    assert words.items() <= parallel.truth("wo").items()
