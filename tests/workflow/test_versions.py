"""A costly stage's outputs change only together with its version.

When one of these fails, and the change was meant, raise the stage's version in
semkin/planning/versions.py and run the test again with RECORD_VERSIONS=1.
"""

import bz2
import hashlib
import os
import re

import numpy as np
import pytest

import parallel
import periods
import synthetic
from project import ROOT, Project, ready_made
from semkin.io import store
from semkin.io.files import read_json, text_digest, write_json
from semkin.planning import versions
from tiny_model import tiny_model

RECORD = ROOT / "tests/data/versions.json"
# Each meets some of the tokeniser's rules: case, spelling, stop words, lemmas, segmentation.
TEXTS = {
    "en": "The wolves didn't see the ﬁrst wolf's 3 well-known children.\nA child was running.",
    "de": "Die Wölfe sahen den Wolf auf der Straße.\nGroße Häuser stehen neben dem Haus.",
    "ru": "Ёлка и елка стоя́ли у дома.\nДети бежали к домам.",
    "tr": "İSTANBUL'da ılık bir IŞIK vardı.\nKitaplar ve kitap.",
    "ar": "ذَهَبَ أحمد إلى المدرسة.\nالكتاب في مدرسة احمد.",
    "vi": "Văn hoá và văn hóa của học sinh.\nHọc sinh đọc sách.",
    "zh": "我们在圖書館看书。\n图书馆里有很多學生。",
}


def summary(path):
    """Hashes of what is exact. Real numbers vary a little by processor, so they are summed up."""
    if not store.is_stored(path):
        text = re.sub(r"\d\.\d+", "", path.read_text("utf-8"))
        return {"text": text_digest(text)[:16]}
    footer, found = store._read_footer(path), {}
    reader = store.Reader(path, store.Format(footer["format"], footer["version"]))
    for name in footer["arrays"]:
        values = reader.read(name)
        if values.dtype.kind == "f":
            # The lengths of some sums of rows, which no change of axes or their signs alters.
            weights = 1 + np.sin(np.outer([1, 2, 3], np.arange(len(values))))
            sums = weights @ values.reshape(len(values), values[:1].size)
            found[name] = np.linalg.norm(sums, axis=1).round(6).tolist()
        else:
            found[name] = hashlib.sha256(values.tobytes()).hexdigest()[:16]
    return found


def check(project, **outputs):
    """`outputs` gives each stage's files, under results/."""
    project.run(*(f"results/{name}" for files in outputs.values() for name in files))
    record = read_json(RECORD)
    for stage, names in outputs.items():
        found = {
            f"{name}: {part}": value
            for name in names
            for part, value in summary(project / "results" / name).items()
        }
        version, known = getattr(versions, stage), record.get(stage, {})
        if known.get("version") == version:
            expected = {
                key: recorded if isinstance(recorded, str) else pytest.approx(recorded, rel=2e-3)
                for key, recorded in known["outputs"].items()
            }
            assert found == expected, f"The outputs have changed, so raise versions.{stage}."
        else:
            assert os.environ.get("RECORD_VERSIONS"), f"Record {stage}: see this file's docstring."
            record[stage] = {"version": version, "outputs": found}
            write_json(record, RECORD)


def test_every_version_is_recorded():
    stages = {name: value for name, value in vars(versions).items() if isinstance(value, int)}
    assert {name: value["version"] for name, value in read_json(RECORD).items()} == stages


def test_tokens(tmp_path):
    config = {"languages": list(TEXTS), "corpus": {"path": "{language}"}, "glove": {"min_count": 1}}
    config["corpus"]["stop_words"] = {code: "none" for code in TEXTS if code != "en"}
    project = Project(tmp_path, config)
    for code, text in TEXTS.items():
        (project / code).write_text(text)
    (project / "de").write_bytes(
        synthetic.dump([f"'''{TEXTS['de']}''' [[Haus|Häuser]]<ref>x</ref>"])
    )
    names = "work/{}/stream.bin", "languages/{}/vocabulary.tsv", "languages/{}/forms.tsv"
    check(project, TOKENS=[name.format(code) for code in TEXTS for name in names])


