"""Join a corpus's tokenised parts into one vocabulary and one stream of its ids."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import StrPath, joint_digest
from semkin.readers.corpora import labels
from semkin.text import tokens
from semkin.text.gathering import gather_words
from semkin.text.tokenizer import Tokenizer
from semkin.text.tokens import END, GIVEN_LEMMA
from semkin.text.vocabulary import Vocabulary, choose_vocabulary

FORMAT = store.Format("stream", 1)

_PIECE = 1 << 20
_DROPPED = -2


class _Forms(NamedTuple):
    """The forms that a corpus uses, with the places among them of each part's own."""

    forms: list[str]
    uses: NDArray[np.int64]
    of_parts: list[NDArray[np.int32]]
    documents: int
    bytes: int  # Of the text, as forms between spaces.


def build_stream(
    parts: Sequence[StrPath],
    output: StrPath,
    *,
    min_count: int,
    vocabulary_size: int | None = None,
    max_tokens: int | None = None,
) -> tuple[Vocabulary, dict[str, Any]]:
    """Write the corpus as vocabulary ranks, and return the vocabulary and the corpus's facts.

    Spellings and lemmas are joined here, where each form's count in the whole corpus is known.
    Words outside the vocabulary are left out, so that they take no place in a window.
    """
    readers = [store.Reader(part, tokens.FORMAT) for part in parts]
    tokenizer = Tokenizer(**readers[0].facts["tokenizer"])
    forms = _count_forms(readers, max_tokens)
    words = gather_words(forms.forms, forms.uses, tokenizer, min_count, vocabulary_size)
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
    ranks, digest = ranks[words.of_form], hashlib.sha256()
    with store.write(output, FORMAT) as stream:
        for (_, pieces), places in zip(_pieces(readers, max_tokens), forms.of_parts, strict=True):
            table = np.append(ranks[places], np.int32(END))  # END is -1, so it indexes this entry.
            for ids in pieces:
                ranked = table.take(ids)
                ranked = ranked.compress(ranked != _DROPPED)
                stream.append("ids", ranked)
                digest.update(ranked.data)
        stream.append("counts", counts)
        stream.facts["digest"] = digest.hexdigest()
    counted = zip(spelled, counts.tolist(), strict=True)
    vocabulary = Vocabulary(counted, tokenizer, words.inflected, digest.hexdigest())
    pages = sum((Counter(reader.facts["pages"]) for reader in readers), Counter[str]())
    return vocabulary, {
        "documents": forms.documents,
        "tokens": int(forms.uses.sum()),
        "bytes": forms.bytes,
        "distinct_words": len(words.counts) + words.passed_over,
        "lemmas": _source_of_lemmas(forms, tokenizer),
        "tokenizer": tokenizer.facts,
        "vocabulary": len(vocabulary),
        "lowest_count": int(counts[-1]),
        "digest": digest.hexdigest(),
        "sha256": joint_digest([own for reader in readers for own in reader.facts["files"]]),
        "pages": dict(pages.most_common()),
        "sketch": labels.sketch(*labels.document_table(readers, max_tokens)),
    }


def _pieces(
    readers: Sequence[store.Reader], max_tokens: int | None
) -> Iterator[tuple[store.Reader, Iterator[NDArray[np.int32]]]]:
    """Yield each part with its ids in pieces, up to the corpus's first `max_tokens` words."""
    left = max_tokens or float("inf")

    def cut(reader: store.Reader) -> Iterator[NDArray[np.int32]]:
        nonlocal left
        for ids in reader.pieces("ids", _PIECE):
            words = int(np.count_nonzero(ids != END))
            if words >= left:
                last = np.flatnonzero(ids != END)[int(left) - 1]
                left = 0
                yield np.append(ids[: last + 1], np.int32(END))
                return
            left -= words
            yield ids

    return ((reader, cut(reader)) for reader in readers if left)


def _count_forms(readers: Sequence[store.Reader], max_tokens: int | None) -> _Forms:
    forms, uses, of_parts, documents, size = list[str](), np.zeros(0, np.int64), [], 0, 0
    known: dict[str, int] = defaultdict(count().__next__)
    for reader, pieces in _pieces(readers, max_tokens):
        own = reader.words()
        totals = np.zeros(len(own) + 1, np.int64)
        for ids in pieces:
            np.add.at(totals, ids, 1)
        documents += int(totals[END])
        ends = np.flatnonzero(reader.read("words") == ord("\n"))
        size += int(np.diff(ends, prepend=-1) @ totals[:END])
        used = np.flatnonzero(totals[:END])
        if len(used) < len(own):
            own = [own[place] for place in used.tolist()]
        places = np.zeros(len(totals) - 1, np.int32)  # No id of the text points to the others.
        if len(readers) == 1:  # Its forms are distinct already.
            forms, places[used] = own, np.arange(len(used))
        else:
            places[used] = np.fromiter(map(known.__getitem__, own), np.int32)
        uses = np.pad(uses, (0, len(forms or known) - len(uses)))
        uses[places[used]] += totals[used]
        of_parts.append(places)
    return _Forms(forms or list(known), uses, of_parts, documents, size)


def _source_of_lemmas(forms: _Forms, tokenizer: Tokenizer) -> str:
    if tokenizer.lemmas == "off":
        return tokenizer.lemmas
    given = np.fromiter(map(str.startswith, forms.forms, repeat(GIVEN_LEMMA)), bool)
    return "conllu" if 2 * forms.uses[given].sum() > forms.uses.sum() else tokenizer.lemmas
