"""The `semkin` command: its arguments. The work is in `semkin.commands`."""

import argparse
import io
import re
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from semkin import __version__
from semkin.config.languages import PATTERN, tidy_code
from semkin.home import OWN_CONFIG, PRESETS

_DOCUMENTS = "results/documents"
_DEFAULT = "default: %(default)s"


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


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("semkin", description="How alike are languages in meaning?")
    parser.add_argument("--version", action="version", version=f"semkin {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    init = commands.add_parser("init", help="write a config file to start from")
    init.add_argument("file", nargs="?", default=OWN_CONFIG, help=_DEFAULT)
    presets = sorted(path.stem for path in PRESETS.glob("*.yaml"))
    init.add_argument("--preset", choices=presets, default="starter", help=_DEFAULT)

    commands.add_parser("run", help="run the workflow here, with Snakemake's options")

    train = commands.add_parser("train", help="train GloVe vectors on some text")
    train.add_argument("text", nargs="+", help="files or folders: text, JSON Lines or dumps")
    train.add_argument("--language", required=True, type=language_code, help="such as en")
    train.add_argument("--output", required=True, help="the vectors, in word2vec's text format")
    train.add_argument("--threads", type=positive, help="default: all cores")
    for name in ("epochs", "min-count", "vocabulary-size", "dimensions", "window"):
        setting = f"glove.{name.replace('-', '_')}"
        train.add_argument(f"--{name}", type=positive, metavar="N", help=f"as {setting}")
    train.add_argument("--x-max", type=float, metavar="X", help="as glove.x_max")
    train.add_argument("--learning-rate", type=float, metavar="X", help="as glove.learning_rate")
    train.add_argument("--seed", type=int, metavar="N")
    train.add_argument("--stop-words", default="nltk", help="nltk (default), none or a file")
    train.add_argument("--tokenized", action="store_true", help="split at white space only")
    train.add_argument("--device", choices=["cpu", "cuda"], help="default: cpu")

    compare = commands.add_parser("compare", help="print the similarity of ready-made vectors")
    compare.add_argument(
        "vectors",
        nargs="+",
        type=language_and_path,
        metavar="LANGUAGE=PATH",
        help="word2vec, GloVe or fastText files, compressed or not",
    )
    compare.add_argument("--lexicon", help="a table or CLDF word list; default: the bundled one")
    compare.add_argument("--draws", type=positive, metavar="N", help="default: 1000")
    compare.add_argument("--distance", choices=["correlation", "cosine"])
    compare.add_argument("--seed", type=int, metavar="N")
    compare.add_argument("--paper-only", action="store_true", help="skip the frequency controls")
    compare.add_argument("--threads", type=positive, help="default: all cores")

    translate = commands.add_parser("translate", help="list the closest words in another language")
    translate.add_argument("words", nargs="+", metavar="WORD")
    for flag, name in (("--from", "source"), ("--to", "target")):
        translate.add_argument(flag, dest=name, required=True, type=language_code, metavar="CODE")
    translate.add_argument("--results", default="results", help=f"a run's folder; {_DEFAULT}")
    translate.add_argument("--top", type=positive, default=5, help=_DEFAULT)

    extract = commands.add_parser("extract", help="print a dump's articles as JSON Lines")
    extract.add_argument("dump", help="MediaWiki XML: plain, .bz2 or .gz")
    extract.add_argument("--language", required=True, help="the wiki's language code, such as it")
    extract.add_argument("--threads", type=positive, help="default: all cores")

    match = commands.add_parser("match", help="list the closest documents in every language")
    classify = commands.add_parser("classify", help="give each text's topic")
    for command in (match, classify):
        command.add_argument("files", nargs="*", default=["-"], help="default: standard input")
        command.add_argument("--language", required=True, type=language_code, help="the texts'")
        command.add_argument("--index", default=f"{_DOCUMENTS}/index.bin", help=_DEFAULT)
    match.add_argument("--top", type=positive, default=5, help=f"for each language; {_DEFAULT}")

    index = commands.add_parser("index", help="index a collection with a fitted model")
    index.add_argument(
        "collections",
        nargs="+",
        type=language_and_path,
        metavar="LANGUAGE=PATH",
        help="JSON Lines, a dump, or a folder of text files",
    )
    index.add_argument("--model", default=f"{_DOCUMENTS}/model.bin", help=_DEFAULT)
    index.add_argument("--output", required=True, help="the index to write")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    options: dict[str, Any] = {"command": "run", "options": arguments[1:]}
    if arguments[:1] != ["run"]:
        options = vars(build_parser().parse_args(arguments))
    from semkin.io.jobs import flushed_output, job  # --help need not wait for it.

    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # `semkin extract ... | head` ends quietly.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    with job(), flushed_output():
        import_module(f"semkin.commands.{options.pop('command')}").main(**options)
