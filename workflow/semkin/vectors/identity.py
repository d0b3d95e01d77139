"""Check that each file of ready-made vectors is in the language that it is given for."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.readers.vectors.detection import detect
from semkin.readers.vectors.locating import split_member
from semkin.readers.vectors.opening import open_vectors
from semkin.readers.vectors.selection import Selection
from semkin.text.identity import IF_MEANT, Entries, described, has_both, one_for_two, shared
from semkin.text.known_words import UNKNOWN, other_language
from semkin.text.lookup import untagged
from semkin.vectors.word_vectors import Vectors

_FIRST_WORDS = 2000  # A right file is read no further.
_WINDOW_WORDS = 20_000
_MOST_WORDS = 5_000_000


def check_vector_files(
    files: Mapping[str, StrPath], columns: Entries | None = None, name: str = ""
) -> None:
    """Refuse a file in another language than its code, and one file given for two languages.

    A multilingual file passes. `columns` are a lexicon's words, by which such a file is recognised
    in languages without a bundled word list. `name` replaces the path in a message, for a download.
    """
    plain = {}
    for language, path in files.items():
        first = _words(path, _FIRST_WORDS)
        if first and first[0].startswith("/c/"):  # ConceptNet's keys name their own languages.
            continue
        plain[language] = split_member(path)
        other = other_language(" ".join(first), language, blind_share=0.2)
        if other and other != UNKNOWN and not has_both(_windows(path), language, other, columns):
            raise UserError(
                f"{name or path} is given for {described(language)}, but its words are in "
                f"{described(other)}. Correct the path or the code. {IF_MEANT}"
            )
    for a, b in shared({language: [place.file] for language, place in plain.items()}):
        if plain[a].member == plain[b].member and not has_both(_windows(files[a]), a, b, columns):
            raise one_for_two(files[a], files[b], a, b)


def _windows(path: StrPath) -> Iterator[str]:
    words = _words(path, _MOST_WORDS)
    for start in range(0, len(words), _WINDOW_WORDS):
        yield " ".join(words[start : start + _WINDOW_WORDS])


class _Enough(Exception):
    pass


class _Words(Selection):
    """Collects a file's first words without their vectors, and then stops the reader."""

    def __init__(self, most: int) -> None:
        super().__init__((), 0)
        self.words, self._most = list[str](), most

    def pick(self, words: list[bytes]) -> list[int]:
        self.words += (word.decode(errors="replace") for word in words)
        if len(self.words) >= self._most:
            raise _Enough
        return super().pick(words)


def _words(path: StrPath, most: int) -> list[str]:
    if store.is_stored(path):
        return list(Vectors.load(path).words[:most])
    layout, found = detect(path), _Words(most)
    with open_vectors(path) as stream, suppress(_Enough):
        layout.read(stream, found)
    return list(map(untagged, found.words[:most]))
