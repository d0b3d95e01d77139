from pathlib import Path

from semkin.io.files import read_json, write_json
from semkin.io.jobs import run_job
from semkin.text.forms import read_forms
from semkin.text.stream import build_stream, read_tokenizer


def main(
    parts: list[Path],
    min_count: int,
    size: int | None,
    max_tokens: int | None,
    min_count_from: list[Path],
    form_table: list[Path],
    sha256: str,
    stream: Path,
    vocabulary: Path,
    words: Path,
    forms: Path,
    facts: Path,
    positions: Path,
    sample: bool,
) -> None:
    if min_count_from:
        min_count = read_json(min_count_from[0])["lowest_count"]
    chosen, found = build_stream(
        parts,
        stream,
        min_count=min_count,
        vocabulary_size=size,
        max_tokens=max_tokens,
        positions=positions,
        sample=sample,
        form_table=read_forms(form_table[0], read_tokenizer(parts[0])) if form_table else None,
    )
    chosen.save(vocabulary)
    chosen.save_tables(words, forms)
    write_json(found | {"sha256": sha256 or found["sha256"]}, facts)


run_job(main)
