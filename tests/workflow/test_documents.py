import bz2
import gzip
import hashlib
import json
import shutil
from pathlib import Path

import pytest

import crawls
import synthetic
import terminal
from api_server import ApiServer
from dump_server import DumpServer
from project import Project
from semkin.documents.index import Index, NothingToMatch
from semkin.documents.model import Model
from semkin.documents.reading import Document
from semkin.io import store
from semkin.text import tokens
from semkin.text.layout import Layout

LANGUAGES = ["en", "fr", "ru"]
RETRIEVAL, MISSING = "results/documents/retrieval.tsv", "results/documents/missing.tsv"
ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def project_in(folder, **documents):
    """Its corpus and lexicon do not exist, and retrieval must not mind."""
    config = {"languages": LANGUAGES, "corpus": {"path": "no/{language}"}, "lexicon": "none.tsv"}
    project = Project(folder, config | {"documents": {"path": "{language}.jsonl", **documents}})
    for code in LANGUAGES:
        records = synthetic.aligned(code, 29 if code == "ru" else 30)
        records.append({"title": "=Zebra", "text": "Zanzibar zebras of 1984"})
        synthetic.write_records(project / f"{code}.jsonl", records)
    return project


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    project = project_in(tmp_path_factory.mktemp("indexed"))
    project.run("retrieval")
    return project


def semkin(project, *arguments, text=""):
    done = terminal.semkin(*arguments, folder=project.folder, text=text)
    return done, [line.split("\t") for line in done.stdout.splitlines()]


def unseen(topic, language="fr"):
    return synthetic.aligned(language, 30, seed=1)[topic]["text"]


def test_the_tables(indexed):
    for name in (RETRIEVAL, "results/documents/passages.tsv"):
        rows = indexed.records(name)
        assert (
            " ".join(rows[0]) == "method source target queries candidates p_at_1 ci_low ci_high mrr"
        )
        assert [row["method"] for row in rows] == ["meanings"] * 6 + ["cl-esa"] * 6 + [
            "default"
        ] * 6
        assert {(row["queries"], row["candidates"]) for row in rows} == {("45", "9")}
        assert all(float(row["p_at_1"]) > 0.55 for row in rows[-6:])
    assert indexed.records(MISSING) == [{"topic": "Topic 29", "language": "ru"}]
    assert "among 9 held-out topics" in indexed.output
    assert indexed.run("retrieval") == set()


def test_folders_of_files_give_the_same_table(indexed, tmp_path):
    project = project_in(tmp_path, path="{language}")
    for code in LANGUAGES:
        (project / code).mkdir()
        for record in synthetic.aligned(code, 29):
            (project / code / f"{record['topic']}.txt").write_text(record["text"])
    project.run(RETRIEVAL)
    assert project.records(RETRIEVAL) == indexed.records(RETRIEVAL)


def test_match_and_classify_take_files_and_standard_input(indexed, tmp_path):
    (tmp_path / "a").write_text(unseen(3))
    (tmp_path / "b").write_text("le la les, ?! qwrtpsdfg")
    files = tmp_path / "a", tmp_path / "b", "-"
    done, rows = semkin(indexed, "match", *files, "--language", "fr", "--top", "1", text=unseen(4))
    assert rows[0] == ["file", "language", "rank", "score", "topic", "title", "id"]
    assert [row[5] for row in rows[1:]] == [f"{c} {n}" for n in (3, 4) for c in LANGUAGES]
    assert done.returncode == 1
    assert "b: The text has nothing to match on" in done.stderr
    done, rows = semkin(indexed, "classify", "--language", "ru", text=unseen(9, "ru"))
    assert (done.returncode, len(rows), rows[1][4]) == (0, 2, "Topic 9")
    assert "has NUL" in semkin(indexed, "match", "--language", "en", text="a\0b\0")[0].stderr
    assert "The model has no de" in semkin(indexed, "match", "--language", "de")[0].stderr


def test_the_python_api(indexed):
    index = Index.load(indexed / "results/documents/index.bin")
    assert index.classify(unseen(7), "fr").topic == "Topic 7"
    assert {match.title for match in index.match("Занзибар", "ru")} == {"=Zebra"}
    for text in ("", "the of and", "qwrtpsdfg", "zzzz", "今日は", "ab cd ef gh zanzibar"):
        with pytest.raises(NothingToMatch):
            index.match(text, "en")


def test_classify_is_fair_to_a_language_with_few_documents(indexed):
    documents = {
        code: [Document(**record) for record in synthetic.aligned(code, 30)[part]]
        for code, part in (("en", slice(2)), ("fr", slice(2, None)))
    }
    index = Index.build(Model.load(indexed / "results/documents/model.bin"), documents)
    for language in LANGUAGES:
        assert index.classify(unseen(1, language), language).topic == "Topic 1"


