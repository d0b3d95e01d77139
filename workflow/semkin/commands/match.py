"""`semkin match`: the closest indexed documents in every language."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from semkin.commands.arguments import DEFAULT, language_code, positive
from semkin.documents.index import Index, Match, NothingToMatch
from semkin.documents.reading import read_documents, read_queries
from semkin.io.errors import UserError
from semkin.io.progress import log
from semkin.io.tables import print_rows
from semkin.readers.paths import find_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_query_arguments(parser)
    parser.add_argument(
        "--top",
        type=positive,
        default=5,
        metavar="N",
        help=f"how many documents to list for each language {DEFAULT}",
    )


def add_query_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        default=["-"],
        help="files or folders of texts, in any format that semkin reads (default: standard input)",
    )
    parser.add_argument(
        "--language",
        required=True,
        type=language_code,
        help="the language of the texts, such as fr",
    )
    parser.add_argument(
        "--index", default="results/documents/index.bin", help=f"the index to search {DEFAULT}"
    )


def main(files: list[str], language: str, index: str, top: int) -> None:
    answer(files, language, index, lambda found, text: found.match(text, language, top))


def answer(
    files: list[str], language: str, path: str, ask: Callable[[Index, str], Sequence[Match]]
) -> None:
    """Print a table of each query's matches. A query that has none does not stop the others."""
    if not Path(path).is_file():
        raise UserError(
            f"There is no index at {path}. Run the workflow's target `retrieval`, or give --index."
        )
    index, failed = Index.load(path), False
    index.model.analyser(language)
    print_rows([["file", *Match._fields]])
    for source in files:
        try:
            for name, text in _queries(source, language):
                try:
                    print_rows([name, *match] for match in ask(index, text))
                except NothingToMatch as error:
                    log.error("error: %s: %s", name, error)
                    failed = True
        except UserError as error:
            log.error("error: %s", error)
            failed = True
    if failed:
        sys.exit(1)


def _queries(source: str, language: str) -> Iterator[tuple[str, str]]:
    """Each text, named by its file or, in a folder or a file of records, by its id."""
    if Path(source).is_dir():
        return ((d.id, d.text) for d in read_documents(find_files(source), language))
    return read_queries(source, language)
