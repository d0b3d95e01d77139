"""Time each feature through the workflow, the command and the API, on an input and on ten times it.

python benchmarks/features.py [FEATURE ...]

All of them have two cores. The API is timed after its imports, and the rest with their start-up.
"""

import argparse
import json
import shutil
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import documents
import numpy as np
import similarity
from measuring import SEMKIN, Measured, call, run, show, workflow

from semkin import api
from semkin.documents.reading import read_documents
from semkin.io.tables import read_records, write_table
from semkin.lexicon.reading import BUNDLED
from semkin.readers.sample import write_sample

MODEL = "google-bert/bert-base-multilingual-cased"
LARGER = 10

Way = Callable[[Path], Measured]


class Feature(NamedTuple):
    unit: str
    size: int
    prepare: Callable[[Path, int], object]
    ways: dict[str, Way]  # In an order in which each finds what it needs.


def by_workflow(config: dict, *targets: str) -> Way:
    return lambda folder: workflow(folder, config, *targets)


def by_command(words: str) -> Way:
    return lambda folder: run([*SEMKIN, *words.split()], folder)


def by_api(function: Callable[..., object], *arguments) -> Way:
    return lambda folder: call(function, folder, *arguments)


def write_chapters(language: str, folder: Path, chapters: int) -> None:
    """The workflow chooses concepts before it trains, so it needs a second language."""
    for code in (language, "pt"):
        write_sample(code, path := folder / f"{code}.jsonl")
        path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:chapters]))


def train(folder: Path, language: str, method: str) -> None:
    text, output = folder / f"{language}.jsonl", folder / "api.vec"
    api.train(text, language, output=output, method=method, lemmas=True, threads=2)


def training(language: str, method: str) -> Feature:
    config = {"languages": [language, "pt"], "corpus": {"path": "{language}.jsonl"}}
    options = f"--language {language} --method {method} --lemmas --threads 2"
    ways = {
        "workflow": by_workflow(
            config | {"method": method}, f"results/languages/{language}/vectors.vec"
        ),
        "command": by_command(f"train {language}.jsonl --output command.vec {options}"),
        "API": by_api(train, language, method),
    }
    return Feature("chapters", 118, partial(write_chapters, language), ways)


