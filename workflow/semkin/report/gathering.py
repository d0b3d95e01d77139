"""Collect what a report is written from: the default run's tables, and those of other targets."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from semkin.io.files import StrPath, file_digest, read_json
from semkin.io.tables import read_tables
from semkin.report.naming import Records


def stamp(tables: Iterable[StrPath], settings: object) -> dict[str, Any]:
    """What a separate target's results hold for: they are current while none of this changes."""
    digests = {str(path): Path(path).exists() and file_digest(path) for path in tables}
    return {"tables": digests, "settings": settings}


def gather_tables(required: Sequence[str], stamps: Mapping[str, object]) -> dict[str, Records]:
    """`stamps` maps the stamp of each target to its settings as they are now."""
    paths = list(required)
    for path, settings in stamps.items():
        if Path(path).exists() and (saved := read_json(path)) == stamp(saved["tables"], settings):
            paths += saved["tables"]
    tables: dict[str, Records] = dict(read_tables(dict.fromkeys(paths)))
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
