"""`semkin examples`: lines of a run's corpus that hold a word."""

import argparse
import sys
from collections.abc import Sequence
from typing import Any

from semkin.api.concordance import LINES, examples
from semkin.commands.arguments import DEFAULT, language_code, positive
from semkin.io.errors import UserError
from semkin.io.tables import print_rows
from semkin.text.examples import WIDTH, Example


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("words", nargs="+", metavar="WORD", help="a word, in any of its forms")
    add("--language", required=True, type=language_code, help="the word's, such as en (required)")
    add("--lines", type=positive, default=LINES, metavar="N", help=f"the most to show {DEFAULT}")
    add("--width", type=positive, default=WIDTH, metavar="N", help=f"of each side {DEFAULT}")
    add("--results", default="results", help=f"the run's folder of results {DEFAULT}")


def main(words: list[str], language: str, **options: Any) -> None:
    found = examples(words, language, **options)
    if rows := [example for listed in found.values() for example in listed]:
        _print_aligned(rows) if sys.stdout.isatty() else print_rows([Example._fields, *rows])
    if lacking := [word for word in words if not found[word]]:
        raise UserError(
            f"The {language} corpus has no example of {', '.join(lacking)}. It may be a stop word, "
            "or more than one word."
        )


def _print_aligned(rows: Sequence[Example]) -> None:
    """For a terminal, with the words under each other and in bold."""
    from rich.cells import cell_len

    left = max(cell_len(row.before) for row in rows)
    right = max(cell_len(row.word + row.after) for row in rows)
    for text, place, before, word, after in rows:
        line = f"{' ' * (left - cell_len(before))}{before}\033[1m{word}\033[0m{after}"
        source = "".join(filter(str.isprintable, f"{text}, {place}"))
        print(f"{line}{' ' * (right - cell_len(word + after))}  {source}")
