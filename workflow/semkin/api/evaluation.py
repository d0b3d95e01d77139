"""Score vectors against people's ratings. `semkin evaluate` calls this."""

import os
from collections.abc import Iterator, Mapping

from semkin.analyses.ratings.agreement import Agreement, rate
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.lexicon.ratings import Setting, assign_files, read_ratings
from semkin.study import Study
from semkin.vectors.ready_made import Given, take_words
from semkin.vectors.wanted import Wanted
from semkin.vectors.word_vectors import Vectors


def evaluate(
    vectors: Mapping[str, Given], ratings: Setting, lexicon: StrPath | None = None
) -> list[Agreement]:
    """Spearman's correlation between cosines and ratings, for each language and each of its tables.

    Vectors that are set against one table, such as `en-old` and `en-new`, are scored on the pairs
    that all of them have.

    Args:
        vectors: by language code, anything that `compare` takes.
        ratings: a table's path, which may hold `{language}`; a list of those; or a map by language.
        lexicon: for tables of concepts, the lexicon that has their words. By default, ours.
    """
    if not vectors:
        raise UserError("There is nothing to evaluate. Give the vectors of a language.")
    settings = {"languages": list(vectors), "lexicon": lexicon and os.fspath(lexicon)}
    study = Study(settings, vectors=list(vectors.values()))
    if lexicon:
        study.concepts  # noqa: B018 (Its faults must show, even if no table needs it.)
    tables = read_ratings(assign_files(ratings, list(study.languages)), lambda: study.concepts)
    study.check_vectors()

    def rated_vectors() -> Iterator[tuple[str, Vectors]]:
        for code, language in study.languages.items():
            words = [word for table in tables for word in table.words(code)]
            if words and language.vectors is not None:
                yield code, take_words(code, language.vectors, Wanted(code, words))

    return rate(tables, rated_vectors())[0]
