import gzip
import hashlib

import pytest
import yaml

from dump_server import DumpServer
from project import ROOT, costly, ready_made
from semkin import translation
from semkin.api import compare
from semkin.io.errors import UserError
from terminal import semkin


def test_the_workflow_agrees_with_the_api(atlas):
    files = {code: atlas / f"{code}.vec" for code in atlas.config["languages"]}
    counts = dict.fromkeys(files, atlas.config.get("counts"))
    found = compare(files, atlas / "lexicon.tsv", counts=counts, draws=49)
    for name, rows in (
        ("similarity", found.table()),
        ("measures", found.measures()),
        ("differences", found.differences()),
        ("group_differences", found.differences(atlas.config["groups"])),
        ("domains", found.domains()),
    ):
        for record, row in zip(atlas.records(f"results/{name}.tsv"), rows, strict=True):
            for cell, value in zip(record.values(), row, strict=True):
                expected = pytest.approx(value, abs=1e-6) if isinstance(value, float) else None
                assert float(cell) == expected if expected is not None else cell == str(value or "")
    assert (atlas / "results/atlas/tree.nwk").read_text() == found.tree()
    assert not (atlas / "results/work").exists()


def test_figures_come_with_their_data_and_the_report_with_its_provenance(atlas):
    for name in ("heat_map", "map", "tree", "coverage", "domains", "measures"):
        assert (atlas / f"results/figures/{name}.png").read_bytes().startswith(b"\x89PNG")
        assert (atlas / f"results/figures/{name}.pdf").read_bytes().startswith(b"%PDF")
        assert atlas.records(f"results/figures/{name}.tsv")
    assert {row["permuted"] for row in atlas.records("results/atlas/mantel.tsv")} == {
        "within groups"
    }
    assert r"\textless{}b\textgreater{}A" in (atlas / "results/latex/similarity.tex").read_text()
    page = (atlas / "results/report.html").read_text()
    for name in ("lexicon.tsv", "qae.vec"):
        assert hashlib.sha256((atlas / name).read_bytes()).hexdigest() in page
    assert not any(markup in page for markup in ("<b>A", "<i>{Big}", "<img src=x", "<u>"))


def test_the_look_reruns_only_plots_and_snakemakes_own_report_works(atlas, tmp_path):
    again = atlas.copy(tmp_path / "again")
    again.config["figures"] = {"width": 4, "order": ["qae"], "names": {"qab": "Bee"}}
    plots = {f"plot_{name}/all" for name in ("similarity", "atlas", "measures")}
    assert again.run() == {*plots, "write_report/all"}
    assert (again / "results/similarity.png").read_bytes()[16:20] == (1200).to_bytes(4)
    assert "qae--Bee" in (again / "results/latex/similarity.tex").read_text()
    again.run("--report", "all.html")
    assert "heat_map.png" in (again / "all.html").read_text()


def test_translate(atlas, monkeypatch):
    source, target = atlas.words["qaa"], atlas.words["qab"]
    options = "--from", "qaa", "--to", "qab", "--top", "1"
    lines = semkin("translate", *source[119:], *options, folder=atlas.folder).stdout.splitlines()
    header, *rows = (line.split("\t") for line in lines)
    assert header == ["word", "translation", "csls", "cosine", "fitted"]
    assert [row[4] for row in rows] == ["True"] + ["False"] * 30
    assert sum(row[1] == word for row, word in zip(rows, target[119:], strict=True)) >= 25

    translator = translation.Translator("qaa", "qab", atlas / "results")
    expected = translator.translate(source[140])
    del translator._source.places[source[140]]  # As if it were too rare to have been kept.
    assert translator.translate(source[140].upper()) == expected
    with pytest.raises(UserError, match="no vector for 'zzz' in qaa"):
        translator.translate("zzz")
    with pytest.raises(UserError, match=r"no vectors for fr\. It has qaa, qab"):
        translation.Translator("qaa", "fr", atlas / "results")


