"""What a finished run prints."""

from collections.abc import Sequence
from pathlib import Path

from semkin.io.files import StrPath
from semkin.io.tables import read_records
from semkin.report.findings import ENOUGH_CONCEPTS

_FILES = {
    "report.html": "the findings, figures and methods, in one file",
    "similarity.tsv": "this table, with every column",
    "similarity.png": "its figure (also as PDF)",
    "corpora.tsv": "the size of each corpus",
    "concepts.tsv": "the words compared; see also dropped.tsv and coverage.tsv",
    "languages": "each language's vocabulary, vectors and RDM",
}
_ROWS = 28
_INTERVAL = "{:.3f} ({:.3f} to {:.3f})"
_SAMPLE = (
    "These scores come from the sample, one small parallel text (the Bible). For whole\n"
    "Wikipedias, see `semkin init --preset wikipedia`; for your own text, set corpus.path."
)


def summarise_retrieval(table: StrPath) -> str:
    records = list(read_records(table))
    cells = {
        (r["method"], r["query"]): _show(r, _INTERVAL, "p_at_1", "ci_low", "ci_high")
        for r in records
    }
    rows = [["method", "whole documents (95% CI)", "passages (95% CI)"]]
    for method in dict.fromkeys(record["method"] for record in records):
        rows.append([method, cells[method, "documents"], cells[method, "passages"]])
    title = f"P@1 across languages, among {records[0]['candidates']} held-out topics"
    place = f"The tables, and the index for `semkin match`, are in {Path(table).absolute().parent}"
    return "\n".join([title, "", *_aligned(rows), "", place])


def summarise_similarity(table: StrPath, sample: bool, ready_made: Sequence[str]) -> str:
    folder, records = Path(table).absolute().parent, list(read_records(table))
    rows = [["pair", "similarity (95% CI)", "p NHT1", "p NHT2", "adjusted (95% CI)", "p frequency"]]
    concepts = f"{records[0]['words']} concepts"
    if "comparable" in records[0]:
        concepts = "each pair's own concepts (so the scores are not comparable)"
    lines = [f"Similarity over {concepts}, by {records[0]['distance']} distance"]
    shown = records
    if len(records) > _ROWS:
        ranked = sorted(records, key=lambda record: -float(record["adjusted"]))
        which, shown = (
            ("first", records[:10]) if "comparable" in records[0] else ("highest", ranked[:10])
        )
        lines[0] += f": the {which} {len(shown)} of {len(records):,} pairs"
    lines += ["", *_aligned([*rows, *map(_row, shown)]), ""]
    if ready_made:
        lines += ["For ready-made vectors, rank in the file stands in for word frequency."]
    if int(records[0]["words"]) < ENOUGH_CONCEPTS:
        lines += [f"With under {ENOUGH_CONCEPTS} concepts, `adjusted` is rough; see chance.tsv."]
    lines += ["`adjusted` has word frequency taken out; base findings on it.", ""]
    lines += [_SAMPLE, ""] if sample else []
    lines += [f"In {folder}:"]
    lines += [f"  {name:16}{text}" for name, text in _FILES.items() if (folder / name).exists()]
    return "\n".join(lines)


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _show(record: dict[str, str], pattern: str, *columns: str) -> str:
    return pattern.format(*(float(record[c]) for c in columns)) if record[columns[0]] else "-"


def _row(record: dict[str, str]) -> list[str]:
    return [
        f"{record['language_a']} {record['language_b']}",
        _show(record, _INTERVAL, "similarity", "ci_low", "ci_high"),
        _show(record, "{:.3g}", "p_nht1"),
        _show(record, "{:.3g}", "p_nht2"),
        _show(record, _INTERVAL, "adjusted", "adjusted_low", "adjusted_high"),
        _show(record, "{:.3g}", "p_frequency"),
    ]
