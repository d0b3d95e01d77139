"""Find the word that a lexicon's entry or a user's query stands for, in a vocabulary.

`Vectors.look_up` chooses between the two ways here: through the tokeniser and the forms of vectors
that semkin trained, or by spelling among ready-made ones.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import ne
from typing import NamedTuple, Protocol
from unicodedata import normalize

import regex

from semkin.text.lemmas import Lemmatiser, are_respellings, look_alike
from semkin.text.segmentation import ANALYSERS
from semkin.text.spelling import spelling_of
from semkin.text.vocabulary import Form, Vocabulary

OTHER_LEMMA = "lemma of another word"

# An entry with one of these is no word. "3D" must not be looked up as "d", nor "-ing" as "ing".
_NOT_OF_A_WORD = regex.compile(r"[\p{N}\p{S}\p{Pd}#]")
_MOST_USES = 0.75  # The share of a lemma's uses at which a form may take its vector.
_MUCH_COMMONER = 10  # Another spelling overrules the entry's own at this ratio of their ranks.
_WORDS_TO_A_MARK = 500  # German has an ß in about one word of fifty, Swiss text hardly any.
# A content word's part of speech, as Universal Dependencies, the Penn Treebank and MEN write it.
_NAMES = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "INTJ", "NN", "NNP", "VB", "JJ", "RB")
_TAGS = (*(sign + name for sign in "_|" for name in _NAMES), "-n", "-v", "-j", "-a", "-r")


class Found(NamedTuple):
    word: str = ""
    fault: str = ""  # Why the entry is of no use.
    counted_under: str = ""  # The other word, if that is the fault.


class LookUp(Protocol):
    """Finds words in one language's vocabulary."""

    def find(self, entry: str) -> Found:
        """The word for a lexicon's entry. A form of another word does not count."""

    def find_form(self, form: str) -> Found:
        """The word that any form was counted under."""


class Trained:
    """Finds entries among vectors that semkin trained, by reading them as the corpus was read.

    With an empty vocabulary, it only checks that an entry is a single word and no stop word.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._tokenizer = tokenizer = vocabulary.tokenizer
        self._spelling, self._counts = tokenizer.spelling, vocabulary
        words, forms = list(vocabulary)[::-1], sorted(vocabulary.forms, key=lambda form: form.uses)
        self._words = dict(zip(tokenizer.keys(words), words, strict=True))
        self._forms = {form.form: form for form in forms}
        keys = tokenizer.keys([form.form for form in forms])
        self._inflected = dict(zip(keys, forms, strict=True))

    def find(self, entry: str) -> Found:
        if not (keys := self._keys(entry)):
            return Found(fault="not a single word")
        if self._tokenizer.is_stop_word(keys[0]):
            return Found(fault="stop word")
        if not self._counts:
            return Found(keys[0])
        # A word may have a vector although its own spelling went elsewhere: `weiß` has the uses of
        # `weiße`, while the form `weiß` is counted under `wissen`.
        word, form = self._word(entry, keys[0]), self._form(entry, keys[0])
        if form and form.uses:
            found = self._through_lemma(entry, keys[0], form)
            return found if found.word or not word else Found(word)
        if self._tokenizer.lemmas in ANALYSERS:
            keys.append(self._spelling.uncited(keys[0]))
        if word := word or next(filter(None, map(self._words.get, keys)), None):
            return Found(word)
        if form and form.word in self._counts:
            return Found(form.word)
        if word := self._without_marks(entry, keys[0]):
            return Found(word)
        if form := self._lemmatised(entry):
            return self._through_lemma(entry, keys[0], form)
        # A segmenter may cut the entry, as it does the corpus, and Vietnamese has cut it already.
        several = self._tokenizer.lemmas not in ANALYSERS and len(self._tokenizer.forms(entry)) > 1
        return Found(fault="not a single word" if several else "no vector")

    def find_form(self, form: str) -> Found:
        form = form if form in self._counts else untagged(form)
        key = self._tokenizer.key(form)
        if not (listed := self._form(form, key)) and not self._word(form, key):
            listed = self._lemmatised(form)
        return Found(listed.word) if listed and listed.word in self._counts else self.find(form)

    def _word(self, entry: str, key: str) -> str | None:
        """A table of forms can give two words one key, so the entry's own spelling comes first."""
        small = self._tokenizer.lower(entry)
        return small if small in self._counts else self._words.get(key)

    def _form(self, entry: str, key: str) -> Form | None:
        """The row for the entry as it is written, or else for its key if that is no word."""
        small = self._tokenizer.lower(entry)
        if form := self._forms.get(entry) or self._forms.get(small):
            return form
        return None if small in self._counts else self._inflected.get(key)

    def _keys(self, entry: str) -> list[str]:
        tokenizer = self._tokenizer
        if "syllables" in self._spelling.traits:
            entry = "_".join(entry.split())
        runs = tokenizer.runs(entry)
        if len(runs) != 1 or (not tokenizer.tokenized and _NOT_OF_A_WORD.search(entry)):
            return []
        return runs if tokenizer.tokenized else self._spelling.entry_keys(runs[0])

    def _without_marks(self, entry: str, key: str) -> str | None:
        """The word for an entry in capitals (ΟΔΟΣ), or in a corpus without marks (Swiss ss)."""
        if self._tokenizer.tokenized or not self._spelling.capitals_lose_marks:
            return None
        words, unmarked = self._unmarked_words
        return words.get(self._spelling.in_capitals(key)) if unmarked or entry.isupper() else None

    @cached_property
    def _unmarked_words(self) -> tuple[dict[str, str], bool]:
        """The words by their keys without marks, and whether they had next to none."""
        keys = list(self._words)
        bare = self._spelling.in_capitals("\n".join(keys)).split("\n")
        return dict(zip(bare, self._words.values(), strict=True)), _are_unmarked(keys, bare)

    def _lemmatised(self, entry: str) -> Form | None:
        """The word under which the corpus would have counted an entry that it does not have."""
        if not (lemma := self._lemma(entry)):
            return None
        respelled = self._inflected.get(lemma)
        word = self._words.get(lemma) or (respelled and respelled.word)
        return Form(entry, word, 0) if word else None

    def _lemma(self, entry: str) -> str | None:
        """The key of the lemma that the lemmatiser gives the entry."""
        if self._tokenizer.lemmas != "simplemma" or len(runs := self._tokenizer.runs(entry)) != 1:
            return None
        return self._spelling.key(Lemmatiser(self._tokenizer.language).lemma(runs[0]))

    def _through_lemma(self, entry: str, key: str, form: Form) -> Found:
        """An entry gets its lemma's vector only where the two are surely one word.

        They are if they differ in spelling alone (`Fluss`, `Fluß`), or in the affix that
        dictionaries cite words with (Turkish `gelmek`, `gel`). They also are if the entry is an
        inflection that makes up most of the lemma's uses (`parents`, `parent`).
        """
        lemma, stem = self._tokenizer.key(form.word), self._spelling.uncited(key)
        count = self._counts.get(form.word, 0)
        cited = stem != key and stem in (lemma, lemma[1:])  # A prefix may swallow a first letter.
        usual = form.uses > _MOST_USES * count and look_alike(key, lemma, self._spelling)
        if usual and entry.islower() and "capitalised-nouns" in self._spelling.traits:
            usual = self._lemma(entry) != key  # The verb `grenzen` is not the plural `Grenzen`.
        if not (cited or usual or are_respellings(key, lemma, self._spelling)):
            return Found(fault=OTHER_LEMMA, counted_under=form.word)
        if self._tokenizer.is_stop_word(lemma):
            return Found(fault="stop word")
        return Found(form.word) if count else Found(fault="no vector")


