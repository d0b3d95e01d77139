"""`semkin align`: the documents of two collections that belong together."""

import argparse
from typing import Any

from semkin.api.documents import align
from semkin.commands.arguments import (
    DEFAULT,
    add_language_check,
    add_selection,
    add_threads,
    language_and_path,
)
from semkin.documents.encoder import AUTO_PROMPT
from semkin.documents.pairing.pairs import Pair
from semkin.io.tables import print_rows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "collections",
        nargs=2,
        type=language_and_path,
        metavar="LANGUAGE=PATH",
        help="a file of records, or a folder of texts, in any format that semkin reads",
    )
    parser.add_argument(
        "--false-share",
        type=share,
        metavar="SHARE",
        help="the share of false pairs to accept, such as 0.05 or 5%% (default: keep each pair "
        "that is probably true)",
    )
    parser.add_argument(
        "--model", help="a model that the target `retrieval` fitted, to use too (default: none)"
    )
    parser.add_argument(
        "--encoder",
        help="a sentence encoder's name on Hugging Face or its folder, to use too (default: none, "
        "or the model's)",
    )
    parser.add_argument(
        "--encoder-prompt",
        default=AUTO_PROMPT,
        metavar="TEXT",
        help=f"what to put before each text that --encoder reads; auto is its own prompt {DEFAULT}",
    )
    parser.add_argument(
        "--encoder-revision",
        metavar="REVISION",
        help="the branch, tag or commit of --encoder on Hugging Face (default: main)",
    )
    add_selection(parser)
    add_language_check(parser)
    add_threads(parser)


def share(text: str) -> float:
    return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)


def main(**options: Any) -> None:
    print_rows([Pair._fields, *align(**options)])
