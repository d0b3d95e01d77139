"""Join a corpus's tokenised parts into one vocabulary, and one stream of its words' ranks."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import StrPath, joint_digest
from semkin.readers.corpora.corpus import EMPTY_FILE
from semkin.readers.corpora.tally import totals
from semkin.text import tokens
from semkin.text.forms import FormTable
from semkin.text.gathering import gather_words
from semkin.text.layout import Layout
from semkin.text.positions import write_positions
from semkin.text.tokenizer import Tokenizer
from semkin.text.tokens import END, GIVEN_LEMMA
from semkin.text.vocabulary import Vocabulary, choose_vocabulary

FORMAT = store.Format("stream", 2)

_PIECE = 1 << 20
_DROPPED = -2


class Texts(NamedTuple):
    """A corpus's texts, in the order in which they start. Corresponding texts have equal keys."""

    names: list[str]
    keys: NDArray[np.uint64]


class Spans(NamedTuple):
    """A corpus's documents or segments. Number i has the words `ids[starts[i] : stops[i]]`.

    `keys` are hashes of their ids or topics, or else, if below `labels.LINE_NUMBERS`, their lines
    in their files. Line n of a record's text, from 0, has the record's key plus n.
    """

    starts: NDArray[np.int64]
    stops: NDArray[np.int64]
    keys: NDArray[np.uint64]
    texts: NDArray[np.int32]  # Places among the `Texts`.


class Stream:
    """A corpus as `build_stream` wrote it. `text.layout` says what documents and segments are.

    Attributes:
        ids: each word's rank in the vocabulary, with `END` after each document.
        counts: how often each rank occurs.
    """

    def __init__(self, path: StrPath) -> None:
        self._saved = saved = store.Reader(path, FORMAT)
        self.ids: NDArray[np.int32] = saved.mapped("ids")
        self.counts: NDArray[np.int64] = saved.read("counts")

    @cached_property
    def texts(self) -> Texts:
        return Texts(self._saved.words("text_names"), self._saved.read("text_keys"))

    @cached_property
    def documents(self) -> Spans:
        """Each one's `END` stands at its stop."""
        stops, keys, texts = (self._saved.read(f"document_{name}") for name in Spans._fields[1:])
        return Spans(np.append(0, stops[:-1] + 1), stops, keys, texts)

    @cached_property
    def segments(self) -> Spans:
        """The lines, verses, paragraphs or sentences, without those that have only stop words."""
        stops, keys = self._saved.read("segment_stops"), self._saved.read("segment_keys")
        documents = np.searchsorted(self.documents.stops, stops)
        starts = np.maximum(np.append(0, stops[:-1]), self.documents.starts[documents])
        return Spans(starts, stops, keys, self.documents.texts[documents])


class _Forms(NamedTuple):
    """The forms that a corpus uses. `of_parts` turns each part's ids into places among them."""

    forms: list[str]
    uses: NDArray[np.int64]
    of_parts: list[NDArray[np.int32]]
    bytes: int  # Of the text, as forms between spaces.


def read_tokenizer(part: StrPath) -> Tokenizer:
    """The tokeniser that made a part."""
    return Tokenizer(**store.Reader(part, tokens.FORMAT).facts["tokenizer"])


def build_stream(
    parts: Sequence[StrPath],
    output: StrPath,
    *,
    min_count: int,
    vocabulary_size: int | None = None,
    max_tokens: int | None = None,
    positions: StrPath | None = None,
    sample: bool = False,
    form_table: FormTable | None = None,
) -> tuple[Vocabulary, dict[str, Any]]:
    """Write the corpus as vocabulary ranks, and return the vocabulary and the corpus's facts.

    Spellings and lemmas are joined here, where each form's count in the whole corpus is known.
    Words outside the vocabulary are left out, so that they take no place in a window.

    Args:
        positions: where to write the index that examples are found by.
        sample: whether the corpus is the sample, whose examples are read from the user's cache.
    """
    readers = [store.Reader(part, tokens.FORMAT) for part in parts]
    tokenizer = read_tokenizer(parts[0])
    forms = _count_forms(readers, max_tokens)
    words = gather_words(forms.forms, forms.uses, tokenizer, min_count, vocabulary_size, form_table)
    if not words.words:
        raise UserError(
            f"The {tokenizer.language} corpus has no words once stop words, digits and "
            "punctuation are removed. Check corpus.path."
        )
    kept = choose_vocabulary(
        words.words, words.counts, min_count, vocabulary_size, tokenizer.language
    )
    spelled, counts = map(words.words.__getitem__, kept.tolist()), words.counts[kept]
    ranks = np.full(len(words.words) + 1, _DROPPED, np.int32)  # The last is for forms of no word.
    ranks[kept] = np.arange(len(kept))
    layout = Layout.load(readers, max_tokens)
    with store.write(output, FORMAT) as stream:
        ranked = _in_pieces(readers, forms.of_parts, ranks[words.of_form], max_tokens)
        digest = _write_stream(ranked, layout, stream)
        stream.append("counts", counts)
        stream.facts["digest"] = digest
    if positions:
        pieces = _in_pieces(
            readers, forms.of_parts, np.arange(len(forms.uses), dtype=np.int32), max_tokens
        )
        about = {"wrapped": readers[0].facts["wrapped"], "sample": sample}
        write_positions(pieces, forms.forms, words, layout, tokenizer, about, positions)
    counted = zip(spelled, counts.tolist(), strict=True)
    vocabulary = Vocabulary(counted, tokenizer, words.inflected, digest)
    tally = tokens.total_tally(readers)
    return vocabulary, {
        "documents": len(layout.document_stops),
        "tokens": int(forms.uses.sum()),
        "bytes": forms.bytes,
        "distinct_words": len(words.counts) + words.passed_over,
        "lemmas": _source_of_lemmas(forms, tokenizer),
        "tokenizer": tokenizer.facts,
        "listed_forms": len(form_table.rows) if form_table else 0,
        "vocabulary": len(vocabulary),
        "lowest_count": int(counts[-1]),
        "digest": digest,
        "sha256": joint_digest([digest for part in readers for digest in part.facts["digests"]]),
        "texts": len(np.unique(layout.text_keys[layout.document_texts])),
        **totals(tally),
        "tally": {key: tally[key] for key in sorted(tally) if not key.startswith(EMPTY_FILE)},
        "sketch": layout.sketch(),
    }


