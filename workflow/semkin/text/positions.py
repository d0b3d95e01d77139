"""An index of where each word of a corpus is used, from which `examples` finds lines to show.

It holds no text, and only a sample of a frequent word's uses: about `USES` drawn at random, one
from each stretch of the corpus, and one of each form.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from semkin.io import store
from semkin.io.files import StrPath
from semkin.text.annotation import GIVEN_LEMMA
from semkin.text.gathering import Words
from semkin.text.layout import Layout, owners
from semkin.text.tokenizer import Tokenizer

FORMAT = store.Format("positions", 1)
USES = 50

_STRETCHES = 16  # A corpus of at most `USES` texts is cut at each of those too.


def write_positions(
    pieces: Iterable[NDArray[np.int32]],
    forms: Sequence[str],
    words: Words,
    layout: Layout,
    tokenizer: Tokenizer,
    facts: Mapping[str, Any],
    output: StrPath,
) -> None:
    """Index a corpus that comes in `pieces`, as places among its `forms`."""
    # A form that is counted under no word is indexed as a word by itself.
    of_form = np.where(words.of_form < 0, len(words.words) + np.arange(len(forms)), words.of_form)
    chances = np.append(USES / words.counts, 1).astype(np.float32)[words.of_form]
    positions, used = _sample(pieces, of_form, chances, _stretch_stops(layout))
    segments = np.searchsorted(layout.segment_stops, positions, "right")
    # Sorts by word and then by segment, and keeps one use of a word in each.
    _, kept = np.unique(of_form[used] * len(layout.segments) + segments, return_index=True)
    segments, used = segments[kept], used[kept]
    passages, of_use = np.unique(layout.segment_passages[segments], return_inverse=True)
    rows = owners(layout.text_passages)[passages]
    _, firsts, texts = np.unique(layout.text_keys[rows], return_index=True, return_inverse=True)
    bare = [form.removeprefix(GIVEN_LEMMA) for form in forms]
    with store.write(output, FORMAT) as index:
        index.add_words(words.words)
        index.append("counts", words.counts)
        index.add_words(forms, "forms")
        index.add_words(forms if tokenizer.tokenized else tokenizer.spelling.keys(bare), "keys")
        index.append("form_words", of_form)
        index.append("word_stops", np.bincount(of_form[used], minlength=of_form.max() + 1).cumsum())
        lines = layout.segment_lines[layout.segments[segments]]
        index.append("uses", np.column_stack([used, of_use, lines]).astype(np.uint32))
        files, labelled = (
            owners(layout.file_passages)[passages],
            layout.passage_labels[passages] > 0,
        )
        about = files, texts, layout.passage_lines[passages], labelled
        index.append("passages", np.column_stack([*about, layout.passage_places[passages]]))
        index.add_words([layout.texts[row] for row in rows[firsts].tolist()], "texts")
        index.append("file_sizes", layout.file_sizes)
        index.facts = {"files": layout.files, "tokenizer": tokenizer.facts, **facts}


def _stretch_stops(layout: Layout) -> NDArray[np.int64]:
    stops = layout.document_stops
    texts = stops[np.flatnonzero(np.diff(layout.document_texts))]
    even = np.linspace(0, stops[-1], _STRETCHES + 1).astype(np.int64)[1:]
    return np.union1d(even, texts) if len(texts) < USES else even


def _sample(
    pieces: Iterable[NDArray[np.int32]],
    of_form: NDArray[np.intp],
    chances: NDArray[np.float32],
    stops: NDArray[np.int64],
) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    """The positions of the uses to index, and the form at each."""
    random, positions, forms, start = np.random.default_rng(0), [], [], 0
    last, seen = np.full(len(of_form), -1), np.zeros(len(of_form), bool)  # In this stretch; in any.
    for ids in pieces:
        drawn = np.flatnonzero(random.random(len(ids), np.float32) < chances.take(ids))
        positions.append(drawn + start)
        forms.append(ids[drawn].astype(np.intp))
        cuts = stops[(stops > start) & (stops <= start + len(ids))] - start
        for number, part in enumerate(np.split(ids, cuts)):
            last[part] = np.arange(start, start := start + len(part))
            if number < len(cuts):
                present = np.flatnonzero(last >= 0)
                one_each = present[np.unique(of_form[present], return_index=True)[1]]
                chosen = np.union1d(one_each, present[~seen[present]])
                positions.append(last[chosen])
                forms.append(chosen)
                seen[present], last[present] = True, -1
    return np.concatenate(positions), np.concatenate(forms)
