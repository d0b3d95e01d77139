from itertools import islice
from pathlib import Path
from typing import Any

from semkin.documents.encoder import SentenceEncoder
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
    name: str,
    prompt: str,
    revision: str,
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
    encoder = SentenceEncoder(name, prompt, revision or None) if name else None
    commit = {"encoder_revision": encoder.pinned().revision} if encoder else {}
    for second, output in zip(others, pairs, strict=True):
        given = [(c, read_documents(paths[c], c, **selections[c])) for c in (first, second)]
        pairing = find_pairs(given, encoder=encoder, seed=seed, threads=threads)
        write_table(Pair._fields, pairing.pairs(false_share), output)
        rows.append(pairing.summary(false_share)._asdict() | commit)
    write_records(rows, summary)


run_job(main)
