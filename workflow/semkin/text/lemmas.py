"""Lemmatise a corpus's distinct forms with simplemma, and check each lemma against the corpus.

simplemma's dictionaries give a form one lemma, without context, and some are wrong: Italian `orzo`
(barley) is listed under the rare verb `orzare`. Counting a form under a wrong word spoils two
vectors, while leaving it alone only thins one. So a form stays itself wherever the corpus speaks
against its lemma. `_Doubts` has the rules, which benchmarks/lemmas.py measures.
"""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple

from semkin.config.languages import base_language
from semkin.text.spelling import Spelling, spelling_of, unaccented
from semkin.text.tokenizer import Tokenizer

# Guessing the lemma of a form that the dictionary lacks is slow, so only the commonest are tried.
GUESSED_FORMS = 30_000
_LONGEST_WORD = 100

_SENTENCE_STARTS = 0.05  # Any word has about this share of capitals.
_NEARLY_ALL = 0.9
_FAR_RARER = 3
# A form is a word of its own if its inflections have this many uses for each of its own uses.
# The word that the dictionary files it under may look alike (building, build), or not (saw, see).
_INFLECTED_IF_ALIKE, _INFLECTED_IF_UNLIKE = 0.05, 2.0

Keys = Callable[[Sequence[str]], list[str]]  # Gives each form's key.
Group = tuple[str, bool]  # A key, and whether the word has the capital of a noun.


def simplemma_code(language: str) -> str | None:
    """The name of a language's dictionary, if simplemma has one."""
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = spelling_of(language).lemmatiser or base_language(language)
    return code if code in SUPPORTED_LANGUAGES else None


@cache
def _dictionaries() -> Any:
    """simplemma's loader. A dictionary can take 700 MB, so it holds only the last one."""
    from simplemma.strategies import DefaultDictionaryFactory

    return DefaultDictionaryFactory(1)


class Lemmatiser:
    """simplemma for one language, with the corrections in spelling.toml. It loads at first use."""

    def __init__(self, language: str) -> None:
        from simplemma import strategies

        factory = _dictionaries()
        self._dictionary = factory.get_dictionary
        self._look_up = strategies.DictionaryLookupStrategy(factory).get_lemma
        self._analyse = strategies.DefaultStrategy(dictionary_factory=factory).get_lemma
        self._code, self.spelling = simplemma_code(language) or "", spelling_of(language)

    def listed(self, form: str) -> list[str]:
        """The dictionary's lemma for a form, and then those for its other spellings."""
        spelling, corrected = self.spelling, self.spelling.lemmas
        if len(form) > _LONGEST_WORD:
            return [form]
        nouns = "capitalised-nouns" in spelling.traits
        word = form.capitalize() if nouns and form.isupper() else form
        word = spelling.clitics.sub("", word) if spelling.clitics.pattern else word
        found = [corrected.get(word) or corrected.get(word.lower()) or self._ask(word)]
        if not found[0] and (key := spelling.key(word)) != word.lower():
            found = [self._ask(key)]
        found += map(self._ask, spelling.restored(word))
        return [self._tidy(corrected.get(lemma, lemma), form) for lemma in found if lemma]

    def guessed(self, form: str) -> str:
        """The lemma by simplemma's rules for endings and clitics, or else the form itself."""
        return self._tidy(self._analyse(form, self._code) or form, form)

    def lemma(self, form: str) -> str:
        """The likeliest lemma, where there is no corpus to check it against."""
        return next(iter(self.listed(form)), None) or self.guessed(form)

    def paradigms(self, words: Set[str]) -> Counter[str]:
        """How many forms the dictionary lists under each of the words that it has as a lemma."""
        lemmas = self._dictionary(self._code).values() if words else ()
        return Counter(filter(words.__contains__, lemmas))

    def _ask(self, form: str) -> str | None:
        return self._look_up(form, self._code)

    def _tidy(self, lemma: str, form: str) -> str:
        """Give the form back if its lemma is a phrase, has stray signs, or is only its root."""
        if lemma == form or self.spelling.derivations.fullmatch(form.lower().removeprefix(lemma)):
            return form
        if self.spelling.endings.pattern:
            stem = self.spelling.endings.sub("", form, 1)
            return stem if lemma in (stem.lower(), self._ask(stem)) else form
        return lemma if self.spelling.forms(lemma) == [lemma] else form


def look_alike(first: str, second: str, spelling: Spelling) -> bool:
    """Whether two keys are variants, or have one stem and differ in an ending."""
    stem = max(3, min(len(first), len(second)) - 2)
    return first[:stem] == second[:stem] or are_respellings(first, second, spelling)


def are_respellings(first: str, second: str, spelling: Spelling) -> bool:
    """Whether two keys are variants, or one is the other without its accents."""
    bare = unaccented(first) == second or first == unaccented(second)
    return bare or spelling.are_variants(first, second)


class Lemmas(NamedTuple):
    """`aliases` are lemmas that the corpus never uses, each with the form that stands for it."""

    of_form: dict[str, str]  # Without the forms that stay themselves.
    aliases: dict[str, str]


