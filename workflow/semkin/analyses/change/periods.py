"""The periods' texts in one vocabulary, and the groups that they are dealt into.

Spellings and lemmas are chosen from a corpus's counts. Chosen for each period apart, a form could
be counted under one word early and under another late, which would look like change.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.text import tokens
from semkin.text.annotation import GIVEN_LEMMA
from semkin.text.forms import FormTable
from semkin.text.groups import GROUPS, MIN_TEXTS
from semkin.text.layout import Layout
from semkin.text.stream import Spans, Stream, Texts, build_stream
from semkin.text.vocabulary import Vocabulary

MOST_GROUPS = 60
CAPITALS_OF_A_NAME = 0.9  # The share of its uses.

_PIECE = 1 << 22


class Period(Stream):
    """Some documents of the pooled stream, each with the place of its `END` and its text's key."""

    def __init__(
        self, ids: NDArray[np.int32], stops: NDArray[np.int64], keys: NDArray[np.uint64], words: int
    ) -> None:
        distinct, texts = np.unique(keys, return_inverse=True)
        self.ids, self.texts = ids, Texts([], distinct)
        self.documents = Spans(np.append(0, stops[:-1] + 1), stops, keys, texts.astype(np.int32))
        self.counts = np.zeros(words, np.int64)
        for start in range(0, len(ids), _PIECE):
            self.counts += np.bincount(ids[start : start + _PIECE] + 1, minlength=words + 1)[1:]


class Pooled(NamedTuple):
    vocabulary: Vocabulary
    periods: dict[str, Period]


def pool_periods(
    parts: Mapping[str, Sequence[StrPath]],
    output: StrPath,
    min_count: int,
    max_tokens: int | None = None,
    form_table: FormTable | None = None,
) -> Pooled:
    """Write the periods' tokenised parts as one stream, and find each period in it.

    A period ends with the document in which it reaches `max_tokens` words.
    """
    lengths = {code: Layout.load(_read(files)).document_stops for code, files in parts.items()}
    if empty := [code for code, stops in lengths.items() if not len(stops)]:
        raise UserError(
            f"The {empty[0]} corpus has no words once stop words, digits and punctuation are "
            "removed. Check its path."
        )
    # Rarer words make poor contexts. The limit rises in a vast corpus, to bound the vocabulary.
    size = sum(int(stops[-1]) for stops in lengths.values())
    lowest = max(min(size // 20_000, 10, min_count), size // 2_000_000, 1)
    files = [file for files in parts.values() for file in files]
    vocabulary, _ = build_stream(files, output, min_count=lowest, form_table=form_table)
    stream, periods, first = Stream(output), {}, 0
    for code, stops in lengths.items():
        kept = slice(first, first + 1 + int(np.searchsorted(stops[:-1], max_tokens or size)))
        starts, ends, _, texts = (column[kept] for column in stream.documents)
        ids = stream.ids[starts[0] : ends[-1] + 1]
        periods[code] = Period(ids, ends - starts[0], stream.texts.keys[texts], len(vocabulary))
        first += len(stops)
    return Pooled(vocabulary, periods)


def groups_against(period: Period, other: Period) -> int:
    """Into how many groups a period is dealt, to be set against another.

    The one with fewer texts gets ten, and the other gets groups of as many texts as those hold. If
    its groups were larger, they would differ from the first's even where the periods do not.

    Only the first `MOST_GROUPS` are used, since more would add time and hardly any precision. They
    grow if they would not hold three times the other period's words.
    """
    texts, fewest = len(period.texts.keys), len(other.texts.keys)
    if fewest < MIN_TEXTS or texts <= fewest:
        return GROUPS
    most = MOST_GROUPS * max(len(period.ids) / (3 * len(other.ids)), 1)
    return max(round(min(texts / max(fewest / GROUPS, 1), most)), GROUPS)


def capitalised_words(parts: Sequence[StrPath], vocabulary: Vocabulary) -> NDArray[np.bool_]:
    """Whether a period nearly always gives each word a capital, where that marks a name.

    A word is judged by its own spelling if that occurs, so `Nations` makes no name of `nation`.
    """
    spelling, uses, capitals = vocabulary.tokenizer.spelling, Counter[str](), Counter[str]()
    for part in _read(parts):
        forms = [form.removeprefix(GIVEN_LEMMA) for form in part.words()]
        counts = sum(np.bincount(ids, minlength=len(forms)) for ids in part.pieces("ids", _PIECE))
        for form, count in zip(forms, np.resize(counts, len(forms)).tolist(), strict=True):
            uses[small := spelling.lower(form)] += count
            capitals[small] += count * form[:1].isupper()
    if "capitalised-nouns" in spelling.traits or 2 * capitals.total() > uses.total():
        return np.zeros(len(vocabulary), bool)
    usual = {form.word: form.form for form in sorted(vocabulary.forms, key=lambda form: form.uses)}
    spelled = (word if uses[word] else spelling.lower(usual.get(word, word)) for word in vocabulary)
    return np.array([capitals[word] > CAPITALS_OF_A_NAME * uses[word] for word in spelled])


def _read(parts: Sequence[StrPath]) -> list[store.Reader]:
    return [store.Reader(part, tokens.FORMAT) for part in parts]
