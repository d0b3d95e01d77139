"""The paper's score and the adjusted one, for pairs of languages and for each of their words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.rsa import results
from semkin.rsa.blas import one_thread
from semkin.rsa.correlation import row_sums, score_series, word_correlations
from semkin.rsa.effects import fit_concept_effects
from semkin.rsa.jackknife import Estimate, Series, estimate
from semkin.rsa.panel import SCORES, Pair, Panel, Score


@dataclass(frozen=True)
class Scores:
    """A panel with the scores of some of its pairs. Every analysis starts from one.

    A pair has these arrays for each score, which hold NaN if the pair lacks that score:

    - "<score>": its jackknife series, comparable between pairs even if their concepts differ.
    - "<score> by word": its value for each concept.
    - "<score> alone": its value and interval on the pair's concepts, with no effects fitted.
    """

    panel: Panel
    by_pair: results.Results

    def __getitem__(self, pair: Pair) -> results.Arrays:
        return self.by_pair[pair]

    def series(self, pairs: Sequence[Pair], score: Score) -> Series:
        """The series of a score's mean over some pairs."""
        return np.asarray(sum(self[pair][score] for pair in pairs) / len(pairs))

    def estimate(self, pairs: Sequence[Pair], score: Score) -> Estimate:
        return estimate(self.series(pairs, score), self.panel.used(pairs))

    def cells(self, pairs: Sequence[Pair]) -> list[float | None]:
        """For a table's row: the number of concepts, then each score's mean and its interval."""
        estimates = (self.estimate(pairs, score) for score in SCORES)
        return [self.panel.used(pairs), *(cell for cells in estimates for cell in cells)]

    def save(self, path: StrPath) -> None:
        results.save_results(self.by_pair, path, design=self.panel.design._asdict())

    @classmethod
    def load(cls, path: StrPath, spaces: Iterable[StrPath], threads: int = 1) -> "Scores":
        design = store.Reader(path, results.FORMAT).facts["design"]
        return cls(Panel.load(spaces, design, threads), results.load_results([path]))


def score_pairs(
    panel: Panel,
    pairs: Sequence[Pair] | None = None,
    scores: Sequence[Score] = SCORES,
    *,
    fit: bool = True,
) -> Scores:
    """Score `pairs`, or all of the panel's. Without `fit`, no effects of concepts are fitted."""
    by_pair: results.Results = {pair: {} for pair in pairs or panel.pairs}
    unknown = np.full(1 + len(panel.concepts), np.nan)
    for score in scores:
        names = score, f"{score} by word", f"{score} alone"
        for arrays in by_pair.values():
            arrays.update(zip(names, (unknown, unknown[1:], unknown[:3]), strict=True))
        if not (scored := [pair for pair in by_pair if panel.has(pair, score)]):
            continue
        shared, series = np.array(list(map(panel.shared, scored))), []
        for pair, keep, sums in zip(scored, shared, row_sums(panel, scored, score), strict=True):
            sums = sums[:, keep]
            series.append(score_series(sums, keep))
            if np.isnan(series[-1]).any():
                raise UserError(
                    f"In {pair[0]} or {pair[1]} all the words are equally far apart, so there is "
                    "nothing to correlate. Use more text, concepts or dimensions."
                )
            by_pair[pair][f"{score} by word"] = word_correlations(sums, keep)
            by_pair[pair][f"{score} alone"] = np.array(estimate(series[-1], sums.shape[1]))
        with one_thread():
            fitted = fit_concept_effects(np.array(series), shared) if fit else series
        for pair, pair_series in zip(scored, fitted, strict=True):
            by_pair[pair][score] = pair_series
    return Scores(panel, by_pair)
