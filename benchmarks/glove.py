"""Time and score our GloVe beside Stanford's, on the same words in the same run.

python benchmarks/glove.py [--stanford FOLDER] [--text FILE ...] [--words N] [--whole]
"""

import argparse
import csv
import os
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from measuring import Measured, processor, run, show, timed
from scale import generate
from scipy.stats import spearmanr
from semkin.glove.model import Model

from semkin.glove.counting import count_cooccurrences
from semkin.glove.recipe import Recipe
from semkin.glove.tiles import Tiles
from semkin.glove.training import train_model
from semkin.io import store
from semkin.text import stream, tokens
from semkin.text.choosing import choose_tokenizer
from semkin.text.tokenizer import Tokenizer

WINDOW, X_MAX, RATE = 15, 100, 0.05
STANFORD_CELLS = 4_000_000
RECORD = np.dtype([("row", "<i4"), ("column", "<i4"), ("count", "<f8")])


def write_plain_words(text: list[Path], language: str, folder: Path) -> None:
    """Preprocess once, so that both programs start from the same file of words."""
    tokenizer = choose_tokenizer(language, stop_words="nltk")
    tokens.tokenize_files(text, folder / "raw", tokenizer)
    part = store.Reader(folder / "raw", tokens.FORMAT)
    spellings = np.array([f"{tokenizer.key(form)} " for form in part.words()] + ["\n"], object)
    (folder / "words.txt").write_text("".join(spellings[part.read("ids")]), "utf-8")


def min_count_for(folder: Path, words: int) -> int:
    """The limit whose vocabulary is closest to that size."""
    counts = Counter(Counter((folder / "words.txt").read_text("utf-8").split()).values())
    limits = sorted(counts, reverse=True)
    return limits[np.abs(np.cumsum([counts[limit] for limit in limits]) - words).argmin()]


def count_ours(folder: Path, min_count: int, threads: int) -> Measured:
    """The median of three runs."""

    def count() -> list[str]:
        tokenizer = Tokenizer("und", tokenized=True)
        tokens.tokenize_files([folder / "words.txt"], part, tokenizer, threads=threads)
        words, _ = stream.build_stream([part], ids, min_count=min_count)
        count_cooccurrences(ids, counts, window=WINDOW, threads=threads)
        return list(words)

    part, ids, counts = outputs = [folder / name for name in ("tokens", "ids", "counts")]
    runs = []
    for _ in range(3):
        for output in outputs:
            output.unlink(missing_ok=True)
        runs.append(timed(count))
    return sorted(runs)[1]


def count_stanford(programs: Path, folder: Path, min_count: int) -> Measured:
    steps = []
    for program, options, source, target in (
        ("vocab_count", f"-min-count {min_count}", "words.txt", "vocab"),
        ("cooccur", f"-vocab-file vocab -window-size {WINDOW} -memory 4", "words.txt", "cells"),
        ("shuffle", "-memory 4 -seed 1", "cells", "shuffled"),
    ):
        with (folder / source).open("rb") as given, (folder / target).open("wb") as made:
            command = [programs / program, "-verbose", 0, *options.split()]
            steps.append(run(command, folder, stdin=given, stdout=made)[:3])
    seconds, cpu_seconds, peaks = zip(*steps, strict=True)
    return Measured(sum(seconds), sum(cpu_seconds), max(peaks))


def train_stanford(programs: Path, folder: Path, recipe: Recipe) -> Measured:
    options = (
        "-input-file shuffled -vocab-file vocab -save-file model -binary 1 -threads 1 "
        f"-vector-size {recipe.dimensions} -iter {recipe.epochs} -x-max {X_MAX} -seed 1"
    )
    return run([programs / "glove", "-verbose", 0, *options.split()], folder)


def train_ours(folder: Path, recipe: Recipe, threads: int) -> Model:
    return train_model(Tiles([folder / "counts"]), recipe, threads=threads)


def stanford_ranks(folder: Path, words: list[str]) -> np.ndarray:
    """Our rank for each of Stanford's words; the two order ties differently."""
    ranks = {word: rank for rank, word in enumerate(words)}
    lines = (folder / "vocab").read_text("utf-8").split("\n")[:-1]
    return np.array([ranks[line.split(" ")[0]] for line in lines])


def differing_cells(tiles: Tiles, folder: Path, ranks: np.ndarray) -> int:
    rows, columns, counts = map(np.concatenate, zip(*tiles.triples(), strict=True))
    theirs = np.fromfile(folder / "cells", RECORD)
    keys = ranks[theirs["row"] - 1] * len(ranks) + ranks[theirs["column"] - 1]
    _, mine, other = np.intersect1d(rows * len(ranks) + columns, keys, True, return_indices=True)
    equal = np.isclose(counts[mine], theirs["count"][other], rtol=1e-6).sum()
    return int(max(len(counts), len(theirs)) - equal)


def parameters(model: Model) -> np.ndarray:
    """(2, words, dimensions + 1), bias last: the layout of Stanford's binary output."""
    joined = np.concatenate([model.rows[..., : model.dimensions], model.biases[..., :1]], axis=-1)
    return np.stack([model.by_rank(half) for half in joined])


def finished_cost(tiles: Tiles, both: np.ndarray) -> float:
    words, contexts = both.astype(np.float32)
    total = 0.0
    for tile in tiles.triples():
        for start in range(0, len(tile[0]), 2048):
            rows, columns, counts = (part[start : start + 2048] for part in tile)
            w, c = words[rows], contexts[columns]
            error = np.vecdot(w[:, :-1], c[:, :-1]) + w[:, -1] + c[:, -1] - np.log(counts)
            total += float(np.minimum(counts / X_MAX, 1) ** 0.75 @ error**2) / 2
    return total / tiles.cells


