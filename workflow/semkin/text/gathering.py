"""Decide which word each of a corpus's forms is counted under.

First the spellings of a form are joined, then each form goes to its lemma, and last a user's table
of forms overrules both. A word is shown in lower case, in the spelling that the corpus uses most.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress
from operator import ne, not_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.text.annotation import GIVEN_LEMMA
from semkin.text.forms import FormTable
from semkin.text.lemmas import Lemmatiser, choose_lemmas
from semkin.text.spelling import Spelling
from semkin.text.tokenizer import Tokenizer
from semkin.text.vocabulary import Form, commonest_first

# Beyond so many of the commonest words, those too rare for a vector of their own are passed over.
# They are most of a large corpus's distinct words, and hardly any of its text.
GATHERED_WORDS = 100_000


class Words(NamedTuple):
    """A corpus's words with their counts, and the forms that were counted under them."""

    words: Sequence[str]  # Without those whose lemma is a stop word.
    counts: NDArray[np.int64]
    of_form: NDArray[np.intp]  # The place of each form's word, or -1.
    inflected: list[Form]
    passed_over: int = 0


def gather_words(
    forms: Sequence[str],
    uses: NDArray[np.int64],
    tokenizer: Tokenizer,
    min_count: int,
    size: int | None,
    table: FormTable | None = None,
) -> Words:
    """Count each form, which occurs `uses` times, under its word.

    `min_count` and `size` are the limits of the vocabulary that will be chosen from the result.
    """
    table = table or FormTable({}, tokenizer)
    if not forms or (tokenizer.tokenized and not table.rows):
        return Words(forms, uses, np.arange(len(forms)), [])
    written = [form.removeprefix(GIVEN_LEMMA) for form in forms]
    keys, most = table.keys(written), max(GATHERED_WORDS, 4 * (size or 0))
    places, passed_over = _worth_gathering(forms, keys, uses, table, min_count, most)
    written, keys = [written[place] for place in places], [keys[place] for place in places]
    counts = uses[places].tolist()

    spelled = written if tokenizer.tokenized else _respell_capitals(written, tokenizer.spelling)
    lemmas, aliases = spelled, dict[str, str]()
    if tokenizer.lemmas == "simplemma":
        given = [forms[place].startswith(GIVEN_LEMMA) for place in places]
        lemmas, aliases = _lemmatise(spelled, counts, given, tokenizer, table)
    if table.rows:
        pairs = zip(written, lemmas, strict=True)
        lemmas = [table.word(form) or _follow(lemma, tokenizer, table) for form, lemma in pairs]
    name = _names(dict(zip(written, keys, strict=True)), spelled, lemmas, tokenizer, table)
    words = list(map(name.__getitem__, lemmas))

    totals = dict.fromkeys(words, 0)
    for word, count in zip(words, counts, strict=True):
        totals[word] += count
    moved = list({name[lemma] for lemma in compress(lemmas, map(ne, lemmas, written))})
    stopped = set(compress(moved, tokenizer.are_stop_words(tokenizer.keys(moved))))
    kept = [word for word in totals if word not in stopped]
    numbers, of_form = dict(zip(kept, range(len(kept)), strict=True)), np.full(len(forms), -1)
    of_form[places] = [numbers.get(word, -1) for word in words]
    counted = np.fromiter(map(totals.__getitem__, kept), np.int64)

    floor = min(np.sort(counted)[-size:], default=1) if size else min_count
    listed = _list_forms(written, words, counts, tokenizer, table)
    listed += [Form(tokenizer.lower(a), name.get(form, ""), 0) for a, form in aliases.items()]
    listed = [row for row in listed if totals.get(row.word, 0) >= floor or row.form in table.rows]
    return Words(kept, counted, of_form, listed, passed_over)