def write_ratings(folder: Path, words: int) -> None:
    """There is a rated pair for every ten words."""
    files = similarity.generate(folder, 2, 200, extra=words - 200)
    with files["qaa"].open() as stream:
        spelled = [line.partition(" ")[0] for line in islice(stream, 1, None)]
    random = np.random.default_rng(1)
    rows = [(*pair, random.random()) for pair in random.choice(spelled, (words // 10, 2)).tolist()]
    write_table(["word1", "word2", "score"], rows, folder / "ratings.tsv")


def evaluate(folder: Path) -> None:
    api.evaluate({"qaa": folder / "qaa.vec"}, folder / "ratings.tsv")


def write_concepts(folder: Path, concepts: int) -> None:
    """Random vectors for words of the bundled lexicon."""
    entries = {row["en"]: row["fr"] for row in read_records(BUNDLED) if row["en"] and row["fr"]}
    pairs = [(en, fr) for fr, en in {fr: en for en, fr in entries.items()}.items()][:concepts]
    write_table(["en", "fr"], pairs, folder / "lexicon.tsv")
    random = np.random.default_rng(1)
    for code, words in zip(("en", "fr"), zip(*pairs, strict=True), strict=True):
        values = random.standard_normal((concepts, 300), np.float32)
        api.Vectors(list(words), None, values).save_text(folder / f"{code}.vec")


def model_vectors(folder: Path) -> None:
    words = [word for record in read_records(folder / "lexicon.tsv") for word in record.values()]
    api.model_vectors(MODEL, words, threads=2)


def write_topics(folder: Path, topics: int) -> None:
    """Two languages, and 100 of the second one's documents as queries."""
    documents.generate(folder, topics, ("en", "fr"))
    lines = (folder / "fr.jsonl").read_text().splitlines()[:100]
    queries = (json.dumps({"text": json.loads(line)["text"]}) + "\n" for line in lines)
    (folder / "queries.jsonl").write_text("".join(queries))


def align(folder: Path) -> None:
    files = {code: folder / f"{code}.jsonl" for code in ("en", "fr")}
    api.align(files, check_languages=False, threads=2)


def index(folder: Path) -> None:
    texts = {code: read_documents([folder / f"{code}.jsonl"], code) for code in ("en", "fr")}
    model = api.Model.load(folder / "results/documents/model.bin")
    api.Index.build(model, texts).save(folder / "api.bin")


def search(folder: Path, method: str) -> None:
    ask = getattr(api.Index.load(folder / "results/documents/index.bin"), method)
    for query in read_documents([folder / "queries.jsonl"], "fr"):
        ask(query.text, "fr")


READY_MADE = {"vectors": "{language}.vec", "lexicon": "lexicon.tsv", "counts": "order"}
TOPICS = {
    "languages": ["en", "fr"],
    "documents": {"path": "{language}.jsonl"},
    "check_languages": False,
}
COLLECTIONS = "en=en.jsonl fr=fr.jsonl --no-check-languages"
FEATURES = {
    "lemmas": training("ru", "glove"),
    "segmentation": training("zh", "glove"),
    "svd": training("ru", "svd"),
    "ratings": Feature(
        "words",
        10_000,
        write_ratings,
        {
            "workflow": by_workflow(
                READY_MADE | {"languages": ["qaa", "qab"], "ratings": {"qaa": "ratings.tsv"}},
                "results/ratings.tsv",
            ),
            "command": by_command("evaluate qaa=qaa.vec --ratings ratings.tsv"),
            "API": by_api(evaluate),
        },
    ),
    "models": Feature(
        "concepts",
        100,
        write_concepts,
        {
            "workflow, with statistics": by_workflow(
                READY_MADE | {"languages": ["en", "fr"], "models": {"model": {"name": MODEL}}},
                "results/models.tsv",
            ),
            "API": by_api(model_vectors),
        },
    ),
    "align": Feature(
        "documents",
        1000,
        write_topics,
        {
            "workflow": by_workflow(TOPICS, "align"),
            "command": by_command(f"align {COLLECTIONS} --threads 2"),
            "API": by_api(align),
        },
    ),
    "retrieval": Feature(
        "topics",
        1000,
        write_topics,
        {
            "workflow, with evaluation": by_workflow(TOPICS, "retrieval"),
            "semkin index": by_command(f"index {COLLECTIONS} --output command.bin"),
            "Index.build": by_api(index),
            "semkin match, 100 times": by_command("match queries.jsonl --language fr"),
            "Index.match, 100 times": by_api(search, "match"),
            "semkin classify, 100 times": by_command("classify queries.jsonl --language fr"),
            "Index.classify, 100 times": by_api(search, "classify"),
        },
    ),
}


def measure(name: str, feature: Feature, folder: Path) -> None:
    """The small input goes twice, and its first run compiles the kernels if they are not cached."""
    small: dict[str, Measured] = {}
    for turn, size in enumerate([feature.size, feature.size, LARGER * feature.size]):
        folder.mkdir()
        feature.prepare(folder, size)
        for way, go in feature.ways.items():
            measured, note = go(folder), ""
            if size == feature.size:
                small[way] = measured
            else:
                time, _, memory = np.divide(measured[:3], small[way][:3])
                note = f"{time:.1f}x the time, {memory:.1f}x the memory"
            if turn:
                show(f"{name}, {size:,} {feature.unit}", way, measured, note)
        shutil.rmtree(folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("features", nargs="*", help=f"default: {', '.join(FEATURES)}")
    for name in parser.parse_args().features or FEATURES:
        with TemporaryDirectory() as scratch:
            measure(name, FEATURES[name], Path(scratch, name))
