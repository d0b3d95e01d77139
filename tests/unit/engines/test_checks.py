"""Our checks around the engines, with small programs in their place. See also test_conda.py."""

import json
import sys

import numpy as np
import pytest

import synthetic
from pipeline import build, count, dense
from semkin.glove import glove_python
from semkin.glove.recipe import Recipe
from semkin.io.errors import UserError
from semkin.text.tokenizer import Tokenizer
from semkin.text.vocabulary import Vocabulary
from semkin.wiki import wikiextractor

ARTICLE = """print('{"id": "7", "title": "%s", "text": "%s"}')"""


def extract(tmp_path, monkeypatch, program, cut=None):
    monkeypatch.setattr(wikiextractor, "COMMAND", [sys.executable, "-c", program])
    (tmp_path / "dump.xml").write_bytes(synthetic.dump(["One.", "Two."])[:cut])
    wikiextractor.extract([tmp_path / "dump.xml"], "en", tmp_path / "out")
    return list(map(json.loads, (tmp_path / "out").read_text().splitlines()))


def test_articles_with_text_are_copied(tmp_path, monkeypatch):
    program = ";".join([ARTICLE % (0, "One."), ARTICLE % (1, "")])
    assert extract(tmp_path, monkeypatch, program) == [{"id": "7", "title": "0", "text": "One."}]


@pytest.mark.parametrize(
    ("program", "cut", "message"),
    [
        (ARTICLE % (0, "One."), None, "lost 1 of the 2 articles"),
        ("exit('no memory')", None, "(?s)failed on .*no memory"),
        ("import time; time.sleep(600)", None, "stopped making progress"),
        ("", -40, "truncated or corrupt"),
    ],
)
def test_wikiextractors_faults_are_errors(tmp_path, monkeypatch, program, cut, message):
    if "sleep" in program:
        monkeypatch.setattr(wikiextractor, "STALL_SECONDS", 0.1)
    with pytest.raises(UserError, match=message):
        extract(tmp_path, monkeypatch, program, cut)
    assert [path.name for path in tmp_path.iterdir()] == ["dump.xml"]


def test_glove_python_gets_the_upper_triangle_within_its_limit(tmp_path, monkeypatch):
    build(tmp_path, synthetic.documents("en"))
    expected = np.triu(dense(count(tmp_path)), 1)
    glove_python.export_cells([tmp_path / "0.counts"], tmp_path / "cells")
    cells, found = np.fromfile(tmp_path / "cells", glove_python.RECORD), np.zeros_like(expected)
    np.add.at(found, (cells["row"], cells["column"]), cells["count"])
    assert np.array_equal(found, expected)
    monkeypatch.setattr(glove_python, "MAX_CELLS", len(cells) - 1)
    with pytest.raises(UserError, match="takes at most"):
        glove_python.export_cells([tmp_path / "0.counts"], tmp_path / "cells")


@pytest.mark.parametrize(
    ("values", "message"), [([1, 2, 3], "each word"), ([np.nan] * 6, "glove-python.*diverged")]
)
def test_glove_pythons_bad_output_is_refused(tmp_path, values, message):
    np.array(values, "<f4").tofile(tmp_path / "vectors")
    recipe = Recipe(3, 1, 100, 0.05, 1)
    vocabulary = Vocabulary({"a": 2, "b": 1}, Tokenizer("en"))
    with pytest.raises(UserError, match=message):
        glove_python.GlovePython(tmp_path / "vectors", vocabulary, recipe).vectors()
