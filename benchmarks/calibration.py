"""Check the scores, intervals and tests by simulation, on the vectors of a finished run.

python benchmarks/calibration.py RESULTS fr es it [--only PART]

The score of all the concepts is the truth for a sample of them. The part `nulls` needs the target
`floor`. The part `gaps` needs a pairwise run, whose other languages give the gaps.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from scipy.linalg import orthogonal_procrustes
from threadpoolctl import threadpool_limits

from semkin.analyses.similarity.words import relative_scores
from semkin.io.tables import read_records
from semkin.rsa import geometry, measures
from semkin.rsa.contrasts import differences, single_pairs
from semkin.rsa.jackknife import estimate, jackknife
from semkin.rsa.panel import SCORES, Design, Panel
from semkin.rsa.permutations import frequency_test, permutation_tests
from semkin.rsa.scores import score_pairs
from semkin.rsa.space import Space
from semkin.rsa.subsamples import subsample_pairs
from semkin.vectors.word_vectors import Vectors

Outcome = dict[str, float]
PAIR, DRAWS, LEVEL = ("0", "1"), 99, 0.05
NEIGHBOURS = 8
OTHER_MEASURES = "spearman", "cka", "overlap"


def load_space(results: Path, corpus: str, concepts: list[dict], dealt: int = 0) -> Space:
    """With `dealt`, the vectors are dealt out to the words at random, and the counts stay."""
    vectors = Vectors.load(results / f"languages/{corpus}/vectors.bin")
    if dealt:
        vectors = replace(vectors, values=np.random.default_rng(dealt).permutation(vectors.values))
    code = corpus.partition(".")[0]
    return Space.select(corpus, vectors, {record["concept"]: record[code] for record in concepts})


def panel_of(spaces: list[Space], rows: list[np.ndarray], seed: int = 0) -> Panel:
    labels = list(map(str, range(len(rows[0]))))
    taken = (
        replace(space.take(chosen), language=str(number), concepts=labels)
        for number, (space, chosen) in enumerate(zip(spaces, rows, strict=True))
    )
    return Panel(taken, Design("correlation", DRAWS, 0.8, seed))


def covers(value: float, low: float, high: float, truth: float, share: float) -> bool:
    """A sample that is this `share` of a finite pool errs less, so its interval is narrowed."""
    return abs(value - truth) <= (high - low) / 2 * np.sqrt(1 - share)


def null_trial(
    spaces: list[Space], by_order: bool, words: int, random: np.random.Generator
) -> Outcome:
    """With `by_order`, the words are paired by their places in the two orders of frequency.

    One fixed pairing has a chance score of its own, which large samples of it would share. So each
    trial swaps the second language's words among their next neighbours in its order of frequency.
    """
    total = len(spaces[0].concepts)
    first, second = (np.argsort(space.counts, kind="stable") for space in spaces)
    swapped = second[np.argsort(np.arange(total) // NEIGHBOURS + random.random(total))]
    chosen = random.choice(total, words, replace=False)
    rows = [(first if by_order else second)[chosen], swapped[chosen]]
    panel = panel_of(spaces, rows, random.integers(2**32))
    sides = [replace(side, masks=side.masks[:1]) for side in panel.sides(PAIR, "adjusted")]
    found = {name: measures.MEASURES[name](*sides)[0] for name in OTHER_MEASURES}
    return {
        "adjusted": score_pairs(panel, [PAIR], ["adjusted"])[PAIR]["adjusted"][0],
        "spearman": found["spearman"],
        "cka": found["cka"],
        "overlap less chance": found["overlap"]
        - min(geometry.NEIGHBOURS, words // 4) / (words - 1),
        "p_frequency rejects": frequency_test(panel, PAIR) <= LEVEL,
    }


def alike_trial(
    spaces: list[Space], truth: dict, words: int, random: np.random.Generator
) -> Outcome:
    total, outcome = len(spaces[0].concepts), {}
    panel = panel_of(spaces, [random.choice(total, words, replace=False)] * 2)
    scores = score_pairs(panel, [PAIR])[PAIR]
    for score in SCORES:
        outcome[f"{score}: bias"] = scores[score][0] - truth[score][0]
        outcome[f"{score}: covers"] = covers(
            *estimate(scores[score]), truth[score][0], words / total
        )
    return outcome


def difference_trial(spaces: list[Space], words: int, random: np.random.Generator) -> Outcome:
    """The second and third languages swap a random half of their words, so are equally close."""
    total = len(spaces[0].concepts)
    rows, swapped = (
        random.choice(total, words, replace=False),
        total * random.integers(2, size=words),
    )
    panel = panel_of(spaces, [rows, rows + swapped, rows + total - swapped])
    tests = differences(score_pairs(panel, panel.pairs[:2]), single_pairs(panel.pairs[:2]))
    return {f"{test.score}: rejects": test.p <= LEVEL for test in tests}


def paper_trial(
    spaces: list[Space], truth: dict, words: int, random: np.random.Generator
) -> Outcome:
    total = len(spaces[0].concepts)
    rows, others = (random.choice(total, words, replace=False) for _ in range(2))
    mean, _, *ends = subsample_pairs(panel_of(spaces, [rows, rows]), [PAIR])[PAIR]["subsamples"]
    null = panel_of(spaces, [rows, others], random.integers(2**32))
    tests = permutation_tests(null, [PAIR], by_frequency=False)[PAIR]
    return {
        "its interval covers": covers(mean, *ends, truth["similarity"][0], words / total),
        **{f"{name} rejects": tests[name][0] <= LEVEL for name in ("p_nht1", "p_nht2")},
    }


def stacked(first: Space, second: Space) -> Space:
    """One's rows and then the other's, turned onto them. That keeps each one's own distances."""
    arrays = {"counts": np.concatenate([first.counts, second.counts])}
    for name in ("values", "adjusted"):
        x, y = getattr(first, name), getattr(second, name)
        x, y = (
            matrix - matrix.mean(axis=1, keepdims=True) * (name == "values") for matrix in (x, y)
        )
        width = max(x.shape[1], y.shape[1])
        x, y = (np.pad(matrix, [(0, 0), (0, width - matrix.shape[1])]) for matrix in (x, y))
        arrays[name] = np.vstack([x, y @ orthogonal_procrustes(y, x)[0]])
    return Space("", first.concepts * 2, **arrays)


