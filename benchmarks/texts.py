"""Whether the intervals over texts hold, on disjoint sets of texts from real collections.

Each collection is dealt into disjoint sets of so many texts, and each set is trained and refitted
as a run would.

- Coverage: of a score, and of the difference of two pairs, on a random half of the concepts. The
  truth is unknown, so each is repeated on other sets and the other half. The gap between the two
  is √2 times as wide as an error. A mean over all the sets would hold those on trial, and flatter.
- Null: how often two sets of one language differ, each set against a set of another language.
- Power: how often that test finds that a tenth of one set's words were swapped.

For example: texts.py --texts 10 --method glove en=ELTeC-eng/level1 fr=ELTeC-fra/level1
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, permutations, product
from pathlib import Path

import numpy as np

from semkin.commands.arguments import language_and_path
from semkin.glove.counting import count_cooccurrences
from semkin.glove.recipe import Recipe
from semkin.glove.tiles import Tiles
from semkin.glove.vectors import Glove
from semkin.readers.paths import find_files
from semkin.rsa.contrasts import differences, single_pairs
from semkin.rsa.panel import Design, Panel
from semkin.rsa.refits import refits_path
from semkin.rsa.refitting import refit
from semkin.rsa.scores import Scores, score_pairs
from semkin.rsa.space import Space
from semkin.study import Study
from semkin.text.lookup import Trained
from semkin.text.stream import Stream, build_stream
from semkin.text.tokenizer import Tokenizer
from semkin.text.tokens import END, tokenize_files
from semkin.text.vocabulary import Vocabulary
from semkin.vectors.svd import Svd
from semkin.vectors.word_vectors import Vectors

TRIALS, HALVES = 400, 8


def read_collection(study: Study, code: str, path: str, folder: Path) -> Vocabulary:
    """Tokenise a whole collection once, so that all its sets have the same lemmas."""
    if not (saved := folder / f"{code}.vocabulary").exists():
        tokenize_files(find_files(path), folder / "tokens", study.tokenizers[code])
        build_stream([folder / "tokens"], folder / f"{code}.stream", min_count=5)[0].save(saved)
    return Vocabulary.load(saved)


def train_set(texts: list[str], code: str, method: str, study: Study, output: Path) -> None:
    """From texts whose words are lemmas already, with a line for each document."""
    with tempfile.TemporaryDirectory() as name:
        corpus, tokens, stream, counts = (Path(name, n) for n in ("a.jsonl", "t", "s", "c"))
        records = ({"id": f"{output.name} {n}", "text": text} for n, text in enumerate(texts))
        corpus.write_text("\n".join(map(json.dumps, records)))
        tokenize_files([corpus], tokens, Tokenizer(code, tokenized=True))
        vocabulary, _ = build_stream([tokens], stream, min_count=5)
        recipe, window = Recipe.of(study.settings), study.settings["glove"]["window"]
        if not output.exists():
            count_cooccurrences(stream, counts, window=window)
            svd = Svd(Tiles([counts]), vocabulary, recipe.dimensions, recipe.seed)
            (svd if method == "svd" else Glove([counts], vocabulary, recipe)).vectors().save(output)
        refit(stream, Vectors.load(output), refits_path(output), window=window, seed=recipe.seed)


def set_texts(
    path: Path, words: list[str], size: int, most: int | None = None
) -> Iterator[list[str]]:
    """Disjoint random sets of a stream's texts, each text with a line for each document."""
    stream, spelled = Stream(path), np.array([*words, "\n"], object)
    assert spelled[END] == "\n"
    documents = stream.documents
    of_ids = np.repeat(documents.texts, documents.stops - documents.starts + 1)
    texts = np.split(stream.ids[of_ids.argsort(kind="stable")], np.bincount(of_ids).cumsum())
    order = np.random.default_rng(1).permutation(np.unique(documents.texts))
    for start in range(0, len(order) - size + 1, size):
        yield [" ".join(spelled[texts[number][:most]]) for number in order[start : start + size]]


def train_sets(
    code: str, words: list[str], study: Study, options: argparse.Namespace
) -> list[Path]:
    sets = set_texts(options.folder / f"{code}.stream", words, options.texts, options.words)
    paths, name = [], f"{code}-{options.method}-{options.texts}-{options.words or 'whole'}"
    for number, texts in enumerate(islice(sets, options.sets)):
        paths.append(options.folder / f"{name}-{number}.bin")
        if not refits_path(paths[-1]).exists():
            train_set(texts, code, options.method, study, paths[-1])
    return paths


