"""Evaluate cross-language retrieval by P@1 and mean reciprocal rank, on held-out topics."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import permutations, product
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from semkin.documents.topics.aligned import MAX_FITTED_TOPICS, Topics
from semkin.io.progress import Progress

MAX_CANDIDATES = 1000
_TIE = 1e-6  # Scores this close are equal but for rounding.

# Given "documents" or "passages", a source and a target: each method's (queries, candidates).
Scorer = Callable[[str, str, str], Mapping[str, NDArray[np.floating]]]


class Split(NamedTuple):
    fitted: Topics
    held_out: Topics


class Result(NamedTuple):
    """A row of `retrieval.tsv`."""

    method: str
    source: str
    target: str
    queries: int
    candidates: int
    p_at_1: float
    ci_low: float
    ci_high: float
    mrr: float


def draw_splits(topics: int, fraction: float, number: int, seed: int) -> list[Split]:
    size, splits = min(max(round(fraction * topics), 2), topics - 2), []
    for split in range(number):
        order = np.random.default_rng([seed, split]).permutation(topics)
        splits.append(Split(order[size:][:MAX_FITTED_TOPICS], order[:size][:MAX_CANDIDATES]))
    return splits


def true_ranks(scores: NDArray[np.floating]) -> NDArray[np.int64]:
    """The rank of candidate i for query i. Ties count against it."""
    return np.asarray((~(scores < scores.diagonal()[:, None] - _TIE)).sum(axis=1))


def evaluate(
    fit: Callable[[Split], Scorer],
    languages: list[str],
    splits: list[Split],
    kinds: Sequence[str] = ("documents", "passages"),
) -> Iterator[tuple[str, Result]]:
    """Yield each kind of query with a result per direction, then one for "all" directions."""
    ranks: dict[tuple[str, str, str, str], list[NDArray[np.int64]]] = defaultdict(list)
    progress = Progress("splits", len(splits))
    for split in splits:
        with threadpool_limits(1):  # The number of BLAS threads could change the order of a sum.
            score = fit(split)
            for kind, pair in product(kinds, permutations(languages, 2)):
                for method, scores in score(kind, *pair).items():
                    ranks[kind, method, *pair].append(true_ranks(scores))
                    ranks[kind, method, "all", "all"].append(ranks[kind, method, *pair][-1])
        progress.advance()
    topics = len(np.unique([split.held_out for split in splits]))
    for (kind, method, source, target), found in sorted(ranks.items(), key=lambda e: e[0][:2]):
        every = np.concatenate(found)
        hits, mrr = float(np.mean(every == 1)), float(np.mean(1 / every))
        sizes = len(every), len(found[0])
        yield kind, Result(method, source, target, *sizes, hits, *wilson(hits, topics), mrr)


def wilson(share: float, units: int) -> tuple[float, float]:
    """Wilson's 95% interval. A topic is one unit, however many times it was asked for."""
    shrinkage = NormalDist().inv_cdf(0.975) ** 2 / units
    centre = (share + shrinkage / 2) / (1 + shrinkage)
    margin = math.sqrt(shrinkage * share * (1 - share) + shrinkage**2 / 4) / (1 + shrinkage)
    return max(min(centre - margin, share), 0.0), min(max(centre + margin, share), 1.0)