def test_classify_finds_the_source_of_an_excerpt_that_match_ranks_lower(indexed):
    texts = [record["text"] for record in synthetic.aligned("fr", 30)]
    excerpt = "Zanzibar " + " ".join(texts[3].split()[:39])
    texts[8] = f"{texts[8]} " * 20 + excerpt
    documents = {"fr": [Document(f"Topic {n}", "", text) for n, text in enumerate(texts)]}
    documents["en"] = [Document(**record) for record in synthetic.aligned("en", 30)]
    index = Index.build(Model.load(indexed / "results/documents/model.bin"), documents)
    assert index.match(excerpt, "fr")[0].topic == "Topic 3"
    assert index.classify(excerpt, "fr").topic == "Topic 8"
    for topic in range(30):
        text = " ".join(unseen(topic).split()[:40])
        assert index.classify(text, "fr") == index.match(text, "fr")[0]


def test_match_takes_folders_and_records_and_names_them_by_their_ids(indexed, tmp_path):
    (tmp_path / "letters/old").mkdir(parents=True)
    (tmp_path / "letters/old/one.txt").write_text(unseen(1))
    (tmp_path / "letters/zero.txt").write_text(unseen(0))
    records = [{"id": 7}, {"url": "https://example.org/a"}, {"text": "qwrtpsdfg"}, {}]
    records = [{"text": unseen(n)} | record for n, record in enumerate(records, 2)]
    files = tmp_path / "letters", synthetic.write_records(tmp_path / "q.jsonl", records)
    done, rows = semkin(indexed, "classify", *files, "--language", "fr")
    assert [(row[0], row[4], row[6]) for row in rows[1:]] == [
        ("old/one.txt", "Topic 1", "fr.jsonl:2"),
        ("zero.txt", "Topic 0", "fr.jsonl:1"),
        ("7", "Topic 2", "fr.jsonl:3"),
        ("https://example.org/a", "Topic 3", "fr.jsonl:4"),
        ("q.jsonl:4", "Topic 5", "fr.jsonl:6"),
    ]
    assert (done.returncode, "q.jsonl:3: The text has nothing" in done.stderr) == (1, True)


def test_index_replaces_only_an_index(indexed, tmp_path):
    model = shutil.copy(indexed / "results/documents/model.bin", tmp_path)
    for kept in (shutil.copy(indexed / "fr.jsonl", tmp_path), model):
        before = Path(kept).read_bytes()
        done, _ = semkin(indexed, "index", "en=en.jsonl", "--output", kept)
        assert (done.returncode, Path(kept).read_bytes() == before) == (1, True)
    older = shutil.copy(indexed / "results/documents/index.bin", tmp_path)
    semkin(indexed, "index", "en=en.jsonl", "--output", older)
    assert list(Index.load(older).sections) == ["en"]


def test_an_unaligned_collection_is_indexed_with_a_fitted_model(indexed, tmp_path):
    records = [{"title": f"={n}", "text": unseen(n, "en")} for n in range(10)]
    path, output = synthetic.write_records(tmp_path / "mine.jsonl", records), tmp_path / "mine.bin"
    assert semkin(indexed, "index", f"en={path}", "--output", output)[0].returncode == 0
    _, rows = semkin(indexed, "match", "--language", "fr", "--index", output, text=unseen(5))
    assert rows[1][4:] == ["", "'=5", "mine.jsonl:6"]
    done, _ = semkin(indexed, "classify", "--language", "fr", "--index", output, text=unseen(5))
    assert "have no topics" in done.stderr


def test_align_pairs_documents_whose_pairs_then_serve_as_topics(tmp_path):
    project = Project(tmp_path, {"languages": LANGUAGES, "documents": {"path": "{language}.jsonl"}})
    for code, stories in zip(LANGUAGES, (range(40), range(4, 44), range(36, -1, -1)), strict=True):
        records = [{"id": f"={code}{n}", "text": crawls.story(code, n)} for n in stories]
        synthetic.write_records(project / f"{code}.jsonl", records)
    assert project.run("align") == {"pair_documents/all"}
    rows = project.records("results/documents/pairs/en-fr.tsv")
    assert {(r["first"], r["second"]) for r in rows} == {
        (f"=en{n}", f"=fr{n}") for n in range(4, 40)
    }
    summary = project.records("results/documents/pairs_summary.tsv")
    assert [(row["second"], row["pairs"]) for row in summary] == [("fr", "36"), ("ru", "37")]
    assert (summary[0]["first_set_aside"], summary[0]["second_set_aside"]) == ("0", "0")
    done, _ = semkin(project, "align", "en=en.jsonl", "fr=fr.jsonl")
    assert done.stdout == (project / "results/documents/pairs/en-fr.tsv").read_text()
    assert done.stdout.startswith("first\tsecond\tscore\n'=en")

    project.config["documents"]["align"] = True
    assert "pair_documents/all" not in project.run(MISSING, "results/documents/index.bin")
    lacking = [(row["topic"], row["language"]) for row in project.records(MISSING)]
    assert lacking == sorted((f"=en{n}", "fr" if n < 4 else "ru") for n in (0, 1, 2, 3, 37, 38, 39))
    found = Index.load(project / "results/documents/index.bin").classify(
        crawls.story("ru", 9), "ru"
    )
    assert (found.topic, found.id) == ("=en9", "=ru9")


