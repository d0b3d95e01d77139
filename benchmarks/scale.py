"""Time and memory of each stage on generated text, through counting and one epoch.

python benchmarks/scale.py [FOLDER] [--tokens 20e6 200e6]
"""

import argparse
from itertools import count, islice, product
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import numpy as np
from measuring import call, show

from semkin.glove.counting import BUDGET_BYTES, count_cooccurrences
from semkin.glove.recipe import Recipe
from semkin.glove.tiles import Tiles
from semkin.glove.vectors import Glove
from semkin.planning import needs
from semkin.text.stream import build_stream
from semkin.text.tokenizer import Tokenizer
from semkin.text.tokens import tokenize_files
from semkin.text.vocabulary import Vocabulary

TYPES, DOCUMENT, BATCH = 6_000_000, 500, 2_000_000
TOKENIZER = Tokenizer("und")


def generate(folder: Path, tokens: int) -> None:
    """Words follow Zipf's law, steeper in the tail, and recur within a document as real ones do."""
    spellings = ("".join(w) + " " for n in count(4) for w in product(ascii_lowercase, repeat=n))
    words = np.array([*islice(spellings, TYPES), "\n"], object)
    ranks = np.arange(TYPES)
    bounds = np.cumsum(1 / (ranks + 60) / (1 + ranks / 30_000) ** 0.8)
    random = np.random.default_rng(1)
    with (folder / "text").open("w") as stream:
        for _ in range(tokens // BATCH):
            ids = np.searchsorted(bounds, random.random(BATCH) * bounds[-1]).reshape(-1, DOCUMENT)
            places = (random.random(ids.shape) ** 3 * DOCUMENT).astype(int)
            ids = np.take_along_axis(ids, places, axis=1)
            stream.write("".join(words[np.pad(ids, [(0, 0), (0, 1)], constant_values=-1).ravel()]))


def tokenize(folder: Path, _: argparse.Namespace) -> None:
    tokenize_files([folder / "text"], folder / "tokenize", TOKENIZER)


def vocabulary(folder: Path, options: argparse.Namespace) -> None:
    words, _ = build_stream(
        [folder / "tokenize"], folder / "vocabulary", min_count=options.min_count
    )
    words.save(folder / "words")


def counts(folder: Path, options: argparse.Namespace) -> None:
    count_cooccurrences(
        folder / "vocabulary", folder / "counts", window=15, threads=options.threads
    )


def epoch(folder: Path, options: argparse.Namespace) -> None:
    words, recipe = Vocabulary.load(folder / "words"), Recipe(300, 1, 100, 0.05, 1)
    Glove([folder / "counts"], words, recipe, threads=options.threads).vectors().save(
        folder / "epoch"
    )


def report(folder: Path, tokens: int, options: argparse.Namespace) -> None:
    call(generate, folder, tokens)
    stages = tokenize, vocabulary, counts, epoch
    measured = [call(stage, folder, options) for stage in stages]
    tiles = Tiles([folder / "counts"])
    words = tiles.layout.words
    declared = (
        needs.tokenize_mb((folder / "text").stat().st_size),
        needs.stream_mb((folder / "tokenize").stat().st_size),
        needs.count_mb(tokens, 15, BUDGET_BYTES >> 20),
        needs.train_mb(words, 300),
    )
    work = f"{tokens / 1e6:.0f} M tokens, {words:,} words, {tiles.cells / 1e6:.0f} M cells"
    for stage, measurement, limit in zip(stages, measured, declared, strict=True):
        size = (folder / stage.__name__).stat().st_size / 1e6
        show(work, stage.__name__, measurement, f"{limit} MB declared, {size:.0f} MB written")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", help="on a disk with 15 GB free")
    parser.add_argument("--tokens", type=float, nargs="+", default=[20e6, 200e6])
    parser.add_argument("--min-count", type=int, default=12, help="the paper's, for Italian")
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    for tokens in options.tokens:
        with TemporaryDirectory(dir=options.folder) as scratch:
            report(Path(scratch), int(tokens), options)
