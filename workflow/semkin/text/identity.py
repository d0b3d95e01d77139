"""Stop a run whose texts or lexicon are plainly not in the languages that their codes name."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, combinations, islice
from pathlib import Path

from semkin.config.languages import base_language
from semkin.config.names import english_name
from semkin.io.errors import UserError
from semkin.io.files import StrPath, file_digest
from semkin.readers.corpora.cleaning import repair_encoding
from semkin.readers.corpora.corpus import Corpus, Strings
from semkin.readers.corpora.opening import spread
from semkin.text.known_words import UNKNOWN, known_words, other_language, words_of

Entries = Mapping[str, Sequence[str]]  # The entries of a run's lexicon, by language.

IF_MEANT = "If you mean it, set check_languages: false, or give a command --no-check-languages."

_SLICE_CHARACTERS = 4000
_FIRST_SLICES = 20  # A right corpus is read no further.
_JUDGED_SLICES = 100
_MOST_SLICES = 50_000
_WINDOW_SLICES = 25


def check_texts(
    sources: Mapping[str, Corpus | Sequence[StrPath]], columns: Callable[[], Entries] = dict
) -> None:
    """Refuse a text in another language than its code, and one text given for two languages.

    A multilingual text passes. The lexicon's `columns` are asked for only to tell one in
    languages that have no bundled list.
    """
    corpora = {
        language: given if isinstance(given, Corpus) else Corpus(given, language)
        for language, given in sources.items()
    }
    for language, corpus in corpora.items():
        if other := _language_of(_slices(corpus), language):
            raise UserError(
                f"{_named(corpus)} is given for {described(language)}, but is in "
                f"{described(other)}. Correct the path or the code. {IF_MEANT}"
            )
    for first, second in shared({code: c.files for code, c in corpora.items() if not c.select}):
        if not has_both(_windows(_slices(corpora[first])), first, second, columns()):
            raise one_for_two(_named(corpora[first]), _named(corpora[second]), first, second)


def check_columns(columns: Entries, place: StrPath) -> None:
    """Refuse a lexicon's column that is in another language than its header."""
    for language, entries in columns.items():
        if other := other_language(" ".join(entries), language, blind_share=0.35):
            raise UserError(
                f"{place}: the column for {described(language)} has words in {described(other)}. "
                f"Correct the header. {IF_MEANT}"
            )


def described(language: str) -> str:
    if language == UNKNOWN:
        return "another script"
    name = english_name(language)
    return language if name == language else f"{name} ({language})"


def shared(sources: Mapping[str, Sequence[StrPath]]) -> Iterator[tuple[str, str]]:
    """The pairs of languages whose files are the same, or copies. Varieties may share theirs."""
    if len(set(map(base_language, sources))) < 2:
        return
    files = {
        language: [Path(source) for source in given if not isinstance(source, Strings)]
        for language, given in sources.items()
    }
    sizes = {code: sorted(file.stat().st_size for file in files[code]) for code in files}
    for first, second in combinations(files, 2):
        alike = sizes[first] and sizes[first] == sizes[second]
        if alike and base_language(first) != base_language(second):
            a, b = files[first], files[second]
            if all(map(Path.samefile, a, b)) or {*map(file_digest, a)} == {*map(file_digest, b)}:
                yield first, second


def one_for_two(name: StrPath, copy: StrPath, first: str, second: str) -> UserError:
    also = "" if name == copy else f" (as {copy})"
    return UserError(
        f"{name} is given for {described(first)} and{also} for {described(second)}, but does not "
        f"hold both languages. Give each its own. {IF_MEANT}"
    )


def has_both(windows: Iterable[str], first: str, second: str, columns: Entries | None) -> bool:
    """Whether each language's distinctive words are, somewhere, about as thick as the other's.

    A large file in one language has many words of others too, but thinly spread.
    """
    given = [{*words_of(" ".join((columns or {}).get(code, ())))} for code in (first, second)]
    a, b = (
        given if all(given) else (known_words(first) or given[0], known_words(second) or given[1])
    )
    marks = a - b, b - a
    most = [0, 0]
    for window in windows:
        words = set(words_of(window))
        most = [max(count, len(words & kept)) for count, kept in zip(most, marks, strict=True)]
        if min(most) >= max(3, 0.2 * max(most)):
            return True
    return False


def _language_of(slices: Iterator[str], claimed: str) -> str | None:
    """The other language that nearly all of a text is in, by slices from all over it.

    A text whose start is in the claimed language passes at once, as a multilingual one may.
    """
    start = list(islice(slices, _FIRST_SLICES))
    if 2 * [other_language(text, claimed) for text in start].count(None) >= max(len(start), 1):
        return None
    sample = spread(chain(start, slices), _JUDGED_SLICES)
    verdicts = Counter(other_language(text, claimed) for text in sample)
    if 5 * verdicts.pop(None, 0) > len(sample):
        return None
    return max(verdicts, key=verdicts.__getitem__, default=None)


def _slices(corpus: Corpus) -> Iterator[str]:
    def cut() -> Iterator[str]:
        held, long = "", False
        for found in corpus.peek().read():
            held += found.passage.text + " "
            whole = len(held) - len(held) % _SLICE_CHARACTERS
            for start in range(0, whole, _SLICE_CHARACTERS):
                yield repair_encoding(held[start : start + _SLICE_CHARACTERS])
            held, long = held[whole:], long or whole > 0
        if not long:  # After whole slices, a short rest would only add doubt.
            yield repair_encoding(held)

    return islice(cut(), _MOST_SLICES)


def _windows(slices: Iterator[str]) -> Iterator[str]:
    while window := "".join(islice(slices, _WINDOW_SLICES)):
        yield window


def _named(corpus: Corpus) -> str:
    more = f" (with {len(corpus.files) - 1:,} more)" if corpus.files[1:] else ""
    return f"{corpus.files[0]}{more}"
