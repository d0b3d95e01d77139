"""Time and memory of the `retrieval` target on generated topics, and the speed of its index.

python benchmarks/documents.py scale [--topics 100000]
python benchmarks/documents.py rate MODEL DOCUMENTS --language en --encoder NAME
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from measuring import SEMKIN, run, show, timed, workflow

from semkin.documents.encoder import SentenceEncoder
from semkin.documents.index import Index
from semkin.documents.model import Model
from semkin.documents.reading import read_documents

LANGUAGES, TYPES, WORDS, BATCH = ("en", "fr", "es"), 300_000, 200, 1000


def spellings(seed: int) -> np.ndarray:
    random = np.random.default_rng(seed)
    syllables = np.array([c + v for c in "bdfgklmnprstv" for v in ("a", "e", "i", "o", "u", "ar")])
    rows = zip(random.choice(syllables, (TYPES, 5)), random.integers(2, 6, TYPES), strict=True)
    return np.array(["".join(row[:length]) for row, length in rows], object)


def generate(folder: Path, topics: int, languages: tuple[str, ...] = LANGUAGES) -> None:
    """Zipf's law. A topic has 40 words of its listed, and a fifth of all words are cognates."""
    bounds = np.cumsum(1 / (np.arange(TYPES) + 60))
    shared, cognate = spellings(0), np.arange(TYPES) % 5 == 0
    for number, language in enumerate(languages, 1):
        words, noise = np.where(cognate, shared, spellings(number)), np.random.default_rng(number)
        with (folder / f"{language}.jsonl").open("w") as stream:
            for start in range(0, topics, BATCH):
                listed = np.random.default_rng([0, start]).random((BATCH, 40))
                draws = np.take_along_axis(listed, noise.integers(40, size=(BATCH, WORDS)), axis=1)
                draws[:, ::2] = noise.random((BATCH, WORDS // 2))
                for topic, row in enumerate(words[np.searchsorted(bounds, draws * bounds[-1])]):
                    stream.write(json.dumps({"topic": start + topic, "text": " ".join(row)}) + "\n")


def scale(topics: list[int]) -> None:
    for number in topics:
        with TemporaryDirectory() as folder:
            retrieve(Path(folder), number)


def retrieve(folder: Path, topics: int) -> None:
    generate(folder, topics)
    config = {"languages": LANGUAGES, "documents": {"path": "{language}.jsonl"}}
    work = f"Retrieval on {topics:,} topics"
    show(work, "workflow, two cores", workflow(folder, config, "retrieval"))

    documents = read_documents([folder / "fr.jsonl"], "fr")
    queries = [document for document, _ in zip(documents, range(200), strict=False)]
    (folder / "query.txt").write_text(queries[0].text)
    match = [*SEMKIN, "match", "query.txt", "--language", "fr"]
    show(work, "semkin match", run(match, folder))
    index = Index.load(folder / "results/documents/index.bin")
    found = [[m.topic == q.topic for m in index.match(q.text, "fr", top=1)] for q in queries]
    print("P@1 among all the documents, by language:", np.mean(found, axis=0))
    words = " ".join(query.text for query in queries).split()
    for length in (25, 200, 2000, 20_000):
        texts = [" ".join(words[start : start + length]) for start in range(0, 20_000, 1000)]
        times = [timed(index.match, text, "fr").seconds * 1000 for text in texts]
        print(f"query of {length} words: median {median(times):.0f} ms, most {max(times):.0f} ms")


def rate(model: Path, documents: Path, language: str, encoder: str) -> None:
    """Words a second on one thread. The encoder gets the first 30,000 words."""
    listed = list(read_documents([documents], language))
    words = " ".join(document.text for document in listed).split()
    fitted = Model.load(model)
    ours = (
        len(words) / timed(Index.build, replace(fitted, encoder=None), {language: listed}).seconds
    )
    loaded = SentenceEncoder(encoder)
    loaded.pinned()
    theirs = (
        len(words[:30_000]) / timed(loaded.encode, [" ".join(words[:30_000])], language, 1).seconds
    )
    print(f"words a second: default {ours:,.0f}, encoder {theirs:,.0f}, {ours / theirs:.0f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("scale")
    command.set_defaults(function=scale)
    command.add_argument("--topics", type=int, nargs="+", default=[10_000, 100_000])
    command = commands.add_parser("rate")
    command.set_defaults(function=rate)
    command.add_argument("model", type=Path)
    command.add_argument("documents", type=Path)
    command.add_argument("--language", default="en")
    command.add_argument("--encoder", required=True)
    options = vars(parser.parse_args())
    options.pop("function")(**options)
