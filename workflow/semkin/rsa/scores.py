"""The paper's score and the adjusted one, for pairs of languages and for each of their words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.rsa import results, texts
from semkin.rsa.blas import one_thread
from semkin.rsa.correlation import row_sums, score_series, word_correlations
from semkin.rsa.effects import fit_concept_effects
from semkin.rsa.geometry import Matrix
from semkin.rsa.jackknife import Estimate, Series, estimate, interval
from semkin.rsa.levels import MIN_LANGUAGES, Levels
from semkin.rsa.panel import SCORES, LanguagePair, Panel, Score
from semkin.rsa.texts import Source


@dataclass(frozen=True)
class Scores:
    """A panel with the scores of some of its pairs. Every analysis starts from one.

    A pair has these arrays for each score, which hold NaN if the pair lacks that score:

    - "<score>": its jackknife series, comparable between pairs even if their concepts differ.
    - "<score> by word": its value for each concept.
    - "<score> alone": its value and interval on the pair's concepts, with no effects fitted.

    If any language has refits, "texts" has the adjusted score's `text_changes`. The errors of that
    score, and of its excess, then cover the choice of texts as well as that of concepts.
    """

    panel: Panel
    by_pair: results.Results

    def __getitem__(self, pair: LanguagePair) -> results.Arrays:
        return self.by_pair[pair]

    @cached_property
    def levels(self) -> Levels | None:
        """The languages' levels in the headline score, if all pairs of enough are scored."""
        panel, place = self.panel, {code: n for n, code in enumerate(self.panel.spaces)}
        if len(place) < MIN_LANGUAGES or list(self.by_pair) != panel.pairs:
            return None
        scores = np.array([self[pair][panel.headline][0] for pair in panel.pairs])
        with one_thread():
            return Levels(scores, [(place[a], place[b]) for a, b in panel.pairs])

    @cached_property
    def _excess(self) -> dict[LanguagePair, Series]:
        pairs, series = list(self.by_pair), np.full((len(self.by_pair), 2), np.nan)
        if self.levels:
            series = np.array([self[pair][self.panel.headline] for pair in pairs])
            with one_thread():
                series = np.column_stack([self.levels.excess, self.levels.of_excess(series[:, 1:])])
        return dict(zip(pairs, series, strict=True))

    def series(self, pairs: Sequence[LanguagePair], score: Score) -> Series:
        """The jackknife series over concepts of a score's mean over some pairs."""
        each = (self._excess[pair] if score == "excess" else self[pair][score] for pair in pairs)
        return np.asarray(sum(each) / len(pairs))

    def values(self, score: Score) -> Matrix:
        """One for each pair."""
        return np.array([self.series([pair], score)[0] for pair in self.by_pair])

    def text_sources(
        self, means: Sequence[Sequence[LanguagePair]], score: Score
    ) -> Iterator[Source]:
        """What each independent sample of texts does to some means of a score."""
        levels = self.levels if score == "excess" else None
        if (self.panel.headline if levels else score) != "adjusted":
            return
        pairs = list(self.by_pair if levels else dict.fromkeys(chain(*means)))
        if "texts" not in self[pairs[0]]:
            return
        sides, row = (
            np.array([self[p]["texts"] for p in pairs]),
            {p: n for n, p in enumerate(pairs)},
        )
        rows, sizes = [row[pair] for pair in chain(*means)], np.array(list(map(len, means)))
        names = np.array(pairs)
        for codes in texts.sources(self.panel, dict.fromkeys(chain(*pairs))):
            moved, (at, side) = np.zeros(sides[:, 0].shape), np.nonzero(np.isin(names, codes))
            np.add.at(moved, at, sides[at, side])
            if levels:
                moved = levels.of_excess(moved.reshape(len(pairs), -1)).reshape(moved.shape)
            totals = np.add.reduceat(moved[rows], np.cumsum(sizes) - sizes)
            yield Source(
                min(self.panel.spaces[c].folds for c in codes), totals / sizes[:, None, None]
            )

    def estimates(self, means: Sequence[Sequence[LanguagePair]], score: Score) -> list[Estimate]:
        """A score's mean over each list of pairs, with its interval."""
        series = np.array([self.series(pairs, score) for pairs in means])
        concepts = np.array(list(map(self.panel.used, means)))
        return _estimates(series, concepts, self.text_sources(means, score))

    def estimate(self, pairs: Sequence[LanguagePair], score: Score) -> Estimate:
        return self.estimates([pairs], score)[0]

    def cells(self, pairs: Sequence[LanguagePair]) -> list[float | None]:
        """For a table's row: the number of concepts, then each score's mean and its interval."""
        estimates = (self.estimate(pairs, score) for score in SCORES)
        return [self.panel.used(pairs), *(cell for cells in estimates for cell in cells)]

    def level_estimates(self) -> dict[str, Estimate]:
        """Each language's level, if there are enough languages to tell."""
        if not (levels := self.levels):
            return {}
        pairs, score = self.panel.pairs, self.panel.headline

        def moved(changes: texts.Changes) -> texts.Changes:
            return levels.of_levels(changes.reshape(len(pairs), -1)).reshape(-1, *changes.shape[1:])

        deviations = moved(np.array([self[pair][score][1:] for pair in pairs]))
        sources = self.text_sources([[pair] for pair in pairs], score)
        found = _estimates(
            np.column_stack([levels.values, deviations]),
            np.array([space.present.sum() for space in self.panel.spaces.values()]),
            (Source(folds, moved(changes)) for folds, changes in sources),
        )
        return dict(zip(self.panel.spaces, found, strict=True))

    def replicates(self, score: Score, draws: int, random: np.random.Generator) -> Matrix:
        """(draws, pairs): scores drawn at random around their values, with their joint errors."""
        means = [[pair] for pair in self.by_pair]
        series = np.array([self.series(pairs, score) for pairs in means])
        with one_thread():
            drawn = (
                series[:, 0] + random.normal(size=(draws, series.shape[1] - 1)) @ series[:, 1:].T
            )
            for folds, changes in self.text_sources(means, score):
                # So few folds leave the variance itself unsure, as in Student's distribution.
                spread = np.sqrt((folds - 1) / random.chisquare(folds - 1, (draws, 1)))
                drawn += spread * random.normal(size=(draws, changes.shape[1])) @ changes[..., 0].T
        return np.asarray(drawn)

    def save(self, path: StrPath) -> None:
        results.save_results(self.by_pair, path, design=self.panel.design._asdict())

    @classmethod
    def load(cls, path: StrPath, spaces: Iterable[StrPath], threads: int = 1) -> "Scores":
        design = store.Reader(path, results.FORMAT).facts["design"]
        return cls(Panel.load(spaces, design, threads), results.load_results([path]))


