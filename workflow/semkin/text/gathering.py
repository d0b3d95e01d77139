"""Gather a corpus's forms into words: the spellings of each, and the forms of each lemma."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.text.lemmas import choose_lemmas
from semkin.text.spelling import Spelling
from semkin.text.tokenizer import Tokenizer
from semkin.text.tokens import GIVEN_LEMMA
from semkin.text.vocabulary import Form, commonest_first

# Beyond so many of the commonest words, those too rare for a vector of their own are passed over.
# They are most of a large corpus's distinct words, and hardly any of its text.
GATHERED_WORDS = 100_000


class Words(NamedTuple):
    """A corpus's words, each spelled as the corpus mostly has it."""

    words: Sequence[str]  # Without those whose lemma is a stop word.
    counts: NDArray[np.int64]
    of_form: NDArray[np.intp]  # The place of each form's word, or -1.
    inflected: list[Form]
    passed_over: int = 0


class _Spelled(NamedTuple):
    """Each form's key, and each key's commonest form and count, from the commonest form down."""

    keys: NDArray[np.intp]  # Places in `counts`, or -1 for those passed over.
    usual: dict[str, str]
    counts: dict[str, int]
    passed_over: int


def gather_words(
    forms: Sequence[str],
    uses: NDArray[np.int64],
    tokenizer: Tokenizer,
    min_count: int,
    size: int | None,
) -> Words:
    """Join the spellings of each word and, if the tokeniser says so, the forms of each lemma.

    `min_count` and `size` are the limits of the vocabulary that will be chosen from the result.
    """
    if tokenizer.tokenized or not forms:
        return Words(forms, uses, np.arange(len(forms)), [])
    spelling, most = tokenizer.spelling, max(GATHERED_WORDS, 4 * (size or 0))
    keys, usual, counts, passed_over = _join_spellings(forms, uses, spelling, min_count, most)
    lemmas = {key: usual[key] for key in counts if key[0] == GIVEN_LEMMA}
    if tokenizer.lemmas == "simplemma" and len(lemmas) < len(counts):
        plain = [key for key in counts if key not in lemmas]
        lemmas |= choose_lemmas(tokenizer.language, plain, usual, counts)
    targets = dict(zip(lemmas, spelling.keys(list(lemmas.values())), strict=True))
    shown = {key: form if form == key else spelling.lower(form) for key, form in usual.items()}

    # A lemma is shown as the commonest form that spells it, or else as the lemmatiser has it.
    names: dict[str, str] = {}
    for key, form in shown.items():
        target = targets.get(key, key)
        if target not in names and (
            target == key or key[0] == GIVEN_LEMMA or spelling.are_variants(key, target)
        ):
            names[target] = form
    for key, target in targets.items():
        if target not in names:
            names[target] = spelling.lower(lemmas[key])

    words = [names[targets.get(key, key)] for key in counts]
    totals, inflected = dict[str, int](), list[Form]()
    for word, (key, count) in zip(words, counts.items(), strict=True):
        own = key not in targets
        if shown[key] != word and (own or count >= min_count) and key[0] != GIVEN_LEMMA:
            inflected.append(Form(shown[key], word, count))
        if own or not tokenizer.is_stop_word(targets[key]):
            totals[word] = totals.get(word, 0) + count
    places = {word: place for place, word in enumerate(totals)}
    of_key = np.array([*(places.get(word, -1) for word in words), -1])
    counted = np.fromiter(totals.values(), np.int64)
    return Words(list(totals), counted, of_key[keys], inflected, passed_over)


def _join_spellings(
    forms: Sequence[str], uses: NDArray[np.int64], spelling: Spelling, min_count: int, most: int
) -> _Spelled:
    keys, firsts = spelling.keys(forms), dict[str, int]()
    numbers = np.fromiter(map(firsts.setdefault, keys, range(len(keys))), np.int64)
    totals = np.bincount(numbers, uses).astype(np.int64)
    floor = min(min_count, np.partition(totals, -most)[-most]) if len(firsts) > most else 1
    order = commonest_first(forms, uses, np.flatnonzero(totals[numbers] >= floor), reverse=True)
    commonest = order[np.sort(np.unique(numbers[order], return_index=True)[1])]
    places = np.full(len(forms), -1)
    places[numbers[commonest]] = np.arange(len(commonest))
    usual = {keys[place]: forms[place].removeprefix(GIVEN_LEMMA) for place in commonest.tolist()}
    counts = dict(zip(usual, totals[numbers[commonest]].tolist(), strict=True))
    return _Spelled(places[numbers], usual, counts, len(firsts) - len(counts))