class ReadyMade:
    """Finds entries among ready-made vectors: as written, or else in the commonest other spelling.

    An entry's letter case is followed, unless it says nothing, as when every entry has a capital.
    Where the words are tagged, as `run_VERB` and `run_NOUN` are, an entry gets the commonest.
    `ranks` has each word's row. Without it, entries are only checked to be single words.
    """

    def __init__(
        self, language: str, entries: Sequence[str], ranks: Mapping[str, int] | None = None
    ) -> None:
        self._spelling, self._known = spelling_of(language), ranks is not None
        self._ranks = defaultdict[str, dict[str, int]](dict)
        ranks = ranks or {}
        tagged = {word: bare for word in ranks if (bare := untagged(word)) != word}
        keys = self._spelling.fold_all([*ranks, *tagged.values()])
        plain = set(keys[: len(ranks)]) if tagged else ()
        for place, (key, word) in enumerate(zip(keys, [*ranks, *tagged], strict=True)):
            if place < len(ranks) or key not in plain:
                self._ranks[key][word] = ranks[word]
        bare_keys = self._spelling.in_capitals("\n".join(keys)).split("\n")
        self._unmarked = _are_unmarked(keys, bare_keys)
        cased = [entry[0].isupper() for entry in entries if entry[:1].lower() != entry[:1].upper()]
        share = sum(cased) / max(len(cased), 1)
        self._nouns = "capitalised-nouns" in self._spelling.traits
        self._all_capitals, self._doubtful = share > 0.9, self._nouns and not 0.1 < share < 0.9

    def find(self, entry: str) -> Found:
        if not (keys := self._spelling.entry_keys(entry)):
            return Found(fault="not a single word")
        if not self._known:
            return Found(entry)
        if self._unmarked:
            keys.append(self._spelling.in_capitals(keys[0]))
        if not (ranks := next(filter(None, map(self._ranks.get, keys)), None)):
            return Found(fault="no vector")
        commonest = min(ranks, key=ranks.__getitem__)
        if self._all_capitals:
            entry = self._spelling.lower(entry)
            entry = entry.capitalize() if self._nouns else entry
        case = _letter_case(untagged(entry))
        alike = [word for word in ranks if _letter_case(untagged(word)) == case]
        meant = min(alike, key=ranks.__getitem__, default=commonest)
        for word in sorted(alike, key=ranks.__getitem__, reverse=True):
            if normalize("NFC", word) == entry and ranks[word] < _MUCH_COMMONER * ranks[meant]:
                meant = word
        # A column of capitals may rightly be all nouns, so it takes more to overrule one.
        rare = (
            self._doubtful and ranks[meant] > (10 if self._all_capitals else 3) * ranks[commonest]
        )
        return Found(commonest if rare else meant)

    def find_form(self, form: str) -> Found:
        found = self.find(form)
        return found if found.word else self.find(untagged(form))


def _letter_case(word: str) -> tuple[bool, bool]:
    return word[:1].isupper(), any(map(str.isupper, word[1:]))


def _are_unmarked(keys: Sequence[str], bare: Sequence[str]) -> bool:
    """Whether words lack the marks that capitals lose. A few may be quoted from other text."""
    return len(keys) >= _WORDS_TO_A_MARK * sum(map(ne, keys, bare))


def untagged(word: str) -> str:
    """A word without the part of speech that some files add, as in `dog_NOUN`."""
    if word.isalpha() or not word.endswith(_TAGS):
        return word
    return word.removesuffix(next(filter(word.endswith, _TAGS))) or word
