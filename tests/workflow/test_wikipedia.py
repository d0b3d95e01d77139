"""The Wikipedia source, against a loopback server."""

import bz2
import shutil

import pytest

import synthetic
from dump_server import DumpServer, Fault
from project import TABLE, costly, of_rules

pytestmark = pytest.mark.usefixtures("sketches")


def dump_parts(language, seed=0):
    documents = synthetic.documents(language, seed)
    return [bz2.compress(synthetic.dump(part)) for part in (documents[:80], documents[80:])]


@pytest.fixture
def server():
    with DumpServer(prefix="/mirror") as running:
        yield running


@pytest.fixture
def project(fresh, server, tmp_path):
    fresh.environment = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    fresh.config |= {"languages": ["en", "fr"], "analyses": []}
    fresh.config["corpus"] = {"source": "wikipedia"}
    fresh.config["wikipedia"] = {"contact": "me@example.org", "base_url": server.url}
    return fresh


def publish(server, date, seed=0, **options):
    return [server.publish(f"{c}wiki", date, dump_parts(c, seed), **options) for c in ("en", "fr")]


@pytest.mark.parametrize("layout", ["exports", "legacy"])
def test_dumps_from_a_bad_server_give_the_table_of_their_text(project, server, finished, layout):
    english, french = publish(server, "2026-10-01", layout=layout)
    publish(server, "2026-11-01", seed=1, layout=layout, finished=False)
    server.misbehave(english[0], Fault(cut_after=100), Fault(status=429, retry_after="0"))
    project.config["wikipedia"] |= {"layout": layout, "connections": 1}
    jobs = project.run()
    assert len(of_rules(jobs, "download_part")) == len(english + french)
    assert project.scores() == finished.scores()[:1]
    assert project.records("results/corpora.tsv")[0]["date"] == "2026-10-01"
    assert server.peak_connections == 1
    assert project.output.index("the run needs about") < project.output.index("rule download_part:")


def test_a_trial_grows_into_a_whole_run_of_the_same_date(project, server):
    publish(server, "2026-10-01")
    project.config["wikipedia"]["max_parts"] = 1
    project.run("results/corpora.tsv")
    assert project.records("results/corpora.tsv")[0]["documents"] == "80"

    with DumpServer() as mirror:
        publish(mirror, "2026-10-01")
        publish(mirror, "2026-11-01", seed=1)
        project.config["wikipedia"] = {"contact": "you@example.org", "base_url": mirror.url}
        assert len(of_rules(project.run(), "download_part")) == 2
    english = project.records("results/corpora.tsv")[0]
    assert (english["date"], english["documents"]) == ("2026-10-01", "150")

    server.requests.clear()
    project.config["wikipedia"]["base_url"] = server.url
    for bulky in ("downloads", "work"):
        shutil.rmtree(project / "results" / bulky)
    assert project.run() == {"write_report/all"}  # It records the settings.
    (project / "results/wikipedia.tsv").unlink()
    project.edit("lexicon.tsv", "c0\t", "zero\t")
    assert not costly(project.run(TABLE))
    assert not server.requests


def test_a_trial_on_few_words_downloads_few_parts(project, server):
    publish(server, "2026-10-01")
    project.config["corpus"]["max_tokens"] = 20
    project.config["glove"]["min_count"] = 1
    assert len(of_rules(project.run("results/corpora.tsv"), "download_part")) == 2
    assert project.records("results/corpora.tsv")[0]["tokens"] == "20"


def test_no_request_is_made_without_a_contact(project, server):
    del project.config["wikipedia"]["contact"]
    project.run(fails=True)
    assert "set wikipedia.contact" in project.output
    assert not server.requests


def test_a_wrong_checksum_stops_the_run(project, server):
    english, _ = publish(server, "2026-10-01")
    server.misbehave(english[1], Fault(corrupt=True), forever=True)
    assert not of_rules(project.run(fails=True), "train_glove")
    assert "the checksum is" in project.output
    assert not (project / "results/downloads/en" / english[1].rpartition("/")[2]).exists()