def swapped(space: Space, random: np.random.Generator) -> Space:
    order = np.arange(len(space.concepts))
    moved = random.choice(order, len(order) // 10, replace=False)
    order[moved] = np.roll(moved, 1)
    return replace(space.take(order), concepts=space.concepts, language=f"{space.language}*")


def measure(sets: dict[str, list[Space]], design: Design) -> dict[str, dict[str, float]]:
    """The rates of `TRIALS` random choices of sets, with and without the variance over texts."""
    random, spaces = np.random.default_rng(2), list(chain(*sets.values()))
    names = {code: [space.language for space in members] for code, members in sets.items()}
    across = {(a, b): list(product(names[a], names[b])) for a, b in permutations(sets, 2)}
    pairs, concepts = list(chain(*across.values())), len(spaces[0].concepts)
    planted = Panel([*spaces, *(swapped(space, random) for space in spaces)], design)
    whole = score_pairs(planted, [*pairs, *((a, f"{b}*") for a, b in pairs)], ["adjusted"])
    # With two languages, the difference is that of two sets of the second.
    orders = list(permutations(sets, 3)) or [(a, b, b) for a, b in permutations(sets)]
    found = {"concepts alone": [], "concepts and texts": []}
    for number in range(TRIALS):
        if not number % (TRIALS // HALVES):
            half, rest = (
                score_pairs(Panel((s.take(rows) for s in spaces), design), pairs, ["adjusted"])
                for rows in map(np.sort, np.array_split(random.permutation(concepts), 2))
            )
        a, b, c = orders[number % len(orders)]
        drawn = {code: iter(random.permutation(names[code]).tolist()) for code in sets}
        first, second, third, *others = (next(drawn[code]) for code in (a, b, c) * 2)
        twin = others[1]
        for label, results in found.items():
            score, gap = trial(half, first, second, third, label)
            score_again, gap_again = trial(rest, *others, label)
            null = trial(whole, first, second, twin, label)[1]
            true = trial(whole, first, second, f"{twin}*", label)[1]
            results.append(
                {
                    "score covered": covers(score.value - score_again.value, score.low, score.high),
                    "difference covered": covers(
                        gap.difference - gap_again.difference, gap.ci_low, gap.ci_high
                    ),
                    "null rejected": null.p < 0.05,
                    "power": true.p < 0.05 and true.difference > 0,
                    "margin of a difference": (null.ci_high - null.ci_low) / 2,
                    "its mean size": abs(null.difference),
                }
            )
    return {
        label: {name: float(np.mean([row[name] for row in results])) for name in results[0]}
        for label, results in found.items()
    }


def covers(gap: float, low: float, high: float) -> bool:
    return abs(gap) / np.sqrt(2) <= (high - low) / 2


def trial(scores: Scores, first: str, second: str, third: str, label: str) -> tuple:
    """The first set's score with the second, and its difference from that with the third."""
    pairs, left_out = [(first, second), (first, third)], "texts" * (label == "concepts alone")
    arrays = {pair: {k: v for k, v in scores[pair].items() if k != left_out} for pair in pairs}
    scores = Scores(scores.panel, arrays)
    (test,) = differences(scores, single_pairs(pairs), ["adjusted"])
    return scores.estimate(pairs[:1], "adjusted"), test


def main(options: argparse.Namespace) -> None:
    options.folder.mkdir(parents=True, exist_ok=True)
    collections = dict(options.collections)
    study = Study({"languages": list(collections)})
    vocabularies = {c: read_collection(study, c, p, options.folder) for c, p in collections.items()}
    selection = study.select_concepts({code: Trained(v) for code, v in vocabularies.items()})
    files = {code: train_sets(code, list(v), study, options) for code, v in vocabularies.items()}
    kept = {concept.label for concept in selection.kept}
    for code, paths in files.items():
        for known in (Vectors.load(path, mapped=True).rows for path in paths):
            kept &= {label for label, word in selection.words(code).items() if word in known}
    sets = {}
    for code, paths in files.items():
        words = {label: word for label, word in selection.words(code).items() if label in kept}
        sets[code] = [Space.of_files(path.stem, words, path, refits_path(path)) for path in paths]
    corpora = sum(map(len, sets.values()))
    print(f"{options.method}, {corpora} sets of {options.texts} texts, {len(kept)} concepts")
    for label, found in measure(sets, Design(**study.design)).items():
        print(f"  {label}:", ", ".join(f"{name} {value:.3f}" for name, value in found.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("collections", nargs="+", type=language_and_path, metavar="LANGUAGE=PATH")
    parser.add_argument("--texts", type=int, default=10, help="in each set")
    parser.add_argument("--words", type=int, help="the most to take of a text, without stop words")
    parser.add_argument("--sets", type=int, default=12, help="the most for each language")
    parser.add_argument("--method", choices=["glove", "svd"], default="svd")
    parser.add_argument(
        "--folder", type=Path, required=True, help="keeps the vectors between calls"
    )
    main(parser.parse_args())
