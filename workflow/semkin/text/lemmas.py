"""Dictionary forms, from simplemma, for a corpus's distinct words."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any

from semkin.config.languages import base_language
from semkin.text.spelling import Spelling, spelling_of, unaccented

# Analysing a word that the dictionary lacks is slow, so only so many of the commonest are tried.
ANALYSED_WORDS = 30_000
_LONGEST_WORD = 100

# A word that the lemmatiser would take for a form of another stays itself if its own forms have
# this many uses for each of its own. The other word may look alike (building, build), or not.
_OWN_USES_IF_ALIKE, _OWN_USES_IF_UNLIKE = 0.05, 2.0
_SOLE_FORM = 0.8  # Its share of the uses of a lemma that itself never occurs.


def simplemma_code(language: str) -> str | None:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = spelling_of(language).lemmatiser or base_language(language)
    return code if code in SUPPORTED_LANGUAGES else None


@cache
def _dictionaries() -> Any:
    """One can take 700 MB, so only the last language's is held."""
    from simplemma.strategies import DefaultDictionaryFactory

    return DefaultDictionaryFactory(1)


class Lemmatiser:
    """simplemma for one language. Its dictionary is loaded for the first word."""

    def __init__(self, language: str) -> None:
        from simplemma import strategies

        factory = _dictionaries()
        self._dictionary = factory.get_dictionary
        self._look_up = strategies.DictionaryLookupStrategy(factory).get_lemma
        self._analyse = strategies.DefaultStrategy(dictionary_factory=factory).get_lemma
        self._code, self._spelling = simplemma_code(language) or "", spelling_of(language)
        self._nouns = "capitalised-nouns" in self._spelling.traits

    def listed(self, form: str, key: str) -> str | None:
        """The dictionary's lemma, if it has the word."""
        if len(form) > _LONGEST_WORD:
            return form
        if self._nouns and form.isupper():
            form = form.capitalize()
        lemma = self._spelling.lemmas.get(key) or self._look_up(form, self._code)
        if not lemma and key != form.lower():
            lemma = self._look_up(key, self._code)
        for spelled in self._spelling.restored(form):
            if (other := self._look_up(spelled, self._code)) == spelled:
                return form
            lemma = lemma or other
        return lemma and self._tidy(lemma, form)

    def analysed(self, form: str) -> str:
        """The lemma by rules of endings and clitics, or else the form itself."""
        return self._tidy(self._analyse(form, self._code) or form, form)

    def headwords(self, forms: Collection[str]) -> set[str]:
        """Those of the forms that are some word's lemma."""
        return set(forms).intersection(self._dictionary(self._code).values()) if forms else set()

    def _tidy(self, lemma: str, form: str) -> str:
        """A few of the dictionary's lemmas are phrases, or have stray signs. Some are roots."""
        if lemma == form:
            return form
        if self._spelling.endings.pattern:
            stem = self._spelling.endings.sub("", form, 1)
            return stem if lemma in (stem.lower(), self._look_up(stem, self._code)) else form
        return lemma if self._spelling.forms(lemma) == [lemma] else form


def look_alike(first: str, second: str, spelling: Spelling) -> bool:
    """Whether two keys are variants, or have one stem and differ in an ending."""
    stem = max(3, min(len(first), len(second)) - 2)
    return first[:stem] == second[:stem] or are_respellings(first, second, spelling)


def are_respellings(first: str, second: str, spelling: Spelling) -> bool:
    """Whether two keys are variants, or one is the other without its accents."""
    bare = unaccented(first) == second or first == unaccented(second)
    return bare or spelling.are_variants(first, second)


def choose_lemmas(
    language: str, keys: Sequence[str], usual: Mapping[str, str], counts: Mapping[str, int]
) -> dict[str, str]:
    """Give the lemma of each key that is not its own.

    Args:
        keys: the corpus's distinct words, commonest first.
        usual: each key's commonest form. Letter case matters: German `Wolf` is a noun, but `wolf`
            is a form of the verb `wolfen`.
        counts: each key's number of uses.
    """
    spelling, lemmatiser, left = spelling_of(language), Lemmatiser(language), ANALYSED_WORDS
    lemmas, targets, own_uses = dict[str, str](), dict[str, str](), Counter[str]()
    for key in keys:
        form = usual[key]
        lemma = lemmatiser.listed(form, key)
        if not lemma and left:
            lemma, left = lemmatiser.analysed(form), left - 1
        if lemma and lemma != form and (target := spelling.key(lemma)) != key:
            lemmas[key], targets[key] = lemma, target
            own_uses[target] += counts[key]
    # The dictionary files some nouns under a rare verb: Italian `argento` under `argentare`.
    lonely = {
        usual[key]: key
        for key, target in targets.items()
        if target not in counts and counts[key] > max(_SOLE_FORM * own_uses[target], 2)
    }
    for form in lemmatiser.headwords(lonely):
        del lemmas[lonely[form]], targets[lonely[form]]
    # It has `buildings` under `building`, but `building` under `build`. Either both
    # are `building` or both are `build`, so that singular and plural stay together.
    # Capitals tell more: German `Fragen` goes with `Frage`, and `fragte` with `fragen` even so.
    followed, nouns = {}, set[str]()
    if "capitalised-nouns" in spelling.traits:
        nouns = {key for key, lemma in lemmas.items() if usual[key].istitle() and lemma.istitle()}
        nouns -= {targets[key] for key, lemma in lemmas.items() if lemma.istitle()}
    for key in (own_uses.keys() & targets.keys()) - nouns:
        alike = look_alike(key, targets[key], spelling)
        needed = counts[key] * (_OWN_USES_IF_ALIKE if alike else _OWN_USES_IF_UNLIKE)
        if own_uses[key] >= needed and not spelling.are_variants(key, targets[key]):
            del lemmas[key]
        elif alike:
            followed[key] = lemmas[key]
    for key in lemmas:
        target, seen = targets[key], {key}
        while target in followed and target not in seen:
            seen.add(target)
            lemmas[key], target = followed[target], targets[target]
    return lemmas
