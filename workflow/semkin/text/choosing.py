"""Make each language's tokeniser from what a user asked for."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec

from semkin.config.settings import Settings, for_language
from semkin.text.lemmas import simplemma_code
from semkin.text.segmentation import ANALYSERS
from semkin.text.spelling import spelling_of
from semkin.text.stopwords import DEFAULT, bundled_list, load_stop_words
from semkin.text.tokenizer import Tokenizer


def choose_tokenizer(
    language: str,
    *,
    stop_words: str = DEFAULT,
    lemmas: bool = False,
    tokenized: bool = False,
    extras: bool = False,
) -> Tokenizer:
    """`stop_words` is `semkin`, `nltk`, `none` or a path that may hold `{language}`.

    With `extras`, the optional analysers count as installed, as they are in a rule's environment.
    """
    lemmatiser = _lemmatiser(language, extras) if lemmas and not tokenized else "off"
    tokenizer = Tokenizer(language, tokenized, lemmatiser)
    return replace(tokenizer, stop_words=load_stop_words(stop_words, tokenizer))


def choose_tokenizers(
    settings: Settings, languages: Sequence[str], *, extras: bool = False
) -> dict[str, Tokenizer]:
    """The tokenisers of languages that are to be compared.

    If one has no default stop list, none of them uses its own, so that all are treated alike.
    """
    unlisted = without_stop_list(settings, languages)
    tokenizers = {}
    for code in languages:
        choice = _stop_list(settings, code)
        tokenizers[code] = choose_tokenizer(
            code,
            stop_words="none" if unlisted and choice.lower() == DEFAULT else choice,
            lemmas=for_language(settings, "corpus.lemmas", code),
            tokenized=for_language(settings, "corpus.tokenized", code),
            extras=extras,
        )
    return tokenizers


def without_stop_list(settings: Settings, languages: Sequence[str]) -> list[str]:
    """The languages that are set to use the default stop list, but have none."""
    by_default = (code for code in languages if _stop_list(settings, code).lower() == DEFAULT)
    return [code for code in by_default if not bundled_list(DEFAULT, code)]


def missing_analyser(tokenizer: Tokenizer) -> str | None:
    """The extra to install, if lemmas are wanted and the language cannot do without them."""
    spelling = tokenizer.spelling
    needed = tokenizer.lemmas == "unavailable" and "needs-lemmas" in spelling.traits
    return ANALYSERS[spelling.lemmatiser].extra if needed else None


def _stop_list(settings: Settings, language: str) -> str:
    return for_language(settings, "corpus.stop_words", language) or "none"


def _lemmatiser(language: str, extras: bool) -> str:
    spelling = spelling_of(language)
    if analyser := ANALYSERS.get(spelling.lemmatiser):
        installed = extras or all(map(find_spec, analyser.modules))
        return spelling.lemmatiser if installed else "unavailable"
    if "isolating" in spelling.traits:
        return "unneeded"
    return "simplemma" if simplemma_code(language) else "unavailable"