def repeat(name: str, trial: Callable[..., Outcome], options: argparse.Namespace) -> None:
    rows = defaultdict(list)
    for words in options.words:
        random = np.random.default_rng([words, *name.encode()])
        outcomes = [trial(words, random) for _ in range(options.trials)]
        for figure in outcomes[0]:
            rows[figure].append(f"{np.mean([outcome[figure] for outcome in outcomes]):z.4f}")
    for figure, cells in rows.items():
        print(name, figure, *cells, sep="\t", flush=True)


def blocks(spaces: list[Space], options: argparse.Namespace) -> None:
    """Overlap depends on the number of concepts, so here the truth is the mean over the trials."""
    for words in options.words:
        random, total, found = np.random.default_rng(words), len(spaces[0].concepts), []
        for seed in range(options.trials):
            panel = panel_of(spaces, [random.choice(total, words, replace=False)] * 2, seed)
            sides = panel.sides(PAIR, "adjusted")
            found.append(
                [estimate(jackknife(measures.MEASURES[m](*sides))) for m in OTHER_MEASURES]
            )
        for name, estimates in zip(OTHER_MEASURES, np.swapaxes(found, 0, 1), strict=True):
            hits = covers(*estimates.T, estimates[:, 0].mean(), words / total)
            print("blocks", f"{name} covers, {words} concepts", f"{hits.mean():.4f}", sep="\t")


