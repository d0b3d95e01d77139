from itertools import islice
from pathlib import Path
from typing import Any

from semkin.documents.encoder import Encoder
from semkin.documents.pairing.pairs import Pair, find_pairs
from semkin.documents.reading import read_documents
from semkin.io.jobs import run_job
from semkin.io.tables import write_records, write_table


def main(
    languages: list[str],
    files: list[Path],
    files_per_language: list[int],
    selections: dict[str, Any],
    false_share: float | None,
    encoder: str,
    prompt: str,
    seed: int,
    pairs: list[Path],
    summary: Path,
    threads: int,
) -> None:
    rest, rows = iter(files), []
    paths = {
        code: list(islice(rest, n)) for code, n in zip(languages, files_per_language, strict=True)
    }
    first, *others = languages
    for second, output in zip(others, pairs, strict=True):
        pairing = find_pairs(
            (first, read_documents(paths[first], first, **selections[first])),
            (second, read_documents(paths[second], second, **selections[second])),
            false_share=false_share,
            encoder=Encoder(encoder, prompt) if encoder else None,
            seed=seed,
            threads=threads,
        )
        write_table(Pair._fields, pairing.pairs, output)
        rows.append(pairing._asdict() | {"pairs": len(pairing.pairs)})
    write_records(rows, summary)


run_job(main)
