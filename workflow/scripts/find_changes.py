from pathlib import Path

from semkin.analyses.change.tables import find_changes
from semkin.io.files import scratch_folder
from semkin.io.jobs import run_job
from semkin.text.forms import read_forms
from semkin.text.stream import read_tokenizer


def main(
    parts: list[Path],
    owners: list[str],
    form_tables: list[Path],
    with_forms: list[str],
    min_count: int,
    max_tokens: int | None,
    seed: int,
    output: Path,
    threads: int,
) -> None:
    periods: dict[str, list[Path]] = {}
    for code, part in zip(owners, parts, strict=True):
        periods.setdefault(code, []).append(part)
    tables = [
        read_forms(path, read_tokenizer(periods[code][0]))
        for code, path in zip(with_forms, form_tables, strict=True)
    ]
    with scratch_folder(output) as work:
        found = find_changes(
            periods,
            work,
            min_count=min_count,
            seed=seed,
            max_tokens=max_tokens,
            form_tables=tables,
            threads=threads,
        )
    found.save(output.parent)


run_job(main)