def knocked_out(spaces: list[Space], gaps: np.ndarray, trials: int) -> None:
    """Give the languages the gaps of others, drawn from the rows of `gaps`.

    Errors are of the differences between pairs, against those with no gaps. Intervals should cover
    the score of the pool that the concepts came from, so for them half of the concepts are drawn.
    """
    random, total, errors = np.random.default_rng(1), gaps.shape[1], defaultdict(list)

    def scored(present: np.ndarray) -> tuple[Panel, dict]:
        rows = np.flatnonzero(present.sum(axis=0) >= 2)
        panel = panel_of(spaces, [rows] * len(spaces))
        with_gaps = []
        for space, has in zip(panel.spaces.values(), present[:, rows], strict=True):
            words = [word * kept for word, kept in zip(space.words, has.tolist(), strict=True)]
            with_gaps.append(replace(space, words=words, adjusted=space.adjusted * has[:, None]))
        panel = Panel(with_gaps, panel.design)
        return panel, score_pairs(panel, panel.pairs, ["adjusted"])

    def values(present: np.ndarray) -> np.ndarray:
        return np.array([pair_scores["adjusted"][0] for pair_scores in scored(present)[1].values()])

    everywhere = np.ones((len(spaces), total), bool)
    truth, sizes, hits = values(everywhere), [], defaultdict(list)
    first, second = np.triu_indices(len(truth), 1)
    for _ in range(trials):
        present = gaps[np.resize(random.permutation(len(gaps)), len(spaces))]
        errors["common"].append(values(everywhere & present.all(axis=0)) - truth)
        errors["pairwise"].append(values(present) - truth)
        sizes.append([present.all(axis=0).sum(), (present[0] & present[1]).sum()])
        panel, scores = scored(present & (random.permutation(total) < total // 2))
        for (pair, pair_scores), true in zip(scores.items(), truth, strict=True):
            found = estimate(pair_scores["adjusted"], panel.used([pair]))
            hits["scores"].append(covers(*found, true, panel.used([pair]) / total))
        tests = differences(scores, single_pairs(panel.pairs), ["adjusted"])
        share = np.mean([panel.used([pair]) for pair in panel.pairs]) / total
        for test, true in zip(tests, truth[first] - truth[second], strict=True):
            hits["differences"].append(covers(*test[3:6], true, share))
    print("gaps", "concepts: common, a pair's", *np.mean(sizes, axis=0).round(), sep="\t")
    for name, deviations in errors.items():
        spread = np.sqrt(
            np.mean(np.square(np.array(deviations)[:, first] - np.array(deviations)[:, second]))
        )
        print(
            "gaps", f"{name}: bias, error", f"{np.mean(deviations):z.4f}", f"{spread:.4f}", sep="\t"
        )
    for name, covered in hits.items():
        print("gaps", f"intervals of {name} cover", f"{np.mean(covered):.4f}", sep="\t")


def swapped_words(spaces: list[Space], trials: int) -> None:
    """In each quarter of the order of frequency, two words of the first language change places."""
    random, everything = np.random.default_rng(1), np.arange(len(spaces[0].concepts))
    frequency = np.mean([np.log(space.counts) for space in spaces], axis=0)
    quarters, places = np.array_split(np.argsort(frequency), 4), []

    def relative(rows: np.ndarray) -> np.ndarray:
        panel = panel_of(spaces, [rows, *[everything] * (len(spaces) - 1)])
        return relative_scores(score_pairs(panel, panel.pairs, ["adjusted"]))[0]

    r = np.corrcoef(relative(everything), frequency)[0, 1]
    print("words", "correlation with log frequency", f"{r:z.4f}", sep="\t")
    for _ in range(trials):
        rows, moved = everything.copy(), np.array([random.choice(q, 2, False) for q in quarters])
        rows[moved] = moved[:, ::-1]
        places.append(relative(rows).argsort().argsort()[moved] / len(rows))
    print(
        "words",
        "median count by quarter",
        *(np.median(spaces[0].counts[q]) for q in quarters),
        sep="\t",
    )
    print("words", "median place once swapped", *np.median(places, axis=(0, 2)).round(3), sep="\t")


def main(options: argparse.Namespace) -> None:
    concepts = list(read_records(options.results / "concepts.tsv"))
    concepts = [record for record in concepts if all(record[code] for code in options.languages)]
    load = partial(load_space, options.results, concepts=concepts)
    real, two = list(map(load, options.languages)), options.languages[:2]
    truth = score_pairs(panel_of(real[:2], [np.arange(len(concepts))] * 2), [PAIR])[PAIR]
    print("concepts", len(concepts), *options.words, sep="\t")
    if "nulls" in options.only:
        for name, spaces in (
            ("independent", [load(code, dealt=n) for n, code in enumerate(two, 1)]),
            ("shuffled", [load(f"{code}.shuffled") for code in two]),
        ):
            repeat(name, partial(null_trial, spaces, False), options)
            repeat(f"{name}, one order", partial(null_trial, spaces, True), options)
    if "alike" in options.only:
        repeat("alike", partial(alike_trial, real[:2], truth), options)
        mixed = [real[0], *[stacked(*real[1:3])] * 2]
        repeat("difference", partial(difference_trial, mixed), options)
    if "paper" in options.only:
        repeat("the paper's", partial(paper_trial, real[:2], truth), options)
    if "blocks" in options.only:
        blocks(real[:2], options)
    if "words" in options.only:
        swapped_words(real[:2], options.trials // 10)
    if "gaps" in options.only:
        others = [code for code in list(concepts[0])[3:] if code not in options.languages]
        gaps = np.array([[bool(record[code]) for record in concepts] for code in others])
        if not gaps.all():
            knocked_out(real, gaps, options.trials)


if __name__ == "__main__":
    parts = ["nulls", "alike", "paper", "blocks", "words", "gaps"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("results", type=Path, help="the run's folder of results")
    parser.add_argument("languages", nargs="+", help="three or more; the first two are the pair")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts, help="default: all")
    parser.add_argument("--words", nargs="+", type=int, default=[30, 50, 100, 200, 500])
    parser.add_argument("--trials", type=int, default=1000, help="default: 1000")
    with threadpool_limits(1):
        main(parser.parse_args())