def _worth_gathering(
    forms: Sequence[str],
    keys: Sequence[str],
    uses: NDArray[np.int64],
    table: FormTable,
    min_count: int,
    most: int,
) -> tuple[list[int], int]:
    """The places of the forms to gather, commonest first, and the number of words passed over."""
    firsts = dict[str, int]()
    numbers = np.fromiter(map(firsts.setdefault, keys, range(len(keys))), np.int64)
    totals = np.bincount(numbers, uses).astype(np.int64)
    floor = min(min_count, np.partition(totals, -most)[-most]) if len(firsts) > most else 1
    totals[[firsts[key] for key in table.keys(list(table.rows)) if key in firsts]] = floor
    places = commonest_first(forms, uses, np.flatnonzero(totals[numbers] >= floor), reverse=True)
    return places.tolist(), len(firsts) - int(np.count_nonzero(totals >= floor))


def _respell_capitals(forms: list[str], spelling: Spelling) -> list[str]:
    """Give capitals the marks that they have lost, from the commonest such form: ΟΔΟΣ, οδός."""
    if not spelling.capitals_lose_marks:
        return forms
    lowered = spelling.lower("\n".join(forms))
    bare = spelling.in_capitals(lowered).split("\n")
    commonest: dict[str, str] = {}
    for form, small, plain in zip(forms, lowered.split("\n"), bare, strict=True):
        if not form.isupper():
            commonest.setdefault(plain.upper(), form)
            if form.islower() or plain[0] != small[0]:
                commonest.setdefault(plain[0].upper() + small[1:], form)
    found = (commonest.get(other := commonest.get(form, form), other) for form in forms)
    pairs = zip(forms, found, strict=True)
    return [form if other.lower() == form.lower() else other for form, other in pairs]


def _lemmatise(
    forms: list[str], counts: list[int], given: list[bool], tokenizer: Tokenizer, table: FormTable
) -> tuple[list[str], dict[str, str]]:
    """Each form's lemma, unless the corpus has `given` it as one, and `Lemmas.aliases`."""
    uses = Counter[str]()
    for form, count in compress(zip(forms, counts, strict=True), map(not_, given)):
        uses[form] += count
    lemmas, aliases = choose_lemmas(tokenizer, uses, table.keys)
    pairs = zip(forms, given, strict=True)
    return [form if is_lemma else lemmas.get(form, form) for form, is_lemma in pairs], aliases


def _names(
    keys: dict[str, str],
    forms: list[str],
    lemmas: list[str],
    tokenizer: Tokenizer,
    table: FormTable,
) -> dict[str, str]:
    """How each form and lemma is shown: as the commonest form with its key, if there is one."""
    absent = list(set(lemmas) - keys.keys())
    keys = keys | dict(zip(absent, table.keys(absent), strict=True))
    firsts, names = dict[str, str](), dict[str, str]()
    for word in dict.fromkeys(chain(forms, lemmas)):
        if (key := keys[word]) not in firsts:
            firsts[key] = word if word == key else tokenizer.lower(word)
        names[word] = firsts[key]
    return names


def _follow(lemma: str, tokenizer: Tokenizer, table: FormTable) -> str:
    """If the table respells a lemma, its inflections follow: `colours` goes with `colour`.

    They do not if it calls the lemma an inflection: `saws` is no form of `see`, though `saw` is.
    """
    word = table.word(lemma)
    if word and tokenizer.lemmas == "simplemma":
        listed = tokenizer.key(Lemmatiser(tokenizer.language).lemma(lemma))
        return lemma if listed == tokenizer.key(word) else word
    return word or lemma


def _list_forms(
    forms: list[str], words: list[str], counts: list[int], tokenizer: Tokenizer, table: FormTable
) -> list[Form]:
    """The rows of forms.tsv. Read back as a table of forms, they give the same words.

    A form is listed in lower case, unless its capital sends it to another word.
    """
    lowered = tokenizer.lower("\n".join(forms)).split("\n")
    listed = set(compress(lowered, map(ne, lowered, words))) | {*map(tokenizer.lower, table.rows)}
    rows = zip(forms, lowered, words, counts, strict=True)
    chosen = list(compress(rows, map(listed.__contains__, lowered)))
    word_of = {small: word for _, small, word, _ in chosen}
    split = {small for _, small, word, _ in chosen if word_of[small] != word}
    totals = Counter[tuple[str, str]]()
    for form, small, word, count in chosen:
        totals[form if small in split else small, word] += count
    return [Form(form, word, count) for (form, word), count in totals.items()]
