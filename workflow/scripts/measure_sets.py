from pathlib import Path

from semkin.analyses.controls.cutting import common_size, corpora_of_parts
from semkin.io.files import write_json
from semkin.io.jobs import run_job


def main(
    parts: list[Path],
    topics: list[Path],
    sets: int,
    max_tokens: int | None,
    seed: int,
    output: Path,
) -> None:
    write_json(common_size(corpora_of_parts(parts, max_tokens, topics), sets, seed), output)


run_job(main)
