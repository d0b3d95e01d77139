"""Faults that users of similar tools have reported, and that no other test covers."""

import ast
import os
import resource
import subprocess
import sys

import numpy as np
import pytest
import Stemmer

import synthetic
from pipeline import build, count, dense
from project import ROOT
from semkin.analyses.similarity.sources import CORPUS_COLUMNS, describe_corpus
from semkin.documents.features.texts import Analyser
from semkin.io import store
from semkin.planning.blocks import blocks_of_pairs
from semkin.text.stopwords import load_stop_words
from semkin.text.tokenizer import Tokenizer

SOURCES = sorted((ROOT / "workflow").rglob("*.py"))


def test_nothing_is_evaluated_unpickled_forked_or_run_in_numbas_own_threads():
    banned = {"eval", "exec", "pickle", "allow_pickle", "multiprocessing", "ProcessPoolExecutor"}
    banned |= {"fork", "prange"}
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_bytes())):
            names = {getattr(node, field, None) for field in ("id", "name", "module", "arg")}
            names.add(getattr(node, "attr", "").replace("eval", ""))  # A network's mode is no call.
            if path.name == "sharing.py":  # Its workers are new interpreters, not forks.
                names -= {"multiprocessing", "ProcessPoolExecutor"}
            assert not names & banned, path
            assert not (isinstance(node, ast.keyword) and node.arg == "parallel"), path


def test_the_package_has_nothing_to_compile():
    files = (path for path in (ROOT / "workflow/semkin").rglob("*") if path.is_file())
    suffixes = {path.suffix for path in files if "__pycache__" not in path.parts}
    assert suffixes <= {".py", ".typed", ".html", ".css", ".js", ".toml"}


def test_offsets_pass_32_bits(tmp_path):
    form, far = store.Format("test", 1), 1 << 33
    with store.write(tmp_path / "f", form) as writer:
        writer.append("cells", np.zeros(0, np.uint8))
        writer._stream.seek(far)  # A hole, which takes no room.
        writer.arrays["cells"]["shape"][0] = far
        writer.append("cells", np.array([7, 8], np.uint8))
        writer.append("after", np.array([9]))
    reader = store.Reader(tmp_path / "f", form)
    assert reader.read("cells", far - 1).tolist() == [0, 7, 8]
    assert reader.read("after").tolist() == [9]
    (tmp_path / "f").unlink()


def test_many_parts_and_shards_need_few_open_files(tmp_path):
    documents = synthetic.documents("en", number=64)
    build(tmp_path, documents)
    expected = dense(count(tmp_path))
    limits, lowest_free = resource.getrlimit(resource.RLIMIT_NOFILE), os.dup(0)
    os.close(lowest_free)
    resource.setrlimit(resource.RLIMIT_NOFILE, (lowest_free + 24, limits[1]))
    try:
        build(tmp_path, *([document] for document in documents))
        found = dense(count(tmp_path, shards=64))
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert np.array_equal(found, expected)


def test_a_stop_list_is_frozen_and_its_hash_recorded():
    def recorded(words):
        row = describe_corpus(
            "en",
            "files",
            "",
            dict.fromkeys(CORPUS_COLUMNS, 0) | {"tokenizer": {"stop_words": words}},
        )
        return row[CORPUS_COLUMNS.index("stop_words_sha256")]

    words = load_stop_words("nltk", Tokenizer("en"))
    assert recorded(words).startswith("f308c8efa96c0377")
    assert recorded(words[1:]) != recorded(words)


@pytest.mark.parametrize("algorithm", Stemmer.algorithms())
def test_every_stemmer_takes_the_shortest_words(algorithm):
    words = [*"aeysıяαاकა", "oe", "ed", "'s", "ης", "ال"]
    texts = Analyser("en", True, [], algorithm).analyse(["", " ".join(words)])
    assert len(texts.ids) == len(texts.stem_names) == len(words)


def test_the_most_languages_make_few_jobs():
    for size in (5, 38):
        blocks = blocks_of_pairs([f"en-{n}" for n in range(300)], size)
        assert sum(map(len, blocks.values())) == 300 * 299 // 2
        assert len(blocks) < 2000


def test_an_edit_to_an_imported_kernel_is_not_hidden_by_the_cache(tmp_path):
    head = "from semkin.io.compiled import kernel\n"
    body = "@kernel\ndef outer():\n    return inner()\nprint(outer())"
    (tmp_path / "outer.py").write_text(f"{head}from inner import inner\n{body}")
    for value in ("1", "20"):
        (tmp_path / "inner.py").write_text(f"{head}@kernel\ndef inner():\n    return {value}")
        command = [sys.executable, "-c", "import outer"]
        assert subprocess.check_output(command, cwd=tmp_path, text=True).strip() == value