def test_the_preset_downloads_by_language_code(tmp_path):
    project = ready_made(tmp_path, (2,))
    address = yaml.safe_load((ROOT / "config/fasttext.yaml").read_text())["vectors"]
    path = address.split("/", 3)[3]
    with DumpServer() as server:
        for code in project.config["languages"]:
            server.files[path.format(language=code)] = gzip.compress(
                (project / f"{code}.vec").read_bytes()
            )
        project.config["vectors"] = f"{server.url}/{path}"
        project.run("results/concepts.tsv")
    assert len(project.records("results/concepts.tsv")) == 120


@pytest.mark.usefixtures("sketches")
def test_a_mix_of_trained_and_ready_made_vectors_keeps_what_was_trained(again):
    again.run("results/languages/de/vectors.vec")
    (again / "results/languages/de/vectors.vec").rename(again / "de.vec")
    (again / "de.txt").unlink()
    before = [float(row["similarity"]) for row in again.records()]
    again.config["vectors"] = {"de": "de.vec"}
    assert not costly(again.run())
    assert [float(row["similarity"]) for row in again.records()] == pytest.approx(before, abs=1e-4)
    assert (
        "mixes trained and ready-made vectors (German)"
        in (again / "results/report.html").read_text()
    )
    assert (again / "results/languages/de/vectors.bin").exists()


def test_pairwise_concepts_without_frequencies_are_ranked_by_the_fitted_plain_score(tmp_path):
    project = ready_made(tmp_path, (2, 1), statistics={"draws": 49, "concepts": "pairwise"})
    project.config |= {"counts": None, "groups": {"near": ["qaa", "qab"], "far": ["qac"]}}
    for word in project.words["qac"][:20]:
        project.edit("lexicon.tsv", f"\t{word}\n", "\t\n")
    project.run()
    near, far, _ = rows = project.records()
    assert [(r["words"], r["adjusted"], r["p_frequency"]) for r in rows] == [
        (words, "", "") for words in ("120", "100", "100")
    ]
    gap = float(project.records("results/differences.tsv")[0]["difference"])
    assert gap == pytest.approx(float(near["fitted"]) - float(far["fitted"]), abs=1e-5)
    assert f"{float(near['fitted']):.3f} ({float(near['fitted_low']):.3f}" in project.output
    page = (project / "results/report.html").read_text()
    for part in (
        "rest on the plain similarity",
        f"qaa–qab scores highest, at {float(near['fitted']):.3f}",
        "The mean within near is",
        "would recur: qaa and qab (100%).",
        "size alone can rank pairs",
    ):
        assert part in page


@pytest.mark.parametrize(
    ("change", "target", "message"),
    [
        ({"vectors": "qaa.vec"}, "all", "gives every language the same file"),
        ({"vectors": {"qaa": "qaa.vec", "qab": "lost.vec"}}, "all", "lost.vec"),
        ({"groups": {"a": ["qaa"], "b": ["qaa"]}}, "all", "qaa is in two groups"),
        ({}, "floor", "needs the corpora of two languages"),
    ],
)
def test_mistakes_stop_the_run_before_any_job(tmp_path, change, target, message):
    project = ready_made(tmp_path, (2,), **change)
    assert not project.run(target, fails=True)
    assert message in project.output
    assert "Traceback" not in project.output


@pytest.mark.slow
@pytest.mark.usefixtures("sketches")
def test_many_languages_leave_the_costly_parts_to_targets_that_join_the_report(tmp_path):
    project = ready_made(tmp_path, [8, 8], concepts=30, statistics={"draws": 9})
    project.config["analyses"] = ["tests", "measures"]
    project.run()
    plain, tested = project.records(), project.records("results/tests.tsv")
    assert {row["p_nht1"] + row["subsample_mean"] for row in plain} == {""}
    assert {row["p_nht1"] for row in tested} == {"0.100000"}
    assert [row["ci_low"] for row in plain] == [row["ci_low"] for row in tested]
    page = (project / "results/report.html").read_text()
    assert all(
        part in page for part in ("p NHT1", "table-measures", "table-domains", "<code>differences")
    )
