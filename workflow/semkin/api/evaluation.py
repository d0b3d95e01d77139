"""Score vectors against people's ratings. `semkin evaluate` is a front on this."""

import os
from collections.abc import Mapping
from functools import cache

from semkin.config.languages import tidy_code
from semkin.inference.agreement import Agreement, rate
from semkin.io.errors import UserError
from semkin.io.files import StrPath, user_path
from semkin.lexicon.ratings import Setting, assign_files, read_ratings
from semkin.lexicon.reading import BUNDLED, read_lexicon
from semkin.vectors.ready_made import Given, check_file, take_words
from semkin.vectors.wanted import Wanted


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
    given = {tidy_code(code): own for code, own in vectors.items()}
    if not given:
        raise UserError("There is nothing to evaluate. Give the vectors of a language.")
    concepts = cache(lambda: read_lexicon(user_path(lexicon or BUNDLED), list(given)))
    if lexicon:
        concepts()  # Its faults must show, even if no table needs it.
    tables = read_ratings(assign_files(ratings, list(given)), concepts)
    for own in given.values():
        if isinstance(own, str | os.PathLike):
            check_file(user_path(own))

    wanted = {code: [word for table in tables for word in table.words(code)] for code in given}
    taken = ((c, take_words(c, given[c], Wanted(c, words))) for c, words in wanted.items() if words)
    return rate(tables, taken)[0]
