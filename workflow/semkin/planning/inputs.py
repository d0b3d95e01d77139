"""The checks that read the start of users' texts and vectors, made once for each state of them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from semkin import __version__
from semkin.io.errors import UserError
from semkin.io.files import text_digest, write_text
from semkin.planning.fingerprints import fingerprint

Columns = Mapping[str, Sequence[str]]
GetColumns = Callable[[], Columns]  # Called only if a check has to be made.

_NOTES = Path(".snakemake/semkin/checked")


def check_formats(
    parts: Sequence[Sequence[Path]], wrapped: bool | None, tokenized: bool = True
) -> None:
    """Refuse a corpus's file that is in a format not read, or whose wrapping is unclear."""
    from semkin.readers.corpora.reading import check_start

    def check() -> None:
        for file in (file for part in parts for file in part):
            check_start(file, wrapped, tokenized)

    _once(check, "formats", wrapped, tokenized, parts, *map(fingerprint, parts))


def check_text_languages(
    parts: Mapping[str, Sequence[Sequence[Path]]], columns: GetColumns
) -> None:
    """`parts` groups each language's files as its jobs do, so that none is hashed twice."""

    def check() -> None:
        from semkin.text.identity import check_texts

        check_texts({c: [f for part in own for f in part] for c, own in parts.items()}, columns())

    _once(check, "texts", {code: list(map(fingerprint, own)) for code, own in parts.items()})


def check_vector_languages(files: Mapping[str, Path], columns: GetColumns) -> None:
    def check() -> None:
        from semkin.vectors.identity import check_vector_files

        check_vector_files(files, columns())

    _once(check, "vectors", {code: fingerprint([file]) for code, file in files.items()})


def check_lexicon_languages(columns: Columns, place: Path) -> None:
    def check() -> None:
        from semkin.text.identity import check_columns

        check_columns(columns, place)

    _once(check, "lexicon", columns)


def _once(check: Callable[[], None], *state: object) -> None:
    """A check that has passed leaves a note, so that a run with nothing to do stays quick."""
    note = _NOTES / text_digest(ascii([__version__, *state]))
    if not note.exists():
        check()
        with suppress(OSError, UserError), write_text(note):
            pass
