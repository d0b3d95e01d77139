from pathlib import Path

from semkin.io.jobs import run_job
from semkin.text.tokenizer import Tokenizer
from semkin.text.tokens import tokenize_files


def main(
    *stop_words: str,
    files: list[Path],
    language: str,
    tokenized: bool,
    lemmas: str,
    wrapped: bool | None,
    max_tokens: int | None,
    file_per_topic: bool,
    hashed: bool,
    output: Path,
) -> None:
    tokenize_files(
        files,
        output,
        Tokenizer(language, tokenized, lemmas, stop_words),
        wrapped=wrapped,
        max_tokens=max_tokens,
        file_per_topic=file_per_topic,
        hashed=hashed,
    )


run_job(main)