def _write_stream(pieces: Iterable[NDArray[np.int32]], layout: Layout, stream: store.Writer) -> str:
    """Write the ranks without those that are dropped, and their tables. Return their hash."""
    ends, stops = layout.document_stops, layout.segment_stops
    kept_stops, digest, start, dropped_before = stops.copy(), hashlib.sha256(), 0, 0
    for ranks in pieces:
        bounds, dropped = (start, start + len(ranks)), np.flatnonzero(ranks == _DROPPED) + start
        here = slice(*np.searchsorted(stops, bounds, "right"))
        kept_stops[here] -= dropped_before + np.searchsorted(dropped, stops[here])
        ranks = np.insert(ranks, ends[slice(*np.searchsorted(ends, bounds, "right"))] - start, END)
        stream.append("ids", ranks := ranks.compress(ranks != _DROPPED))
        digest.update(ranks.data)
        start, dropped_before = bounds[1], dropped_before + len(dropped)
    kept_stops += np.searchsorted(ends, stops)  # The `END`s before each segment.
    stream.append("segment_stops", kept_stops)
    stream.append("segment_keys", layout.segment_keys)
    stream.append("document_stops", kept_stops[np.searchsorted(stops, ends)])
    stream.append("document_keys", layout.document_keys)
    keys = layout.text_keys[layout.document_texts]
    _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    stream.append("document_texts", np.argsort(np.argsort(firsts)).astype(np.int32)[numbers])
    rows = layout.document_texts[np.sort(firsts)]
    stream.append("text_keys", layout.text_keys[rows])
    stream.add_words([layout.texts[row] for row in rows.tolist()], "text_names")
    return digest.hexdigest()


def _sizes(readers: Sequence[store.Reader], max_tokens: int | None) -> list[int]:
    """How many words of each part are among the corpus's first `max_tokens`."""
    stops = np.cumsum([reader.length("ids") for reader in readers])
    return list(np.diff(np.minimum(stops, max_tokens or stops[-1]), prepend=0).tolist())


def _ids(reader: store.Reader, size: int) -> Iterator[NDArray[np.int32]]:
    return (reader.read("ids", at, min(at + _PIECE, size)) for at in range(0, size, _PIECE))


def _in_pieces(
    readers: Sequence[store.Reader],
    of_parts: Sequence[NDArray[np.int32]],
    values: NDArray[np.int32],
    max_tokens: int | None,
) -> Iterator[NDArray[np.int32]]:
    """The corpus in pieces, with each form's value in its place."""
    for reader, places, size in zip(readers, of_parts, _sizes(readers, max_tokens), strict=True):
        yield from map(values[places].take, _ids(reader, size))


def _count_forms(readers: Sequence[store.Reader], max_tokens: int | None) -> _Forms:
    forms, uses, of_parts, size = list[str](), np.zeros(0, np.int64), [], 0
    known: dict[str, int] = defaultdict(count().__next__)
    for reader, words in zip(readers, _sizes(readers, max_tokens), strict=True):
        listed = reader.words()
        counts = np.zeros(len(listed), np.int64)
        for ids in _ids(reader, words):
            np.add.at(counts, ids, 1)
        ends = np.flatnonzero(reader.read("words") == ord("\n"))
        size += int(np.diff(ends, prepend=-1) @ counts)
        used = np.flatnonzero(counts)
        if len(used) < len(listed):
            listed = [listed[place] for place in used.tolist()]
        places = np.zeros(len(counts), np.int32)  # No id of the text points to the others.
        if len(readers) == 1:  # Its forms are distinct already.
            forms, places[used] = listed, np.arange(len(used))
        else:
            places[used] = np.fromiter(map(known.__getitem__, listed), np.int32)
        uses = np.pad(uses, (0, len(forms or known) - len(uses)))
        uses[places[used]] += counts[used]
        of_parts.append(places)
    return _Forms(forms or list(known), uses, of_parts, size)


def _source_of_lemmas(forms: _Forms, tokenizer: Tokenizer) -> str:
    if tokenizer.lemmas == "off":
        return tokenizer.lemmas
    given = np.fromiter(map(str.startswith, forms.forms, repeat(GIVEN_LEMMA)), bool)
    return "conllu" if 2 * forms.uses[given].sum() > forms.uses.sum() else tokenizer.lemmas