class _Corpus:
    """A corpus's forms in groups. Each group is lemmatised once, as its commonest form.

    Forms with one key are a group. Where nouns have capitals, `Macht` is apart from `macht`.
    """

    def __init__(self, uses: Mapping[str, int], keys: Keys, tokenizer: Tokenizer) -> None:
        self._keys, self._is_stop_word = keys, tokenizer.is_stop_word
        self.key = dict(zip(uses, keys(list(uses)), strict=True))
        self._uses = dict.fromkeys(self.key.values(), 0)
        self._capitals = self._uses.copy()
        for (form, count), key in zip(uses.items(), self.key.values(), strict=True):
            self._uses[key] += count
            self._capitals[key] += count * form[0].isupper()
        # Capitals say nothing in a text that has none, or hardly anything else.
        self._cased = 0 < sum(self._capitals.values()) < _NEARLY_ALL * sum(uses.values())
        self.nouns = self._cased and "capitalised-nouns" in tokenizer.spelling.traits
        self.usual, self.group_uses = dict[str, str](), defaultdict[str, int](int)
        small, capital = dict[str, str](), dict[str, str]()
        for (form, count), key in zip(uses.items(), self.key.values(), strict=True):
            apart = self.nouns and form[0].isupper() and self.capital_share(form) > _SENTENCE_STARTS
            self.usual[form] = usual = (capital if apart else small).setdefault(key, form)
            self.group_uses[usual] += count

    def add_keys(self, words: Iterable[str]) -> None:
        new = [word for word in set(words) if word not in self.key]
        self.key.update(zip(new, self._keys(new), strict=True))

    def group(self, word: str) -> Group:
        return self.key[word], self.nouns and word[0].isupper()

    def uses(self, word: str) -> int:
        """In any letter case. Stop words have been removed, and count as commoner than any form."""
        key = self.key[word]
        return self._uses.get(key) or (sys.maxsize if self._is_stop_word(key) else 0)

    def capital_share(self, form: str) -> float:
        """The share of a form's uses that start with a capital."""
        return self._cased * self._capitals[self.key[form]] / self._uses[self.key[form]]


class _Doubts:
    """The reasons not to count a form under the lemma that was `proposed` for it."""

    def __init__(self, proposed: dict[str, str], corpus: _Corpus, lemmatiser: Lemmatiser) -> None:
        self._corpus, self._spelling = corpus, lemmatiser.spelling
        self._inflections = Counter(proposed.values())  # Each lemma's number of forms.
        self._inflected = Counter[Group]()  # And their uses.
        for form, lemma in proposed.items():
            self._inflected[corpus.group(lemma)] += corpus.group_uses[form]
        listed = {lemma: lemmatiser.listed(lemma) for lemma in self._inflections}
        self._parents = {lemma: found[0] for lemma, found in listed.items() if found}
        corpus.add_keys(self._parents.values())
        words = {*proposed, *map(_other_case, proposed), *listed, *self._parents.values()}
        self._paradigms = lemmatiser.paradigms(words)

    def is_word_of_its_own(self, form: str, lemma: str) -> bool:
        """Whether the corpus treats the form as another word than its lemma."""
        corpus, headwords = self._corpus, self._paradigms
        count, lemma_uses = corpus.group_uses[form], corpus.uses(lemma)
        # The lemma lacks the capital of a name or a German noun: Taube (dove), taub (deaf).
        name = count > 2 and corpus.capital_share(form) > _NEARLY_ALL
        if form.istitle() and lemma.islower() and (name or form in headwords):
            return True
        # A noun's plural has cases of its own, and may be most of its uses: Zelte, Zelten.
        plural = form.istitle() and lemma.istitle() and self._is_shortened(form, lemma)
        if plural and 2 * lemma_uses >= count:
            return False
        # The form has inflections of its own: meeting and meetings stay apart from meet.
        alike = look_alike(corpus.key[form], corpus.key[lemma], self._spelling)
        needed = _INFLECTED_IF_ALIKE if alike else _INFLECTED_IF_UNLIKE
        if self._inflected.get(corpus.group(form), 0) >= needed * count:
            return True
        # The form is a headword too, and has nearly all the lemma's uses: wicked, wick. Most of
        # them will do if the lemma has no other inflection.
        share = _NEARLY_ALL if self._inflections[lemma] > 1 else 0.5
        dominant = alike and count > max(1, share * self._uses(lemma))
        recased = not lemma_uses and corpus.capital_share(form) > 0.5
        headword = form in headwords or (recased and _other_case(form) in headwords)
        return headword and not plural and (dominant or not lemma_uses)

    def is_ambiguous(self, form: str, lemma: str) -> bool:
        """Whether the lemma is a participle or the like, so that the form may be the verb's.

        Portuguese `ligada` is listed under `ligado`, and that under `ligar`. The corpus decides
        for the participle only by using it more than the rest of the verb.
        """
        corpus, parent = self._corpus, self._parents.get(lemma, lemma)
        if not 1 < self._paradigms[lemma] < self._paradigms[parent] or len(form) > len(lemma) + 1:
            return False
        if corpus.key[parent] == corpus.key[lemma]:
            return False
        uses = corpus.uses(lemma)
        return not uses or self._uses(parent) - uses >= self._uses(lemma)

    def is_unattested(self, form: str, lemma: str) -> bool:
        """Whether the corpus never uses the lemma, and too few forms bear it out: orzo, orzare.

        Two forms will do for ten uses, and three for a hundred. A lemma that is the form less an
        affix is believed even so: wolves, wolf.
        """
        if self._corpus.uses(lemma) or self._is_shortened(form, lemma):
            return False
        return math.log10(self._uses(lemma)) > self._inflections[lemma] - 1

    def stands_alone(self, form: str, lemma: str) -> bool:
        """Whether the form has all of the lemma's uses, so that nothing bears out a guess."""
        return self._uses(lemma) == self._corpus.group_uses[form]

    def _uses(self, lemma: str) -> int:
        """Of the lemma in all its forms."""
        return self._corpus.uses(lemma) + self._inflected[self._corpus.group(lemma)]

    def _is_shortened(self, form: str, lemma: str) -> bool:
        key, lemma_key = self._corpus.key[form], self._corpus.key[lemma]
        shorter = len(lemma_key) < len(key) and look_alike(key, lemma_key, self._spelling)
        return shorter or lemma_key in key


