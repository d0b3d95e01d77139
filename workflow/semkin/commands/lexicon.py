"""`semkin lexicon`: a lexicon from translations of one text, without a dictionary."""

import argparse
from pathlib import Path
from typing import Any

from semkin.api.induction import induce_lexicon
from semkin.commands.arguments import (
    DEFAULT,
    add_language_check,
    add_threads,
    language_and_path,
    one_file_each,
    positive,
)
from semkin.io.files import user_path
from semkin.io.outputs import check_output
from semkin.io.tables import print_rows
from semkin.lexicon.induction.inducing import InducedWord
from semkin.readers.corpora.passages import read_head
from semkin.text import stopwords


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "texts",
        nargs="+",
        type=language_and_path,
        metavar="LANGUAGE=PATH",
        help="one text in several languages, of which the bundled lexicon knows at least one; its "
        "units are matched by their ids, their line numbers or their topics",
    )
    add(
        "--strengths",
        metavar="FILE",
        help="also write each word's strength and runner-up to this table (default: none)",
    )
    add(
        "--align",
        action="store_true",
        help="first pair the documents, as `semkin align` does (default: off)",
    )
    add(
        "--lemmas",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="count words by their dictionary forms (default: on)",
    )
    add("--forms", metavar="TABLE", help="forms and their words, as corpus.forms (default: none)")
    add(
        "--stop-words",
        default=stopwords.DEFAULT,
        metavar="LIST",
        help=f"the words to leave out: semkin, nltk, none or a file {DEFAULT}",
    )
    add("--tokenized", action="store_true", help="split at white space only (default: off)")
    add("--min-count", type=positive, metavar="N", help="ignore rarer words (default: 5)")
    add_language_check(parser)
    add_threads(parser)


def main(texts: list[tuple[str, str]], strengths: str | None, **options: Any) -> None:
    if strengths:
        inputs = (user_path(path) for _, path in texts)
        check_output(user_path(strengths), inputs, _is_table_of_strengths, "--strengths")
    lexicon = induce_lexicon(one_file_each(texts), **options)
    if strengths:
        lexicon.save_strengths(user_path(strengths))
    rows = ([concept.label, *concept.entries.values()] for concept in lexicon.concepts)
    print_rows([["concept", *lexicon], *rows])


def _is_table_of_strengths(path: Path) -> bool:
    return read_head(path, 100).startswith("\t".join(InducedWord._fields).encode())
