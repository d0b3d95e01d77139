"""Time and score our GloVe beside Stanford's, on the same words in the same run.

python benchmarks/glove.py [--stanford FOLDER] [--text FILE ...] [--words N] [--whole] [--faithful]
"""

import argparse
import csv
import math
import os
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from measuring import SEMKIN, Measured, call, processor, run, show, timed
from scale import generate
from scipy.stats import spearmanr

from semkin.glove.counting import count_cooccurrences
from semkin.glove.parameters import Parameters
from semkin.glove.recipe import Recipe
from semkin.glove.tiles import Tiles
from semkin.glove.training import train_model
from semkin.io import store
from semkin.io.compiled import kernel
from semkin.text import stream, tokens
from semkin.text.choosing import choose_tokenizer
from semkin.text.layout import Layout
from semkin.text.tokenizer import Tokenizer
from semkin.vectors.arrays import aligned_zeros, as_rows, padded_width
from semkin.vectors.simd import add_to_each_other, load
from stanford import ScaledCounts, finished_cost, rdm_correlation, train_as_stanford

WINDOW, X_MAX, RATE = 15, 100, 0.05
STANFORD_CELLS, OUR_UPDATES = 2_000_000, 300_000_000  # What each program is timed on.
RECORD = np.dtype([("row", "<i4"), ("column", "<i4"), ("count", "<f8")])


def write_plain_words(text: list[Path], language: str, folder: Path) -> None:
    """Preprocess once, so that both programs start from the same file of words."""
    tokenizer = choose_tokenizer(language, stop_words="nltk")
    tokens.tokenize_files(text, folder / "raw", tokenizer)
    part = store.Reader(folder / "raw", tokens.FORMAT)
    spellings = np.array([f"{tokenizer.key(form)} " for form in part.words()] + ["\n"], object)
    ids = np.insert(part.read("ids"), Layout.load([part]).document_stops, tokens.END)
    (folder / "words.txt").write_text("".join(spellings[ids]), "utf-8")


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


def train_ours(folder: Path, recipe: Recipe, threads: int) -> Parameters:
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


def read_stanford(folder: Path, words: list[str], dimensions: int) -> Parameters:
    """Its binary output has the words and then the contexts, each with its bias last."""
    layout = Tiles([folder / "counts"]).layout
    model, both = Parameters(layout, dimensions, 0), np.fromfile(folder / "model.bin")
    places, blocks = np.divmod(stanford_ranks(folder, words), layout.blocks)
    for side, values in zip(
        (model.words, model.contexts), both.reshape(2, len(words), -1), strict=True
    ):
        side.vectors[blocks, places, :dimensions] = values[:, :-1]
        side.scalars["bias"][blocks, places] = values[:, -1]
    return model


def pair_score(path: Path, words: list[str], model: Parameters) -> tuple[float, int]:
    """Spearman's rho against a file of `id;word1;word2;score` rows, and the pairs covered."""
    vectors = model.vectors(model.words) + model.vectors(model.contexts)
    unit = dict(zip(words, vectors / np.linalg.norm(vectors, axis=1, keepdims=True), strict=True))
    rows = list(csv.reader(path.read_text("utf-8").lower().splitlines()[1:], delimiter=";"))
    pairs = [(unit[a] @ unit[b], float(s)) for _, a, b, s, *_ in rows if a in unit and b in unit]
    return spearmanr(*zip(*pairs, strict=True)).statistic, len(pairs)


def quality(model: Parameters, tiles: Tiles, words: list[str], pairs: list[Path]) -> str:
    scores = ("{} {:.3f} on {} pairs".format(p.stem, *pair_score(p, words, model)) for p in pairs)
    return ", ".join([f"cost {finished_cost(model, tiles, X_MAX):.6f}", *scores])


def compare_counting(folder: Path, options: argparse.Namespace, min_count: int) -> list[str]:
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


def train_command(folder: Path, recipe: Recipe, min_count: int, threads: int) -> Measured:
    options = (
        "words.txt --language und --output words.vec --tokenized --no-wrapped --stop-words none "
        f"--min-count {min_count} --dimensions {recipe.dimensions} --epochs {recipe.epochs} "
        f"--threads {threads}"
    )
    (folder / "words.vec").unlink(missing_ok=True)
    return run([*SEMKIN, "train", *options.split()], folder)


@kernel
def rewrite_rows(rows, order):
    vector = load(rows, 0)
    for row in order:
        add_to_each_other(rows, row, vector, np.float32(1), np.float32(1))


