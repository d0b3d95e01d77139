"""The `semkin` command. Each subcommand has a module in `semkin.commands`."""

import argparse
import io
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from semkin import __version__

COMMANDS = {
    "init": "write a config file to start from",
    "run": "run the workflow in this folder",
    "train": "train word vectors on some text",
    "compare": "print the similarity of ready-made vectors",
    "lexicon": "find the concepts' words in a parallel text",
    "change": "find the words that changed between periods",
    "evaluate": "score vectors against people's ratings of word pairs",
    "translate": "list the closest words in another language",
    "examples": "show lines of a run's corpus that hold a word",
    "extract": "print a dump's articles as JSON Lines",
    "match": "list the closest documents in every language",
    "classify": "give each text's topic",
    "index": "index a collection with a fitted model",
    "align": "pair up two collections of documents",
}


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    parser = argparse.ArgumentParser("semkin", description="How alike are languages in meaning?")
    parser.add_argument("--version", action="version", version=f"semkin {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        commands.add_parser(name, help=purpose)
    name = parser.parse_args(arguments[:1]).command

    # Only now, so that a command waits for no library but its own.
    from semkin.io.jobs import flushed_output, job

    command = import_module(f"semkin.commands.{name}")
    if name == "run":  # It hands most of its options on to Snakemake.
        options = {"options": arguments[1:]}
    else:
        parser = argparse.ArgumentParser(f"semkin {name}", description=COMMANDS[name])
        command.add_arguments(parser)
        options = vars(parser.parse_args(arguments[1:]))
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # `semkin extract ... | head` ends quietly.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    with job(), flushed_output():
        command.main(**options)
