"""`semkin index`: index a collection, aligned or not, with a model that was fitted on another."""

import argparse
from collections import defaultdict
from pathlib import Path
from typing import Any

from semkin.commands.arguments import DEFAULT, add_language_check, add_selection, language_and_path
from semkin.documents.index import FORMAT, Index
from semkin.documents.model import Model
from semkin.documents.reading import read_documents
from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.outputs import check_output
from semkin.io.progress import log
from semkin.readers.corpora.opening import open_corpus
from semkin.readers.paths import find_files
from semkin.text.identity import check_texts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "collections",
        nargs="+",
        type=language_and_path,
        metavar="LANGUAGE=PATH",
        help="a file of records, or a folder of texts, in any format that semkin reads",
    )
    parser.add_argument(
        "--model", default="results/documents/model.bin", help=f"the fitted model {DEFAULT}"
    )
    parser.add_argument("--output", required=True, help="the index to write")
    add_selection(parser)
    add_language_check(parser)


def main(
    collections: list[tuple[str, str]],
    model: str,
    output: str,
    check_languages: bool,
    **selection: Any,
) -> None:
    if not Path(model).is_file():
        raise UserError(
            f"There is no model at {model}. Run the workflow's target `retrieval`, or give --model."
        )
    files: dict[str, list[Path]] = defaultdict(list)
    for language, pattern in collections:
        files[language] += find_files(pattern)
    inputs = [Path(model), *(file for listed in files.values() for file in listed)]
    check_output(output, inputs, lambda path: store.is_stored(path, FORMAT))
    corpora = {
        language: open_corpus(listed, language, whole_files=True, **selection)
        for language, listed in files.items()
    }
    if check_languages:
        check_texts(corpora)
    documents = {language: read_documents(corpora[language], language) for language in corpora}
    index = Index.build(Model.load(model), documents)
    index.save(output)
    for language, section in index.sections.items():
        log.info("%s: %s documents", language, f"{len(section.titles):,}")