def _estimates(
    series: Matrix, concepts: NDArray[np.int64], sources: Iterable[Source]
) -> list[Estimate]:
    def squares(deviations: Matrix) -> Matrix:
        return np.asarray(np.vecdot(deviations, deviations))

    with one_thread():
        errors = texts.widen(squares(series[:, 1:]), concepts.astype(float) - 1, sources, squares)
    return list(map(interval, series[:, 0].tolist(), *errors))


def score_pairs(
    panel: Panel,
    pairs: Sequence[LanguagePair] | None = None,
    scores: Sequence[Score] = SCORES,
    *,
    fit: bool = True,
    over_texts: bool = True,
) -> Scores:
    """Score `pairs`, or all of the panel's.

    Args:
        fit: whether to fit the effects of concepts, where pairs have different ones.
        over_texts: whether to use the refits that the languages have.
    """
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
    adjusted = [pair for pair in by_pair if "adjusted" in scores and panel.has(pair, "adjusted")]
    if over_texts and any(panel.spaces[code].folds for code in chain(*adjusted)):
        changes = dict(zip(adjusted, texts.text_changes(panel, adjusted), strict=True))
        for pair, arrays in by_pair.items():
            arrays["texts"] = changes.get(pair, np.zeros_like(changes[adjusted[0]]))
    return Scores(panel, by_pair)
