"""Compare ready-made vectors from Python. `semkin compare` calls this."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from semkin.analyses.atlas.tree import grow_tree, newick
from semkin.analyses.measures.cognates import Unalike, scores_without_alike_words
from semkin.analyses.measures.domains import ClassScore, class_scores
from semkin.analyses.measures.table import Measurement, measures_table
from semkin.analyses.similarity.table import Level, Similarity, level_table, similarity_table
from semkin.analyses.similarity.words import Neighbours, WordScore, neighbours, word_scores
from semkin.config.languages import tidy_code
from semkin.config.settings import check_groups
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.io.progress import log
from semkin.lexicon.selection import Selection
from semkin.rsa import contrasts
from semkin.rsa.measures import measure_pairs
from semkin.rsa.panel import Design, Panel
from semkin.rsa.permutations import permutation_tests
from semkin.rsa.refits import Refits
from semkin.rsa.scores import Scores, score_pairs
from semkin.rsa.space import Space
from semkin.rsa.subsamples import subsample_pairs
from semkin.study import Study
from semkin.vectors.ready_made import Given, take_vectors
from semkin.vectors.wanted import Wanted


class Comparison:
    """Languages on their concepts. Each method gives the rows of one of a run's tables."""

    def __init__(self, selection: Selection, panel: Panel) -> None:
        self.concepts, self.dropped, self._panel = selection.kept, selection.drops, panel

    @cached_property
    def _scores(self) -> Scores:
        return score_pairs(self._panel)

    def table(self, *, paper_only: bool = False, tests: bool = True) -> list[Similarity]:
        """`paper_only` skips the frequency controls. `tests` are most of the time taken."""
        panel = self._panel
        scores = score_pairs(panel, panel.pairs, ["similarity"]) if paper_only else self._scores
        ranked = [
            code
            for code, space in panel.spaces.items()
            if space.counts is None and space.adjusted is not None
        ]
        if ranked and not paper_only:
            log.warning("rank in the file stands in for word frequency in %s", ", ".join(ranked))
        if tests:
            found = permutation_tests(panel, panel.pairs, by_frequency=not paper_only)
        else:
            found = subsample_pairs(panel, panel.pairs)
        return similarity_table(scores, found)

    def levels(self) -> list[Level]:
        return level_table(self._scores)

    def measures(self) -> list[Measurement]:
        return measures_table(self._panel, measure_pairs(self._panel, self._panel.pairs))

    def groups(self, groups: contrasts.Groups) -> list[contrasts.GroupMean]:
        return list(contrasts.group_means(self._scores, self._means(groups)))

    def differences(self, groups: contrasts.Groups | None = None) -> list[contrasts.Difference]:
        """Between pairs or, if `groups` are given, between their means."""
        means = self._means(groups) if groups else contrasts.single_pairs(self._panel.pairs)
        return list(contrasts.differences(self._scores, means))

    def spelling(self) -> list[Unalike]:
        return list(scores_without_alike_words(self._panel))

    def words(self) -> list[WordScore]:
        return list(word_scores(self._scores))

    def neighbours(self) -> list[Neighbours]:
        return list(neighbours(self._panel))

    def domains(self) -> list[ClassScore]:
        classes = {kind: [getattr(c, kind) for c in self.concepts] for kind in ("domain", "pos")}
        return list(class_scores(self._panel, classes))

    def tree(self) -> str:
        """In Newick format."""
        return newick(grow_tree(self._scores))

    def _means(self, groups: contrasts.Groups) -> contrasts.Means:
        if (
            stray := {code for codes in groups.values() for code in codes}
            - self._panel.spaces.keys()
        ):
            raise UserError(f"A group has {min(stray)}, which is not among the languages compared.")
        check_groups(groups)
        return contrasts.group_pairs(self._panel.pairs, groups)


def compare(
    vectors: Mapping[str, Given],
    lexicon: StrPath | Mapping[str, Sequence[str]] | None = None,
    *,
    counts: StrPath | Mapping[str, StrPath] | None = None,
    check_languages: bool = True,
    seed: int | None = None,
    threads: int = 1,
    **statistics: Any,
) -> Comparison:
    """Look the lexicon's words up in each language's vectors.

    Args:
        vectors: by language code, a file's path, `(words, array)`, `(words, array, counts)`,
            gensim's KeyedVectors or semkin's own Vectors.
        lexicon: a table's path, or lists of words by language. By default, the bundled one.
        counts: by language code, a file of words and their counts, or "order" to declare that the
            most frequent words come first. "order", or a path with `{language}` in it, serves all.
        check_languages: whether to refuse a file of vectors, or a column of the lexicon's file,
            that is plainly in another language than its code.
        statistics: `distance`, `draws`, `fraction`, `concepts` or `texts`, as in the settings.
    """
    if len(vectors) < 2:
        raise UserError("There is nothing to compare. Give the vectors of two languages or more.")
    if threads < 1:
        raise UserError(f"threads is {threads}. Give a whole number above zero.")
    settings: dict[str, Any] = {"languages": list(vectors), "statistics": statistics}
    settings |= {"counts": _counts_setting(counts, vectors), "check_languages": check_languages}
    if seed is not None:
        settings["seed"] = seed
    lists = lexicon if isinstance(lexicon, Mapping) else None
    if isinstance(lexicon, str | os.PathLike):
        settings["lexicon"] = os.fspath(lexicon)
    study = Study(settings, vectors=list(vectors.values()), lexicon=lists)
    study.check_comparison()
    taken = {
        code: take_vectors(
            code, language.vectors, Wanted(code, language.entries), 0, language.counts
        )
        for code, language in study.languages.items()
        if language.vectors is not None
    }
    look_ups = {code: taken[code].look_up(code, study.languages[code].entries) for code in taken}
    selection = study.select_concepts(look_ups)
    where = "two languages or more" if study.pairwise else "every language"
    log.info("%s of %s concepts are usable in %s", len(selection.kept), selection.total, where)
    for code in taken:
        if lost := ", ".join(f"{n} for '{why}'" for why, n in selection.lost(code).most_common()):
            log.info("%s loses %s", code, lost)
    over_texts = study.settings["statistics"]["texts"]
    spaces = (
        Space.select(code, found, selection.words(code), Refits.of(found) if over_texts else None)
        for code, found in taken.items()
    )
    return Comparison(selection, Panel(spaces, Design(**study.design), threads))


def _counts_setting(
    counts: StrPath | Mapping[str, StrPath] | None, languages: Mapping[str, object]
) -> str | dict[str, str] | None:
    if not isinstance(counts, Mapping):
        return os.fspath(counts) if counts else None
    for code, path in counts.items():
        if tidy_code(code) not in map(tidy_code, languages):
            raise UserError(f"There are counts for {code}, which is not among the languages.")
        if not isinstance(path, str | os.PathLike):
            raise UserError(
                f'The counts for {code} must be a path or "order". Give numbers with their '
                "vectors, as (words, array, counts)."
            )
    return {code: os.fspath(path) for code, path in counts.items()}