def test_counting_training_and_cutting(again):
    check(
        again,
        COUNTS=["work/en/counts/0-of-1.bin"],
        TRAINING=["languages/en/vectors.bin"],
        FACTORING=["languages/en/svd.bin"],
        REFITS=["languages/en/vectors.refits.bin", "languages/en/svd.refits.bin"],
        CUTS=[f"work/en.{cut}/tokens/0.bin" for cut in ("shuffled", "2-of-2-999")],
    )


def test_induction(tmp_path):
    config = {"languages": ["en", "fr", "qaa"], "lexicon": "induce"}
    project = Project(tmp_path, config | {"corpus": {"path": "{language}", "lemmas": False}})
    for code in config["languages"]:
        lines = parallel.translate(parallel.meanings(300), code, freedom=0.4)
        (project / code).write_text("\n".join(lines))
    check(project, INDUCTION=["lexicon.tsv", "lexicon_strengths.tsv"])


def test_change(tmp_path):
    project = Project(tmp_path, {"languages": ["qaa-a", "qaa-b"], "corpus": {"path": "{language}"}})
    periods.write(project / "qaa-a", periods.texts(1))
    periods.write(project / "qaa-b", periods.texts(2, swaps=[(20, 21)]))
    check(project, CHANGE=["change.tsv", "change_periods.tsv"])


def test_ready_made_vectors(tmp_path):
    check(ready_made(tmp_path, (2,)), READY_MADE=["languages/qaa/ready-made.bin"])


@pytest.fixture
def linked(tmp_path):
    """Two dumps on eight topics, in opposite orders, with the tables that join them."""
    config = {"languages": ["en", "fr"], "corpus": {"path": "{language}.bz2"}}
    project = Project(tmp_path, config | {"documents": {"links": "{language}.sql"}})
    for code, order in (("en", range(8)), ("fr", range(7, -1, -1))):
        texts = [f"{synthetic.aligned(code, 8)[n]['text']} Running in 190{n}." for n in order]
        (project / f"{code}.bz2").write_bytes(bz2.compress(synthetic.dump(texts)))
        rows = ",".join(f"({page},'wikibase_item','Q{n}',NULL)" for page, n in enumerate(order, 3))
        (project / f"{code}.sql").write_text(f"INSERT INTO `page_props` VALUES {rows};\n")
    return project


def test_articles_and_collections(linked):
    check(linked, ARTICLES=["work/fr/linked.jsonl"], COLLECTIONS=["work/en/collection.bin"])


def test_pairs(tmp_path):
    """The languages share their numbers, and no word."""
    project = Project(tmp_path, {"languages": ["en", "fr"], "documents": {"path": "{language}"}})
    for code in ("en", "fr"):
        texts = enumerate(record["text"] for record in synthetic.aligned(code, 30))
        records = [{"text": f"{text} {1000 + n} {2000 + n // 2}"} for n, text in texts]
        synthetic.write_records(project / code, records[::-1] if code == "fr" else records[3:])
    check(project, PAIRS=["documents/pairs/en-fr.tsv"])


@pytest.mark.extras
def test_models(fresh):
    tiny_model(fresh / "tiny")
    for code in ("en", "fr"):
        synthetic.write_records(fresh / f"{code}.jsonl", synthetic.aligned(code, 6, 4))
    fresh.config |= {"languages": ["en", "fr"], "models": {"tiny": {"name": "tiny"}}}
    fresh.config["documents"] = {"path": "{language}.jsonl", "encoder": "tiny"}
    check(fresh, LAYERS=["models/tiny.bin"], ENCODINGS=["work/en/encodings.bin"])


@pytest.mark.extras
def test_the_gpus_trainer(fresh):
    pytest.importorskip("triton")
    for code in fresh.config["languages"]:
        (fresh / f"{code}.txt").write_text(" ".join(synthetic.word(code, n) for n in range(20)))
    fresh.config["glove"] |= {"device": "cuda", "epochs": 2, "window": 1, "min_count": 1}
    fresh.environment = {"TRITON_INTERPRET": "1"}
    check(fresh, GPU_TRAINING=["languages/en/vectors.bin"])