def cache_limit(rows: int, dimensions: int) -> float:
    """Rows a second that can be read and written back, in a block as large as a tile's contexts."""
    block = as_rows(aligned_zeros((rows, padded_width(dimensions))))
    order = np.tile(np.arange(rows), 5_000_000 // rows)
    return len(order) / min(timed(rewrite_rows, block, order).seconds for _ in range(4))


def make_vectors(folder: Path, recipe: Recipe) -> None:
    train_ours(folder, recipe, 2).into_word_vectors()


def compare_speed(folder: Path, recipe: Recipe, programs: Path | None, min_count: int) -> None:
    """An epoch's time is the difference between a longer run of a command and a shorter one."""
    tiles = Tiles([folder / "counts"])
    work, more = f"Training {tiles.layout.words:,} words", math.ceil(OUR_UPDATES / tiles.cells)
    rates = []
    for threads in (1, 2):
        recipes = (recipe._replace(epochs=epochs) for epochs in (1, 1 + more))
        short, long = (train_command(folder, each, min_count, threads) for each in recipes)
        rates.append(more * tiles.cells / (long.seconds - short.seconds))
        note = f"{rates[-1] / 1e6:.1f} M updates/s; {rates[-1] / rates[0]:.2f}x one thread"
        show(work, f"semkin train --threads {threads}", long, note)
    if programs:
        cells = min(STANFORD_CELLS, tiles.cells)
        os.truncate(folder / "shuffled", cells * RECORD.itemsize)
        idle, theirs = (train_stanford(programs, folder, recipe._replace(epochs=n)) for n in (0, 1))
        rate = cells / (theirs.seconds - idle.seconds)
        show(work, "Stanford", theirs, f"{rate / 1e6:.3f} M updates/s; {rates[0] / rate:.1f}x")
    limit = cache_limit(tiles.layout.side, recipe.dimensions)
    bandwidth = 8 * padded_width(recipe.dimensions) * limit / 1e9
    print(f"The cache moves {bandwidth:.0f} GB/s, of which training uses {rates[0] / limit:.0%}")
    narrow = recipe._replace(dimensions=16, epochs=1)
    small, large = (call(make_vectors, folder, r) for r in (narrow, recipe._replace(epochs=1)))
    values = tiles.layout.words * (recipe.dimensions - narrow.dimensions)
    note = f"{(large.peak_mb - small.peak_mb) * 1e6 / values:.2f} bytes a word and dimension"
    show(work, "API, one epoch", large, note)


def compare_updates(folder: Path, recipe: Recipe) -> None:
    """Our update beside Stanford's, from the same start and on the cells in the same order."""
    for factor in (1, 100, 10_000):
        tiles = ScaledCounts([folder / "counts"], factor)
        models = train_model(tiles, recipe), train_as_stanford(tiles, recipe, np.float32)
        ours, theirs = (finished_cost(model, tiles, X_MAX) for model in models)
        print(
            f"Counts times {factor:,}: cost {ours / theirs - 1:+.3%}, "
            f"RDM correlation {rdm_correlation(*models):.6f}"
        )


def compare_results(
    folder: Path, recipe: Recipe, programs: Path | None, words: list[str], pairs: list[Path]
) -> None:
    tiles, work = Tiles([folder / "counts"]), f"Training {len(words):,} words to the end"
    ours = timed(train_ours, folder, recipe, 1)
    show(work, "API", ours, quality(ours.result, tiles, words, pairs))
    if programs:
        theirs = train_stanford(programs, folder, recipe)
        model = read_stanford(folder, words, recipe.dimensions)
        note = f"{theirs.seconds / ours.seconds:.1f}x; {quality(model, tiles, words, pairs)}"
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
    min_count = min_count_for(folder, options.words)
    words = compare_counting(folder, options, min_count)
    recipe = Recipe(options.dimensions, options.epochs, X_MAX, RATE, seed=1)
    for dimensions in (16, recipe.dimensions):  # Compiles the kernels.
        train_ours(folder, recipe._replace(dimensions=dimensions, epochs=1), 2)
    if options.whole:
        compare_results(folder, recipe, options.stanford, words, options.pairs)
    elif options.faithful:
        compare_updates(folder, recipe)
    else:
        compare_speed(folder, recipe, options.stanford, min_count)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--stanford", type=lambda path: Path(path).absolute(), help="the folder of its programs"
    )
    parser.add_argument("--words", type=int, default=30_000, help="in the vocabulary, roughly")
    parser.add_argument("--whole", action="store_true", help="compare the counts and the results")
    parser.add_argument("--faithful", action="store_true", help="compare the two updates")
    parser.add_argument("--text", type=Path, nargs="*", help="default: generated text")
    parser.add_argument("--language", default="en")
    parser.add_argument("--pairs", type=Path, nargs="*", default=[], help="SimLex, WordSim")
    parser.add_argument("--epochs", type=int, default=50, help="with --whole or --faithful")
    parser.add_argument("--dimensions", type=int, default=300)
    with TemporaryDirectory() as scratch:
        compare(parser.parse_args(), Path(scratch))
