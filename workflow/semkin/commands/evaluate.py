"""`semkin evaluate`: how well vectors agree with people's ratings of word pairs."""

import argparse
import re
from pathlib import Path

from semkin.analyses.ratings.agreement import Agreement
from semkin.api.evaluation import evaluate
from semkin.commands.arguments import language_and_path, one_file_each
from semkin.config.languages import PATTERN, lineage, tidy_code
from semkin.io.errors import UserError
from semkin.io.tables import print_rows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "vectors",
        nargs="+",
        type=language_and_path,
        metavar="LANGUAGE=PATH",
        help="word2vec, GloVe or fastText files, or a run's vectors.bin",
    )
    parser.add_argument(
        "--ratings",
        required=True,
        action="append",
        metavar="[LANGUAGE=]PATH",
        help="a table of word pairs and their scores, which may have {language} in its path; "
        "repeat the option for several (required)",
    )
    parser.add_argument(
        "--lexicon",
        help="the table that has the words for rated pairs of concepts (default: the bundled one)",
    )


def main(vectors: list[tuple[str, str]], ratings: list[str], lexicon: str | None) -> None:
    files = one_file_each(vectors)
    named = list(map(_language_and_table, ratings))
    known = {language for code, _ in vectors for language in lineage(code)}
    if stray := [code for code, _ in named if code and code not in known]:
        raise UserError(f"There are ratings for {stray[0]}, but no vectors. Add {stray[0]}=FILE.")
    by_language = {
        code: [path for language, path in named if not language or language in lineage(code)]
        for code, _ in vectors
    }
    setting = by_language if any(code for code, _ in named) else ratings
    rows = evaluate(files, setting, lexicon)
    if all(row.spearman is None for row in rows):
        raise UserError(
            "Nothing could be scored: too few of the pairs have vectors, or their scores are all "
            "the same. Check that the ratings are in the language of the vectors."
        )
    print_rows([Agreement._fields, *rows])


def _language_and_table(text: str) -> tuple[str, str]:
    code, _, path = text.partition("=")
    named = path and re.fullmatch(PATTERN, tidy_code(code)) and not Path(text).exists()
    return (tidy_code(code), path) if named else ("", text)