def test_titles_are_fetched_through_the_api(tmp_path):
    pages = {}
    for code in ("en", "fr"):
        for n, record in enumerate(synthetic.aligned(code, 6)):
            pages[code, f"T{n}"] = {"extract": record["text"], "links": {"fr": f"T{n}"}}
    del pages["fr", "T5"]
    project = Project(tmp_path, {"languages": ["en", "fr"], "documents": {"titles": "titles.txt"}})
    (project / "titles.txt").write_text("\n".join(f"T{n}" for n in range(6)))
    project.environment = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    with ApiServer(pages) as server:
        project.config["wikipedia"] = {"contact": "me@example.org", "api_url": server.url}
        project.run(MISSING)
    assert project.records(MISSING) == [{"topic": "T5", "language": "fr"}]


def test_downloaded_dumps_are_joined_by_wikidata_ids(tmp_path):
    project = Project(tmp_path, {"languages": ["en", "fr"], "corpus": {"source": "wikipedia"}})
    project.environment = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    with DumpServer() as server:
        for code, order in (("en", range(8)), ("fr", range(7, -1, -1))):
            texts = [synthetic.aligned(code, 8)[topic]["text"] for topic in order]
            server.publish(f"{code}wiki", "2026-10-01", [bz2.compress(synthetic.dump(texts))])
            rows = ",".join(f"({n},'wikibase_item','Q{q}',NULL)" for n, q in enumerate(order, 3))
            table = gzip.compress(f"INSERT INTO `page_props` VALUES {rows};\n".encode())
            files = {"props.sql.gz": {"size": len(table), "sha1": hashlib.sha1(table).hexdigest()}}
            status = {"jobs": {"pagepropstable": {"status": "done", "files": files}}}
            server.files[f"{code}wiki/20261001/props.sql.gz"] = table
            server.files[f"{code}wiki/20261001/dumpstatus.json"] = json.dumps(status).encode()
        project.config["wikipedia"] = {"contact": "me@example.org", "base_url": server.url}
        halves = [f"results/work/{code}.1-of-2-9999/tokens/0.bin" for code in ("en", "fr")]
        project.run("results/documents/index.bin", "results/interim/splits/2.json", *halves)
    matches = Index.load(project / "results/documents/index.bin").match(unseen(2), "fr", top=1)
    assert [(match.topic, match.title) for match in matches] == [("en:2", "2"), ("en:2", "5")]

    # The controls split by the same links. French has the topics in the opposite order.
    assert json.loads((project / "results/interim/splits/2.json").read_text())["topics_apart"]
    english, french = (
        Layout.load([store.Reader(project / half, tokens.FORMAT)]).document_keys for half in halves
    )
    assert sorted(9 - french) == sorted(english)


@pytest.mark.extras
def test_the_lstm_target(indexed, tmp_path):
    project = indexed.copy(tmp_path / "lstm")
    project.config["documents"] |= {"lstm_topics": 4, "lstm_epochs": 20}
    project.run("lstm")
    rows = project.records("results/documents/lstm_summary.tsv")
    protocols = ["paper", "held-out sections", *["held-out language"] * 3]
    assert [(row["protocol"], row["classifier"]) for row in rows] == [
        (protocol, name) for protocol in protocols for name in ("lstm", "linear")
    ]
    assert all(float(row["f1"]) > 0.6 for row in rows)
    assert len(project.records("results/documents/lstm.tsv")) == 4 * len(rows)


@pytest.mark.extras
def test_an_encoder_reads_whole_documents_and_joins_the_default(tmp_path):
    words = {
        "en": "The dog barks|Snow falls|I bake bread|The ship sinks|She is ill|Taxes rose|He sings",
        "ru": "Собака лает|Идёт снег|Я пеку хлеб|Корабль тонет|Она больна|Налоги выросли|Он поёт",
    }
    config = {"languages": list(words), "documents": {"path": "{language}", "encoder": ENCODER}}
    project = Project(tmp_path, config)
    for code, sentences in words.items():
        # What tells the documents apart comes only after the encoder's first chunks.
        texts = ["1 " * 124 + f"{sentence}. " * 50 for sentence in sentences.split("|")]
        synthetic.write_records(
            project / code, [{"topic": n, "text": t} for n, t in enumerate(texts)]
        )
    project.run(RETRIEVAL, "results/documents/index.bin")
    accuracy = {row["method"]: float(row["p_at_1"]) for row in project.records(RETRIEVAL)}
    assert accuracy["encoder"] == 1
    (commit,) = {
        row["encoder_revision"] for row in project.records("results/documents/summary.tsv")
    }
    assert len(commit) == 40
    assert Model.load(project / "results/documents/model.bin").encoder.revision == commit
    assert accuracy["combined"] > 0.75 > accuracy["default"]  # No word is shared, or was fitted.
    _, rows = semkin(project, "match", "--language", "en", "--top", "1", text="a puppy, or a dog")
    assert [row[4] for row in rows[1:]] == ["0", "0"]
