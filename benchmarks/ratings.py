"""How often the intervals of agreement with ratings cover, and how often their paired test errs.

python benchmarks/ratings.py [TABLE ...] [--trials 2000]

Scores are simulated on the pairs of each table, and on all the pairs of some words. Each word adds
its own error to all its pairs, as large as a pair's own.
"""

import argparse
from itertools import combinations

import numpy as np
from scipy.stats import spearmanr

from semkin.lexicon.ratings import assign_files, read_ratings
from semkin.rsa.spearman import WordPairs, spearman_influences


def simulate(ends, random):
    """Ratings, and the cosines of two equally good sets of vectors."""

    def noise():
        return random.normal(size=len(ends)) + random.normal(size=ends.max() + 1)[ends].sum(axis=1)

    truth = noise()
    return (truth + noise()).round(), truth + noise(), truth + noise()


def calibrate(name, pairs, trials):
    random, units = np.random.default_rng(3), WordPairs(pairs)
    ends = np.unique(pairs, return_inverse=True)[1].reshape(-1, 2)
    truth = spearmanr(*simulate(np.arange(2_000_000).reshape(-1, 2), random)[:2]).statistic
    covered = rejected = 0
    for _ in range(trials):
        ratings, *cosines = simulate(ends, random)
        first, second = (spearman_influences(ratings, values) for values in cosines)
        _, low, high = units.estimate(first)
        covered += low < truth < high
        rejected += units.difference(first, second)[-1] < 0.05
    size = f"{len(pairs):,} pairs of {units.words:,} words"
    print(f"{name:24}{size:30}covers {covered / trials:.1%}, rejects {rejected / trials:.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tables", nargs="*", help="of English word pairs")
    parser.add_argument("--trials", type=int, default=2000)
    options = parser.parse_args()
    for path in options.tables:
        (table,) = read_ratings(assign_files({"en": path}, ["en"]), list)
        calibrate(table.name, table.units, options.trials)
        calibrate("  every sixth pair", table.units[::6], options.trials)
    for words in (15, 30, 100):
        calibrate("all pairs", list(combinations(range(words), 2)), options.trials)
