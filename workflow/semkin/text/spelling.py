"""Normalise text, split it into words, and tell which spellings are the same word.

Unicode's equivalences are applied here. What is particular to a language comes from the rules in
resources/spelling.toml, whose first lines explain each field.
"""

import re
import tomllib
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from typing import Any, Literal
from unicodedata import normalize

import regex

from semkin.config.languages import base_language
from semkin.home import RESOURCES

TABLE = RESOURCES / "spelling.toml"

# Of the tokeniser. Raise it when any text gets other words, and mark the new rules with `since`.
VERSION = 3

# Ligatures, Arabic's positional shapes, wide and narrow letters, and the radicals that PDFs give
# for Chinese characters. NFKC on all text would also make letters of signs such as ™, flatten the
# raised letters that tell some languages' words apart, and split Thai, Lao and Armenian letters.
_PRESENTATION = regex.compile(
    r"(?V1)[[\p{L}\p{Radical}]&&\p{NFKC_QC=N}--\p{Dt=Super}--\p{Dt=Sub}--[\u0e33\u0eb3\u0edc\u0edd\u0587]]+"
)
# These sit inside a word and leave it the same word: soft hyphens and direction marks (but a
# zero-width space is a boundary), Arabic's stretching stroke, Armenian's intonation marks, and
# joiners in the scripts that they do not shape.
_SILENT = regex.compile(
    r"(?V1)[[\p{Default_Ignorable_Code_Point}--[\u200b-\u200d]]\u0640\u055b\u055c\u055e]"
    r"|(?<![\p{Arabic}\p{ccc=Virama}])[\u200c\u200d]"
)
_LATIN_AND_CYRILLIC = "".join(map(chr, [*range(0x250), *range(0x400, 0x460)]))
_SHORTEST_NOUN = 3
_UNCONVERTIBLE = re.compile("[\0\ud800-\udfff]")
_ACCENT = re.compile("[\u0300-\u036f]")


class _Replacements:
    """Applies pairs of a pattern and its replacement to a text, in order."""

    def __init__(self, pairs: Sequence[Sequence[str]], form: Literal["NFC", "NFD"]) -> None:
        self._pairs = [(regex.compile(normalize(form, old)), new) for old, new in pairs]
        self._any = regex.compile("|".join(old.pattern for old, _ in self._pairs) or "(?!)")

    def __call__(self, text: str) -> str:
        if self._any.search(text):
            for old, new in self._pairs:
                text = old.sub(new, text)
        return text