def choose_lemmas(tokenizer: Tokenizer, uses: Mapping[str, int], keys: Keys) -> Lemmas:
    """Choose the lemma of each of a corpus's forms. `uses` has the commonest first."""
    spelling, lemmatiser = tokenizer.spelling, Lemmatiser(tokenizer.language)
    corpus = _Corpus(uses, keys, tokenizer)
    readings = {form: lemmatiser.listed(form) for form in corpus.group_uses}
    guessed = set(islice((form for form in readings if not readings[form]), GUESSED_FORMS))
    readings |= {form: [lemmatiser.guessed(form)] for form in guessed}
    readings |= _regular_plurals(readings, guessed, corpus, spelling)
    proposed, aliases = _propose(readings, corpus, spelling)
    doubts = _Doubts(proposed, corpus, lemmatiser)

    def is_believed(form: str, lemma: str) -> bool:
        if spelling.are_variants(corpus.key[form], corpus.key[lemma]):
            return True
        if doubts.is_word_of_its_own(form, lemma):
            return False
        if form in guessed:
            return not doubts.stands_alone(form, lemma)
        if doubts.is_unattested(form, lemma):
            aliases.setdefault(lemma, form)
            return False
        return not doubts.is_ambiguous(form, lemma)

    kept = {form: lemma for form, lemma in proposed.items() if is_believed(form, lemma)}
    if corpus.nouns:  # The dictionary has `Zelten` under `Zelte`, and that under `Zelt`.
        kept |= {f: kept[lemma] for f, lemma in kept.items() if kept.get(lemma, "").istitle()}
    of_form = {form: kept[usual] for form, usual in corpus.usual.items() if usual in kept}
    return Lemmas(of_form, aliases)


def _other_case(form: str) -> str:
    return form.lower() if form[0].isupper() else form.capitalize()


def _regular_plurals(
    readings: Mapping[str, list[str]], guessed: Set[str], corpus: _Corpus, spelling: Spelling
) -> dict[str, list[str]]:
    """Plurals that the dictionary lacks, or has under a far rarer word than their singular.

    It has French `tentes` under `tenter` (to try), where the corpus speaks of `tente` (tent).
    """
    found = {}
    for form, lemmas in readings.items():
        singulars = [word for word in spelling.singulars(form) if word in readings.get(word, ())]
        singulars = [word for word in singulars if word not in guessed]
        if singulars and (form in guessed or form not in lemmas):
            singular = max(singulars, key=corpus.uses)
            corpus.add_keys(lemmas)
            rivals = (corpus.uses(lemma) for lemma in lemmas if lemma != form)
            if corpus.uses(singular) > _FAR_RARER * max(rivals, default=0):
                found[form] = [singular]
    return found


def _propose(readings: Mapping[str, list[str]], corpus: _Corpus, spelling: Spelling) -> Lemmas:
    """Of each form's possible lemmas, the first that the corpus uses, spelled as it does.

    So in Swiss text `Strassen` goes to `Strasse`, and neither to `Strass` nor to `Straße`.
    """
    readings = {form: lemmas for form, lemmas in readings.items() if lemmas}
    corpus.add_keys(chain.from_iterable(readings.values()))
    key, spelled = corpus.key, dict[str, str]()
    for form, lemmas in readings.items():
        for lemma in lemmas:
            free = lemma == lemmas[0] or not corpus.uses(lemma)
            if free and (lemma == form or spelling.are_variants(key[form], key[lemma])):
                spelled.setdefault(lemma, form)
    proposed = {}
    for form, listed in readings.items():
        lemmas = [spelled.get(lemma, lemma) for lemma in listed]
        if key[lemma := next(filter(corpus.uses, lemmas), lemmas[0])] != key[form]:
            proposed[form] = lemma
    unused = {lemma: form for lemma, form in spelled.items() if not corpus.uses(lemma)}
    return Lemmas(proposed, unused)
