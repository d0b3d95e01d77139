"""Collect what a report is written from."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from semkin.io.tables import read_tables
from semkin.report.naming import Records


def gather_tables(required: Sequence[str], added: Iterable[str]) -> dict[str, Records]:
    """The first table is that of similarity. One that was added before it is out of date.

    The documents' table does not follow from it, and so is always taken.
    """
    since = Path(required[0]).stat().st_mtime_ns
    paths = (path for path in map(Path, added) if path.exists())
    current = [p for p in paths if p.stat().st_mtime_ns >= since or p.parent.name == "documents"]
    tables: dict[str, Records] = dict(read_tables([*required, *current]))
    tables["similarity"] = tables.pop("tests", tables["similarity"])
    return tables


def input_hashes(
    lexicon: str, tables: Mapping[str, Records], facts: Mapping[str, Mapping[str, Any]]
) -> dict[str, str]:
    hashes = {"The lexicon": lexicon}
    for corpus in tables["corpora"]:
        code = corpus["language"]
        hashes[f"The corpus of {code}"] = facts[code]["sha256"]
        hashes[f"The stop list of {code}"] = corpus["stop_words_sha256"]
    own = (record for record in tables["vectors"] if record["sha256"])
    return hashes | {f"The vectors of {record['language']}": record["sha256"] for record in own}
