"""`semkin change`: the words that changed between periods, the most changed first."""

import argparse
from typing import Any

from semkin.analyses.change import findings
from semkin.api.periods import change
from semkin.commands.arguments import (
    add_language_check,
    add_reading,
    add_selection,
    add_threads,
    language_and_path,
    positive,
)
from semkin.config.languages import tidy_code
from semkin.config.settings import load_settings
from semkin.io.errors import UserError
from semkin.io.files import user_path
from semkin.io.progress import log
from semkin.io.tables import print_rows
from semkin.presentation.naming import Look


def add_arguments(parser: argparse.ArgumentParser) -> None:
    defaults, add = load_settings({}), parser.add_argument
    add(
        "periods",
        nargs="+",
        type=language_and_path,
        metavar="PERIOD=PATH",
        help="a code such as en-1960, with a file, folder or quoted glob of its texts; give the "
        "periods in their order, and repeat one for more paths",
    )
    add(
        "--output",
        metavar="FOLDER",
        help="also write all the tables there, with those of names and of new and lost words "
        "(default: only print the table of words)",
    )
    add(
        "--lemmas",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="count words by their dictionary forms (default: on)",
    )
    add_reading(parser)
    add_selection(parser, by_period=True)
    add("--unit", metavar="FIELD", help="what counts as one text (default: a file or a record)")
    add(
        "--min-count",
        type=positive,
        metavar="N",
        help=f"the uses that a word needs in a period (default: {defaults['change']['min_count']})",
    )
    add("--seed", type=int, metavar="N", help=f"of the deals (default: {defaults['seed']})")
    add_language_check(parser)
    add_threads(parser)


def main(periods: list[tuple[str, str]], select: dict[str, Any] | None, **options: Any) -> None:
    paths = {code: [user_path(path) for c, path in periods if c == code] for code, _ in periods}
    conditions: dict[str, dict[str, Any]] = {}
    for name, condition in (select or {}).items():
        code, colon, field = name.partition(":")
        for period in [tidy_code(code)] if colon else paths:
            if (field or name) in conditions.setdefault(period, {}):
                raise UserError(f"--select gives {field or name} twice for {period}. Keep one.")
            conditions[period][field or name] = condition
    found, look = change(paths, select=conditions, **options), Look(list(paths))
    print_rows([found.words.columns, *(row.values() for row in found.words)])
    log.info("%s %s", findings.answer(found.periods, look), findings.about_words(found.words))
    for caution in findings.cautions(found.periods, look):
        log.warning("note: %s", caution)
    if not options["output"] and (found.names or found.frequency):
        log.info(
            "note: --output FOLDER also gives the names (%s), and the new and lost words (%s)",
            *(f"{len(rows):,}" for rows in (found.names, found.frequency)),
        )