class Spelling:
    """One language's rules of spelling. Get it from `spelling_of`.

    A *form* is a word as the text writes it, without invisible characters and optional marks. Its
    *key* is its normalised lower-case spelling, so forms with the same key are one word. Users are
    shown forms, never keys.
    """

    def __init__(self, rules: Sequence[dict[str, Any]]) -> None:
        def every(name: str) -> list[Any]:
            return [rule[name] for rule in rules if name in rule]

        def joined(name: str) -> list[Any]:
            return [item for items in every(name) for item in items]

        self.traits = frozenset[str](joined("traits"))
        self.article, self.lemmatiser = "".join(every("article")), "".join(every("lemmatiser"))
        self.lemmas: dict[str, str] = dict(joined("lemmas"))
        pairs = (zip(signs, letters, strict=True) for signs, letters in joined("look_alikes"))
        self._letters: dict[str, str] = dict(chain.from_iterable(pairs))
        self._look_alike = re.compile(f"[{''.join(self._letters)}]" if self._letters else "(?!)")
        self._ignored = list(map(regex.compile, every("ignored")))
        self._cut_as = _Replacements(joined("cut_as"), "NFC")
        self._in_capitals = _Replacements(joined("in_capitals"), "NFD")
        self.capitals_lose_marks = bool(every("in_capitals"))
        self.clitics = regex.compile("|".join(every("clitics")))
        self._plurals = joined("plurals")
        self.derivations = regex.compile("|".join(every("derivations")) or "(?!)")
        self._repair = _Replacements(joined("repair"), "NFC")
        self._same = _Replacements(joined("same"), "NFD")
        self._variants = _Replacements(joined("variants"), "NFC")
        self._citation = regex.compile("|".join(every("citation")))
        self._restore, self.endings = joined("restore"), regex.compile("".join(every("endings")))
        self._optional = regex.compile("|".join(every("optional")))
        self._capitals = str.maketrans(
            dict(chain.from_iterable(map(dict.items, every("capitals"))))
        )
        self._word = regex.compile(rf"\p{{L}}(?:[\p{{L}}\p{{M}}]+|{'|'.join(every('inside'))})*")
        # Most text is this: one word of letters that no step changes, between punctuation.
        # Each is tried beside a Cyrillic letter, where a Latin look-alike may be repaired.
        plain = "".join(
            c for c in _LATIN_AND_CYRILLIC if c.isalpha() and self.tidy(f"ж{c}")[1:] == c
        )
        small, capital = ("".join(filter(test, plain)) for test in (str.islower, str.isupper))
        word = f"[{plain}][{small}]*|[{capital}]+"
        self.plain_word = re.compile(f"""[("«„“]?({word})[)"»“”.,:;!?]*""").fullmatch

    def tidy(self, text: str) -> str:
        """Text in NFC, in ordinary letters, and without silent or optional marks."""
        text = _PRESENTATION.sub(lambda letters: normalize("NFKC", letters[0]), text)
        text = self._look_alike.sub(lambda sign: self._letters[sign[0]], text)
        text = _SILENT.sub("", self._repair(normalize("NFC", text)))
        if self._optional.pattern:
            text = self._optional.sub("", normalize("NFD", text))
        return normalize("NFC", text)

    def forms(self, text: str) -> list[str]:
        """The runs of letters and marks. A script without spaces still needs segmenting."""
        if plain := self.plain_word(text):
            return [plain[1]]
        text = self.tidy(text)
        for pattern in self._ignored:
            text = pattern.sub(" ", text)
        return self._word.findall(text)

    def lower(self, form: str) -> str:
        form = form.translate(self._capitals) if self._capitals else form
        return normalize("NFC", form.lower())

    def key(self, form: str) -> str:
        """The normalised lower-case spelling, which all the spellings of a word share."""
        if form.isascii() and form.isalpha() and not self._capitals:
            return form.lower()
        # Not casefold, which would join German Maße with Masse.
        key = normalize("NFC", self._same(normalize("NFD", self.lower(form))))
        return self._simplified(key)

    def keys(self, forms: Sequence[str]) -> list[str]:
        """`key` for each form, but several times as fast."""
        return self.key("\n".join(forms)).split("\n") if forms else []

    def fold(self, text: str) -> str:
        """The key of a word that has not been through `forms`, such as one in a vector file."""
        return self.key(self.tidy(text))

    def fold_all(self, words: Sequence[str]) -> list[str]:
        """`fold` for each word, but several times as fast."""
        plain = [word.isascii() and word.isalpha() and not self._capitals for word in words]
        others = [word for word, easy in zip(words, plain, strict=True) if not easy]
        keys = self.fold("\n".join(others)).split("\n")
        folded = iter(keys if len(keys) == len(others) else map(self.fold, others))
        return [w.lower() if easy else next(folded) for w, easy in zip(words, plain, strict=True)]

    def entry_keys(self, entry: str) -> list[str]:
        """The keys that a lexicon's entry may have, the best first. A phrase has none."""
        parts = entry.split()
        if len(parts) > 1 and "syllables" not in self.traits:
            return []
        key = self.fold("_".join(parts))
        if not self.article:
            return [key]
        # A short word may only seem to start with the article, as the Arabic for "pain" does.
        bare = key.removeprefix(self.article)
        has_article = entry.startswith(self.article) and len(bare) >= _SHORTEST_NOUN
        return [key, bare if has_article else self.article + key]

    def in_capitals(self, text: str) -> str:
        """Lower-case text without what its capitals would lose: `strasse` for `straße`."""
        return normalize("NFC", self._in_capitals(normalize("NFD", text)))

    def for_segmenter(self, text: str) -> str:
        """The spelling that the segmenter's dictionary knows best: Chinese is simplified."""
        return self._cut_as(self._simplified(text))

    def _simplified(self, text: str) -> str:
        return _simplifier()(text) if "chinese" in self.traits else text

    def are_variants(self, first: str, second: str) -> bool:
        """Whether two keys differ as `Fluss` and `Fluß` do. They may still be two words."""
        return self._variants(first.casefold()) == self._variants(second.casefold())

    def restored(self, form: str) -> list[str]:
        """The spellings that a dictionary may have instead, such as `Straße` for `Strasse`."""
        return [
            form[: found.start()] + full + form[found.end() :]
            for bare, full in self._restore
            if bare in form
            for found in re.finditer(bare, form)
        ]

    def singulars(self, form: str) -> list[str]:
        """The words that a form would be the regular plural of."""
        stems = ((form.removesuffix(plural), singular) for plural, singular in self._plurals)
        return [stem + ending for stem, ending in stems if 1 < len(stem) < len(form)]

    def uncited(self, key: str) -> str:
        """A dictionary's entry without the affix that it is cited with."""
        return self._citation.sub("", key, 1) or key


def unaccented(word: str) -> str:
    return normalize("NFC", _ACCENT.sub("", normalize("NFD", word)))


@cache
def spelling_of(language: str, version: int = VERSION) -> Spelling:
    """A language's rules, as that version of the tokeniser had them."""
    base = base_language(language)
    numbers = (
        number
        for number, rule in enumerate(_rules())
        if base in rule.get("languages", [base]) and rule.get("since", 0) <= version
    )
    return _shared(*numbers)


@cache
def _shared(*numbers: int) -> Spelling:
    """Most languages have the same rules, and a run may have hundreds of languages."""
    return Spelling([_rules()[number] for number in numbers])


@cache
def _rules() -> list[dict[str, Any]]:
    return list(tomllib.loads(TABLE.read_text("utf-8"))["rule"])


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return lambda text: convert(_UNCONVERTIBLE.sub("\ufffd", text))
