"""Compare ready-made vectors from Python. `semkin compare` is a front on this."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any
from unicodedata import normalize

from semkin.config.languages import lineage, tidy_code
from semkin.config.settings import check_groups, load_settings
from semkin.inference.atlas.layout import grow_tree, newick
from semkin.io.errors import UserError
from semkin.io.files import StrPath, user_path
from semkin.io.progress import log
from semkin.lexicon.citation import bare_word
from semkin.lexicon.reading import BUNDLED, Concept, read_lexicon
from semkin.lexicon.selection import Selection, select_concepts
from semkin.planning.needs import check_draws
from semkin.rsa import contrasts
from semkin.rsa.domains import ClassScore, class_scores
from semkin.rsa.measures import measure_pairs
from semkin.rsa.panel import Design, Panel
from semkin.rsa.permutations import permutation_tests
from semkin.rsa.results import Results
from semkin.rsa.scores import score_pairs
from semkin.rsa.space import Space
from semkin.rsa.spelling import Unalike, scores_without_alike_words
from semkin.rsa.subsamples import subsample_pairs
from semkin.rsa.table import Measurement, Similarity, measures_table, similarity_table
from semkin.rsa.words import Neighbours, WordScore, neighbours, word_scores
from semkin.text.identity import check_columns
from semkin.vectors.counts import check_counts, declares_order
from semkin.vectors.identity import check_vector_files
from semkin.vectors.ready_made import Given, check_file, take_vectors
from semkin.vectors.wanted import Wanted


class Comparison:
    """Languages on their concepts. Each method gives the rows of one of a run's tables."""

    def __init__(self, selection: Selection, panel: Panel, pairwise: bool) -> None:
        self._pairwise = pairwise
        self.concepts, self.dropped, self._panel = selection.kept, selection.drops, panel

    @cached_property
    def _scores(self) -> Results:
        return score_pairs(self._panel, self._panel.pairs)

    def table(self, *, paper_only: bool = False, tests: bool = True) -> list[Similarity]:
        """`paper_only` skips the frequency controls. `tests` are most of the time taken."""
        panel = self._panel
        scores = score_pairs(panel, panel.pairs, ["similarity"]) if paper_only else self._scores
        ranked = [
            code
            for code, own in panel.spaces.items()
            if own.counts is None and own.adjusted is not None
        ]
        if ranked and not paper_only:
            log.warning("rank in the file stands in for word frequency in %s", ", ".join(ranked))
        if tests:
            found = permutation_tests(panel, panel.pairs, by_frequency=not paper_only)
        else:
            found = subsample_pairs(panel, panel.pairs)
        return similarity_table(panel, scores, found, pairwise=self._pairwise)

    def measures(self) -> list[Measurement]:
        return measures_table(self._panel, measure_pairs(self._panel, self._panel.pairs))

    def groups(self, groups: contrasts.Groups) -> list[contrasts.GroupMean]:
        return list(contrasts.group_means(self._panel, self._scores, self._means(groups)))

    def differences(self, groups: contrasts.Groups | None = None) -> list[contrasts.Difference]:
        """Between pairs or, if `groups` are given, between their means."""
        means = self._means(groups) if groups else contrasts.single_pairs(self._panel.pairs)
        return list(contrasts.differences(self._panel, self._scores, means))

    def spelling(self) -> list[Unalike]:
        return list(scores_without_alike_words(self._panel))

    def words(self) -> list[WordScore]:
        return list(word_scores(self._panel, self._scores))

    def neighbours(self) -> list[Neighbours]:
        return list(neighbours(self._panel))

    def domains(self) -> list[ClassScore]:
        classes = {kind: [getattr(c, kind) for c in self.concepts] for kind in ("domain", "pos")}
        return list(class_scores(self._panel, classes))

    def tree(self) -> str:
        """In Newick format."""
        return newick(grow_tree(self._panel, self._scores))

    def _means(self, groups: contrasts.Groups) -> contrasts.Means:
        if stray := {code for own in groups.values() for code in own} - self._panel.spaces.keys():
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
        statistics: `distance`, `draws`, `fraction` or `concepts`, as in the workflow's settings.
    """
    if len(vectors) < 2:
        raise UserError("There is nothing to compare. Give the vectors of two languages or more.")
    if threads < 1:
        raise UserError(f"threads is {threads}. Give a whole number above zero.")
    given = {"languages": list(vectors), "statistics": statistics}
    settings = load_settings(given | ({} if seed is None else {"seed": seed}))
    pairwise = settings["statistics"]["concepts"] == "pairwise"
    sources = dict(zip(settings["languages"], vectors.values(), strict=True))
    counts = _counts_by_language(counts or {}, list(sources))
    if isinstance(lexicon, Mapping):
        concepts, place = _listed_concepts(lexicon, list(sources)), "the lexicon"
    else:
        place = str(user_path(lexicon or BUNDLED))
        concepts = read_lexicon(Path(place), list(sources))
    check_draws(len(sources), len(concepts), settings["statistics"]["draws"])
    files = {c: user_path(own) for c, own in sources.items() if isinstance(own, str | os.PathLike)}
    for path in files.values():
        check_file(path)
    for own in counts.values():
        check_counts(own)
    columns = {code: [concept.entries[code] for concept in concepts] for code in sources}
    if check_languages:
        if lexicon and not isinstance(lexicon, Mapping):
            check_columns(columns, place)
        check_vector_files(files, columns)
    taken, look_ups = {}, {}
    for code, source in sources.items():
        entries = columns[code]
        wanted = Wanted(code, entries)
        taken[code] = take_vectors(code, source, wanted, counts=counts.get(code))
        look_ups[code] = taken[code].look_up(code, entries)
    selection = select_concepts(concepts, look_ups, place, pairwise=pairwise)
    where = "two languages or more" if pairwise else "every language"
    log.info("%s of %s concepts are usable in %s", len(selection.kept), len(concepts), where)
    for code in sources:
        if lost := ", ".join(f"{n} for '{why}'" for why, n in selection.lost(code).most_common()):
            log.info("%s loses %s", code, lost)
    spaces = (Space.select(code, taken[code], selection.words(code)) for code in sources)
    return Comparison(selection, Panel(spaces, Design.of(settings), threads), pairwise)


def _counts_by_language(
    counts: StrPath | Mapping[str, StrPath], codes: Sequence[str]
) -> dict[str, StrPath]:
    if not isinstance(counts, Mapping):
        if not declares_order(counts) and "{language}" not in str(counts):
            raise UserError(
                f"counts ({counts}) gives every language the same file. Put {{language}} in it, or "
                "name the language of each file."
            )
        return {code: str(counts).replace("{language}", code) for code in codes}
    for code, own in counts.items():
        if tidy_code(code) not in codes:
            raise UserError(f"There are counts for {code}, which is not among the languages.")
        if not isinstance(own, str | os.PathLike):
            raise UserError(
                f'The counts for {code} must be a path or "order". Give numbers with their '
                "vectors, as (words, array, counts)."
            )
    return {tidy_code(code): own for code, own in counts.items()}


def _listed_concepts(lists: Mapping[str, Sequence[str]], codes: Sequence[str]) -> list[Concept]:
    """A variety that has no list of its own takes its base's, as it would a file's column."""
    by_code = {tidy_code(str(key)).lower(): words for key, words in lists.items()}
    columns = []
    for code in codes:
        if not (keys := [key for key in lineage(code.lower()) if key in by_code]):
            raise UserError(
                f"The lexicon has no list for {code}, but only for {', '.join(map(str, lists))}. "
                "Add one, or leave that language out."
            )
        if isinstance(words := by_code[keys[0]], str):
            raise UserError(f"The lexicon has one string for {code}. Give a list of words.")
        columns.append(list(words))
    if len(set(map(len, columns))) > 1:
        sizes = ", ".join(f"{len(own)} in {code}" for code, own in zip(codes, columns, strict=True))
        raise UserError(f"The lexicon's lists must be equally long, but there are {sizes}.")
    concepts: dict[str, Concept] = {}
    for number, row in enumerate(zip(*columns, strict=True), 1):
        entries = [normalize("NFC", word).strip() if isinstance(word, str) else "" for word in row]
        label = (
            entries[0] if entries[0] and entries[0] not in concepts else f"{entries[0]} ({number})"
        )
        concepts[label] = Concept(
            label, "", "", dict(zip(codes, map(bare_word, entries, codes), strict=True))
        )
    return list(concepts.values())
