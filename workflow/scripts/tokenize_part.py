from pathlib import Path
from typing import Any

from semkin.io.jobs import run_job
from semkin.readers.corpora.corpus import Corpus
from semkin.text.tokenizer import Tokenizer
from semkin.text.tokens import tokenize_files


def main(
    *stop_words: str,
    files: list[Path],
    language: str,
    tokenized: bool,
    lemmas: str,
    wrapped: bool,
    root: str,
    select: dict[str, Any],
    metadata: list[Path],
    file_column: str | None,
    unit: str,
    max_tokens: int | None,
    hashed: bool,
    output: Path,
    threads: int,
) -> None:
    table = metadata[0] if metadata else None
    corpus = Corpus(files, language, root, wrapped, select, unit or None, table, file_column)
    tokenizer = Tokenizer(language, tokenized, lemmas, stop_words)
    tokenize_files(corpus, output, tokenizer, max_tokens=max_tokens, threads=threads, hashed=hashed)


run_job(main)
