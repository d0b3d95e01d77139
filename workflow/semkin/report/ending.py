"""What a successful run says last: the results that it was asked for, and where they are."""

import os
import textwrap
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from semkin.analyses import all_analyses
from semkin.analyses.analysis import Run
from semkin.io.tables import LazyTables
from semkin.presentation.naming import Look
from semkin.presentation.terminal import plain_table

PAGE = "report.html"

_INTERMEDIATE = {"logs", "work", "downloads", "interim"}  # What rules hand on to each other.


def describe_run(
    results: Path, outputs: Collection[str], usual: Collection[str], look: Mapping[str, Any]
) -> str:
    """Only `outputs` are read: the files that the run made or found up to date.

    `usual` are those of a run with the same settings and no target.
    """
    found = set(_result_files(results))
    current = {name for name in found if (results / name).as_posix() in outputs}
    parts = [*_summaries(results, current, Look(**look))]
    if PAGE in current:
        files = {PAGE: "the findings, figures and methods, in one file"}
        files |= {k: v for analysis in all_analyses().values() for k, v in analysis.files.items()}
        lines = (f"  {name:21}{text}" for name, text in files.items() if name in current)
        parts.append("\n".join([f"In {results.absolute()}:", *lines]))
    elif current:
        parts.append(f"In {results.absolute()}:\n{_listing(current, found)}")
    elif not found:
        parts.append("The results are in the storage, under results/.")
    # A language's own files are asked for only once the concepts are chosen.
    folders = () if PAGE in current else tuple(f"languages/{code}/" for code in look["order"])
    skipped = {
        n for n in found - current if (results / n).as_posix() in usual or n.startswith(folders)
    }
    if PAGE in skipped:
        parts.append(f"{PAGE} and its tables may be out of date until a run without a target.")
    elif skipped:
        parts.append(f"Maybe out of date until a run without a target:\n{_listing(skipped, found)}")
    if left := found - current - skipped:
        parts.append(
            "Left over from other settings or targets, and not kept up to date:\n"
            + _listing(left, found)
        )
    return "\n\n".join(parts)


def _summaries(results: Path, current: Collection[str], look: Look) -> Iterator[str]:
    analyses = all_analyses().values()
    tables = {t.name: t for analysis in analyses for t in analysis.tables if t.file in current}
    run = Run(LazyTables({name: results / table.file for name, table in tables.items()}), look)
    for analysis in analyses:
        yield from analysis.summary(run)
    for name, table in tables.items():
        if table.title and (table.headline or PAGE not in current):
            layout = table.lay_out(run.tables[name], look)
            yield plain_table(f"{table.title} ({table.file})", [layout.header, *layout.rows])


def _result_files(results: Path) -> Iterator[str]:
    """A folder with a dot in its name holds a control's variant of a corpus."""
    for root, folders, names in os.walk(results):
        inner = Path(root).relative_to(results)
        folders[:] = [
            name for name in folders if "." not in name and f"{inner / name}" not in _INTERMEDIATE
        ]
        yield from (
            (inner / name).as_posix() for name in names if Path(name).suffix and name[0] != "."
        )


def _listing(names: Collection[str], found: Collection[str]) -> str:
    """Name a folder in place of its files if all of them are meant, and like files by a pattern."""
    mixed = {str(folder) for name in {*found} - {*names} for folder in Path(name).parents}
    entries = {
        next((f"{entry}/" for entry in Path(name).parents[-2::-1] if str(entry) not in mixed), name)
        for name in names
    }
    alike = Counter(map(_pattern, entries))
    shown = {_pattern(entry) if alike[_pattern(entry)] > 1 else entry for entry in entries}
    return textwrap.indent(
        textwrap.fill(", ".join(sorted(shown)), 98, break_on_hyphens=False), "  "
    )


def _pattern(name: str) -> str:
    folder, *inner = name.split("/")
    if folder == "figures" and inner[0]:
        return f"figures/{Path(name).stem}.*"
    return f"languages/*/{inner[1]}" if folder == "languages" and inner[1:2] > [""] else name