def pair_score(path: Path, words: list[str], both: np.ndarray) -> tuple[float, int]:
    """Spearman's rho against a file of `id;word1;word2;score` rows, and the pairs covered."""
    vectors = both.sum(axis=0)[:, :-1]
    unit = dict(zip(words, vectors / np.linalg.norm(vectors, axis=1, keepdims=True), strict=True))
    rows = list(csv.reader(path.read_text("utf-8").lower().splitlines()[1:], delimiter=";"))
    pairs = [(unit[a] @ unit[b], float(s)) for _, a, b, s, *_ in rows if a in unit and b in unit]
    return spearmanr(*zip(*pairs, strict=True)).statistic, len(pairs)


def quality(both: np.ndarray, tiles: Tiles, words: list[str], pairs: list[Path]) -> str:
    scores = ("{} {:.3f} on {} pairs".format(p.stem, *pair_score(p, words, both)) for p in pairs)
    return ", ".join([f"cost {finished_cost(tiles, both):.6f}", *scores])


def compare_counting(folder: Path, options: argparse.Namespace) -> list[str]:
    min_count = min_count_for(folder, options.words)
    both, one = (count_ours(folder, min_count, threads) for threads in (2, 1))
    words, tiles = one.result, Tiles([folder / "counts"])
    work = f"Counting {len(words):,} words, {tiles.cells / 1e6:.0f} M cells"
    show(work, "API", one)
    show(work, "API, two threads", both, f"{one.seconds / both.seconds:.2f}x one")
    if options.stanford:
        theirs = count_stanford(options.stanford, folder, min_count)
        note = f"{theirs.seconds / one.seconds:.1f}x"
        if options.whole:
            note += (
                f"; {differing_cells(tiles, folder, stanford_ranks(folder, words))} cells differ"
            )
        show(work, "Stanford", theirs, note)
    return words


def compare_speed(folder: Path, recipe: Recipe, programs: Path | None) -> None:
    """Ours includes setting up. Stanford's is timed on a part of its cells, and so without that."""
    tiles = Tiles([folder / "counts"])
    work, updates = f"Training {tiles.layout.words:,} words", tiles.cells * recipe.epochs
    one, many = (timed(train_ours, folder, recipe, threads) for threads in (1, os.cpu_count()))
    show(work, "API", one, f"{updates / one.seconds / 1e6:.2f} M updates/s")
    same = np.array_equal(one.result.rows, many.result.rows)
    show(work, "API, all cores", many, f"{one.seconds / many.seconds:.2f}x one; same bits: {same}")
    if programs:
        cells = min(STANFORD_CELLS, tiles.cells)
        os.truncate(folder / "shuffled", cells * RECORD.itemsize)
        idle, theirs = (train_stanford(programs, folder, recipe._replace(epochs=n)) for n in (0, 1))
        rate = cells / (theirs.seconds - idle.seconds)
        note = f"{rate / 1e6:.3f} M updates/s; {updates / one.seconds / rate:.1f}x"
        show(work, "Stanford", theirs, note)


def compare_results(
    folder: Path, recipe: Recipe, programs: Path | None, words: list[str], pairs: list[Path]
) -> None:
    tiles, work = Tiles([folder / "counts"]), f"Training {len(words):,} words to the end"
    ours = timed(train_ours, folder, recipe, 1)
    show(work, "API", ours, quality(parameters(ours.result), tiles, words, pairs))
    if programs:
        theirs = train_stanford(programs, folder, recipe)
        both = np.fromfile(folder / "model.bin").reshape(2, len(words), -1)
        both = both[:, np.argsort(stanford_ranks(folder, words))]
        note = f"{theirs.seconds / ours.seconds:.1f}x; {quality(both, tiles, words, pairs)}"
        show(work, "Stanford", theirs, note)


def compare(options: argparse.Namespace, folder: Path) -> None:
    print(f"{processor()}, with numba built for {os.environ.get('NUMBA_CPU_NAME', 'that')}")
    if not options.stanford:
        print("Stanford's GloVe is left out: give the folder of its programs with --stanford.")
    elif (options.stanford / "build").is_dir():
        options.stanford /= "build"
    if not (text := options.text):
        generate(folder, max(2_000_000, 80 * options.words))
        text = [folder / "text"]
    write_plain_words(text, options.language, folder)
    words = compare_counting(folder, options)
    recipe = Recipe(options.dimensions, options.epochs, X_MAX, RATE, seed=1)
    train_ours(folder, recipe._replace(dimensions=16, epochs=1), 2)  # Compiles the kernel.
    if options.whole:
        compare_results(folder, recipe, options.stanford, words, options.pairs)
    else:
        compare_speed(folder, recipe, options.stanford)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--stanford", type=lambda path: Path(path).absolute(), help="the folder of its programs"
    )
    parser.add_argument("--words", type=int, default=30_000, help="in the vocabulary, roughly")
    parser.add_argument("--whole", action="store_true", help="compare the counts and the results")
    parser.add_argument("--text", type=Path, nargs="*", help="default: generated text")
    parser.add_argument("--language", default="en")
    parser.add_argument("--pairs", type=Path, nargs="*", default=[], help="SimLex, WordSim")
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--dimensions", type=int, default=300)
    with TemporaryDirectory() as scratch:
        compare(parser.parse_args(), Path(scratch))
