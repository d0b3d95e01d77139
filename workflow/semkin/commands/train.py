"""`semkin train`: from text to a file of vectors, without the workflow."""

import argparse
from typing import Any

from semkin.api.training import train
from semkin.commands.arguments import (
    DEFAULT,
    add_language_check,
    add_reading,
    add_selection,
    add_threads,
    language_code,
    positive,
)
from semkin.config.settings import load_settings
from semkin.io.files import user_path
from semkin.io.progress import log

# The settings of `glove` that are options here.
_SETTINGS = {
    "dimensions": (positive, "the length of a vector"),
    "window": (positive, "the words on each side that count as context"),
    "min_count": (positive, "words that occur less often get no vector"),
    "vocabulary_size": (
        positive,
        "keep so many of the most frequent words, in place of --min-count",
    ),
    "epochs": (positive, "GloVe's passes over the counts"),
    "x_max": (float, "the count from which GloVe gives a pair of words its full weight"),
    "learning_rate": (float, "the size of GloVe's first steps"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    defaults, add = load_settings({}), parser.add_argument
    add("text", nargs="+", help="files or folders of text, in any format that the workflow reads")
    add("--language", required=True, type=language_code, help="the text's, such as en (required)")
    add("--output", required=True, help="the vectors' file, in word2vec's text format (required)")
    add(
        "--method",
        choices=["glove", "svd"],
        default="glove",
        help=f"how the vectors are made from the counts {DEFAULT}",
    )
    add(
        "--lemmas", action="store_true", help="count words by their dictionary forms (default: off)"
    )
    add_reading(parser)
    add_selection(parser)
    add_language_check(parser)
    for name, (kind, meaning) in _SETTINGS.items():
        text = f"{meaning} (default: {defaults['glove'][name] or 'not used'})"
        add(f"--{name.replace('_', '-')}", type=kind, metavar="N", help=text)
    add("--device", choices=["cpu", "cuda"], help="where GloVe trains (default: cpu)")
    add("--seed", type=int, metavar="N", help=f"of the random start (default: {defaults['seed']})")
    add_threads(parser)


def main(text: list[str], output: str, **options: Any) -> None:
    given = {name: value for name, value in options.items() if value is not None}
    vectors = train(list(map(user_path, text)), output=output, **given)
    costs = vectors.facts.get("costs")
    cost = f"; the last epoch's cost was {costs[-1]:.6f}" if costs else ""
    log.info("wrote the vectors of %s words to %s%s", f"{len(vectors.words):,}", output, cost)
