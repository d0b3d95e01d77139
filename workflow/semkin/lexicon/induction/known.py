"""Which of a run's languages the bundled lexicon knows."""

from collections.abc import Sequence

from semkin.config.languages import base_language
from semkin.config.names import find_language, iso_codes
from semkin.io.errors import UserError
from semkin.io.tables import read_records
from semkin.lexicon.reading import BUNDLED, DESCRIPTIONS, Concept, read_lexicon


def known_columns(languages: Sequence[str]) -> dict[str, str]:
    """The bundled lexicon's column for each language that has one. `eng` has that of `en`."""
    columns = [name for name in next(read_records(BUNDLED)) if name not in DESCRIPTIONS]
    by_iso = {iso: column for column in columns for iso in iso_codes(column)}
    known = {}
    for code in languages:
        if found := find_language(columns, code):
            known[code] = columns[found[0]]
        elif column := by_iso.get(base_language(code)):
            known[code] = column
    if not known:
        raise UserError(
            "A lexicon is induced from languages that the bundled one knows, and it knows none of "
            f"these. Add the same text in one or more of {', '.join(sorted(columns))}."
        )
    return known


def known_concepts(languages: Sequence[str]) -> list[Concept]:
    """The bundled concepts, with empty entries for the languages that it lacks."""
    known, empty = known_columns(languages), dict.fromkeys(languages, "")
    return [
        concept._replace(entries=empty | {code: concept.entries[known[code]] for code in known})
        for concept in read_lexicon(BUNDLED, sorted(set(known.values())))
    ]
