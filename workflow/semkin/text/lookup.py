"""Find the word that a lexicon's entry or a user's query stands for, in a vocabulary.

`Vectors.look_up` chooses between the two ways here: through the tokeniser and the forms of vectors
that semkin trained, or by spelling among ready-made ones.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol
from unicodedata import normalize

import regex

from semkin.text.lemmas import Lemmatiser, are_respellings, look_alike
from semkin.text.segmentation import ANALYSERS
from semkin.text.spelling import spelling_of
from semkin.text.vocabulary import Form, Vocabulary

OTHER_LEMMA = "lemma of another word"

# Or "3D" would be looked up as "d", the suffix "-ing" as "ing", and a comment as its word.
_NOT_OF_A_WORD = regex.compile(r"[\p{N}\p{S}\p{Pd}#]")
_MOST_USES = 0.75
_MUCH_COMMONER = 10  # Another spelling overrules the entry's own at this ratio of their ranks.


class Found(NamedTuple):
    word: str = ""
    fault: str = ""  # Why the entry is of no use.


class LookUp(Protocol):
    def find(self, entry: str) -> Found:
        """The word for a lexicon's entry. A form of another word does not count."""

    def find_form(self, form: str) -> Found:
        """The word that any form was counted under."""


class Trained:
    """An entry is read as the corpus was. With an empty vocabulary, only the entry is judged."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._tokenizer = tokenizer = vocabulary.tokenizer
        self._spelling, self._counts = tokenizer.spelling, vocabulary
        self._words = {tokenizer.key(word): word for word in reversed(vocabulary)}
        self._inflected = {tokenizer.key(form.form): form for form in vocabulary.forms}

    def find(self, entry: str) -> Found:
        if not (keys := self._keys(entry)):
            return Found(fault="not a single word")
        if self._tokenizer.is_stop_word(keys[0]):
            return Found(fault="stop word")
        if not self._counts:
            return Found(keys[0])
        if inflected := self._inflected.get(keys[0]):
            if self._is_no_noun(entry, inflected):
                return (
                    Found(word) if (word := self._words.get(keys[0])) else Found(fault=OTHER_LEMMA)
                )
            return self._through_lemma(keys[0], inflected)
        if self._tokenizer.lemmas in ANALYSERS:
            keys.append(self._spelling.uncited(keys[0]))
        if word := next(filter(None, map(self._words.get, keys)), None):
            return Found(word)
        if inflected := self._lemmatised(entry):
            return self._through_lemma(keys[0], inflected)
        # A segmenter may cut the entry, as it does the corpus, and Vietnamese has cut it already.
        several = self._tokenizer.lemmas not in ANALYSERS and len(self._tokenizer.forms(entry)) > 1
        return Found(fault="not a single word" if several else "no vector")

    def find_form(self, form: str) -> Found:
        key = self._tokenizer.key(form)
        if not (own := self._inflected.get(key)) and key not in self._words:
            own = self._lemmatised(form)
        return Found(own.word) if own and own.word in self._counts else self.find(form)

    def _is_no_noun(self, entry: str, inflected: Form) -> bool:
        """Whether the entry is a word such as German `reisen`, which the corpus has as `Reisen`."""
        nouns = "capitalised-nouns" in self._spelling.traits
        if not (nouns and entry.islower() and self._tokenizer.lemmas == "simplemma"):
            return False
        key, lemma = self._spelling.key(entry), self._spelling.key(inflected.word)
        own = Lemmatiser(self._tokenizer.language).listed(entry, key)
        return own == entry and not are_respellings(key, lemma, self._spelling)

    def _keys(self, entry: str) -> list[str]:
        tokenizer = self._tokenizer
        if "syllables" in self._spelling.traits:
            entry = "_".join(entry.split())
        runs = tokenizer.runs(entry)
        if len(runs) != 1 or (not tokenizer.tokenized and _NOT_OF_A_WORD.search(entry)):
            return []
        return runs if tokenizer.tokenized else self._spelling.entry_keys(runs[0])

    def _lemmatised(self, entry: str) -> Form | None:
        """The word under which the corpus would have counted an entry that it hardly has."""
        if self._tokenizer.lemmas != "simplemma" or len(runs := self._tokenizer.runs(entry)) != 1:
            return None
        form, key = runs[0], self._spelling.key(runs[0])
        lemmatiser = Lemmatiser(self._tokenizer.language)
        lemma = self._spelling.key(lemmatiser.listed(form, key) or lemmatiser.analysed(form))
        respelled = self._inflected.get(lemma)
        word = self._words.get(lemma) or (respelled and respelled.word)
        return Form(form, word, 0) if word else None

    def _through_lemma(self, key: str, inflected: Form) -> Found:
        """An entry gets its lemma's vector only where the two are surely one word.

        They are if they differ in spelling alone (`Fluss`, `Fluß`), or in the affix that
        dictionaries cite words with (Turkish `gelmek`, `gel`), or if they look alike and the entry
        makes up most of the lemma's uses (`parents`, `parent`).
        """
        lemma, stem = self._spelling.key(inflected.word), self._spelling.uncited(key)
        count = self._counts.get(inflected.word, 0)
        cited = stem != key and stem in (lemma, lemma[1:])  # A prefix may swallow a first letter.
        usual = inflected.uses > _MOST_USES * count and look_alike(key, lemma, self._spelling)
        if not (cited or usual or are_respellings(key, lemma, self._spelling)):
            return Found(fault=OTHER_LEMMA)
        if self._tokenizer.is_stop_word(lemma):
            return Found(fault="stop word")
        return Found(inflected.word) if count else Found(fault="no vector")


class ReadyMade:
    """An entry is taken as written, or else in its commonest other spelling or letter case.

    Where a column's capitals say nothing, as when every entry has one, they are not followed.
    `ranks` holds the file's words, and is unknown before it is read.
    """

    def __init__(
        self, language: str, entries: Sequence[str], ranks: Mapping[str, int] | None = None
    ) -> None:
        self._spelling, self._known = spelling_of(language), ranks is not None
        self._ranks = defaultdict[str, dict[str, int]](dict)
        if ranks:
            for key, word in zip(self._spelling.fold_all(list(ranks)), ranks, strict=True):
                self._ranks[key][word] = ranks[word]
        cased = [entry[0].isupper() for entry in entries if entry[:1].lower() != entry[:1].upper()]
        share = sum(cased) / max(len(cased), 1)
        self._nouns = "capitalised-nouns" in self._spelling.traits
        self._all_capitals, self._doubtful = share > 0.9, self._nouns and not 0.1 < share < 0.9

    def find(self, entry: str) -> Found:
        if not (keys := self._spelling.entry_keys(entry)):
            return Found(fault="not a single word")
        if not self._known:
            return Found(entry)
        if not (ranks := next(filter(None, map(self._ranks.get, keys)), None)):
            return Found(fault="no vector")
        commonest = min(ranks, key=ranks.__getitem__)
        if self._all_capitals:
            entry = self._spelling.lower(entry)
            entry = entry.capitalize() if self._nouns else entry
        alike = [word for word in ranks if _letter_case(word) == _letter_case(entry)]
        meant = min(alike, key=ranks.__getitem__, default=commonest)
        for word in sorted(alike, key=ranks.__getitem__, reverse=True):
            if normalize("NFC", word) == entry and ranks[word] < _MUCH_COMMONER * ranks[meant]:
                meant = word
        # A column of capitals may rightly be all nouns, so it takes more to overrule one.
        rare = (
            self._doubtful and ranks[meant] > (10 if self._all_capitals else 3) * ranks[commonest]
        )
        return Found(commonest if rare else meant)

    find_form = find


def _letter_case(word: str) -> tuple[bool, bool]:
    return word[:1].isupper(), any(map(str.isupper, word[1:]))
