"""The kinds of argument that several commands take."""

import argparse
import os
import re
from collections import Counter
from typing import Any

from semkin.config.languages import PATTERN, tidy_code
from semkin.io.errors import UserError

DEFAULT = "(default: %(default)s)"


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above zero")
    return int(text)


def language_code(text: str) -> str:
    if not re.fullmatch(PATTERN, code := tidy_code(text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a language code, such as en or pt-BR")
    return code


def language_and_path(text: str) -> tuple[str, str]:
    language, _, path = text.partition("=")
    if not path:
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form en=PATH")
    return language_code(language), path


def add_threads(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--threads",
        type=positive,
        default=os.cpu_count() or 1,
        metavar="N",
        help="how many cores to use; no result depends on it (default: all)",
    )


def add_language_check(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--no-check-languages",
        dest="check_languages",
        action="store_false",
        help="accept input that seems to be in another language than its code (default: refuse it)",
    )


def add_reading(parser: argparse.ArgumentParser) -> None:
    from semkin.text import stopwords  # The commands that read no text should not wait for it.

    add = parser.add_argument
    add("--forms", metavar="TABLE", help="forms and the words to count them under (default: none)")
    add(
        "--stop-words",
        default=stopwords.DEFAULT,
        metavar="LIST",
        help=f"the words to leave out: semkin, nltk, none or a file {DEFAULT}",
    )
    add("--tokenized", action="store_true", help="split at white space only (default: off)")
    add(
        "--wrapped",
        action=argparse.BooleanOptionalAction,
        help="whether a document runs on over line ends, up to an empty line (default: told from "
        "the text)",
    )


def add_selection(parser: argparse.ArgumentParser, by_period: bool = False) -> None:
    prefix = ", and write en-1960:year=1960..1969 for one period" * by_period
    parser.add_argument(
        "--metadata", metavar="TABLE", help="a table with a row for each file or id (default: none)"
    )
    parser.add_argument(
        "--select",
        action=_Condition,
        metavar="FIELD=VALUE",
        help="read only texts with this value, or in a range such as year=1840..1879; repeat it "
        f"for more fields or values{prefix} (default: all texts)",
    )


class _Condition(argparse.Action):
    """Gathers conditions in the form that the setting `corpus.select` has for a language."""

    def __call__(self, _: Any, options: argparse.Namespace, given: Any, __: Any = None) -> None:
        name, _, value = given.partition("=")
        select = options.select = options.select or {}
        lowest, dots, highest = value.partition("..")
        if not value or (name in select and (dots or isinstance(select[name], dict))):
            raise argparse.ArgumentError(self, f"{given!r} is not FIELD=VALUE, or its only range")
        span = {"from": lowest or None, "to": highest or None}
        select[name] = span if dots else [*select.get(name, ()), value]


def one_file_each(vectors: list[tuple[str, str]]) -> dict[str, str]:
    if repeated := [code for code, n in Counter(code for code, _ in vectors).items() if n > 1]:
        raise UserError(
            f"{repeated[0]} is given twice. Give each its own name, as in {repeated[0]}-a=FILE."
        )
    return dict(vectors)
