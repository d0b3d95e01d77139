"""The one tokeniser, for corpora, lexicons and stop lists alike."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from unicodedata import normalize

import regex

from semkin.config.languages import base_language
from semkin.io.errors import UserError

# Hebrew geresh and gershayim are parts of a word, though Unicode files them as punctuation.
_WORD = regex.compile(r"\p{L}(?:[\p{L}\p{M}\u05f3]|\u05f4(?=\p{L}))*")
# Catalan's raised dot and the apostrophe of Ukrainian and Belarusian are parts of a word too.
_OWN_WORDS = {"ca": regex.compile(r"\p{L}(?:[\p{L}\p{M}]|(?<=[lL])·(?=[lL]))*")} | dict.fromkeys(
    ("be", "uk"), regex.compile(r"\p{L}(?:[\p{L}\p{M}]|'(?=(?i:[яюєїеёі])))*")
)

# These sit inside a word and leave it the same word: soft hyphens, joiners and direction marks
# (but a zero-width space is a boundary), Arabic's stretching stroke, Armenian's intonation marks.
_SILENT = regex.compile(
    r"(?V1)[[\p{Default_Ignorable_Code_Point}--\u200b]\u0640\u055b\u055c\u055e]"
)

# Most text is this: one word of Latin or Cyrillic letters, which none of the other steps changes.
_PLAIN_WORD = re.compile(r"""[("«„“]?([A-Za-zÀ-ÖØ-öø-ɏЀ-џ]+)[)"»“”.,:;!?]*""")

_DOTLESS_I = str.maketrans({"İ": "i", "I": "ı"})
_SPELLINGS: dict[str, Mapping[int, int | str]] = {
    "az": _DOTLESS_I,
    "crh": _DOTLESS_I,
    "gag": _DOTLESS_I,
    "tr": _DOTLESS_I,
    # In these languages one letter is typed in two ways that Unicode does not unify.
    **dict.fromkeys(("be", "uk"), str.maketrans("’ʼ", "''")),
    "ca": str.maketrans({"ŀ": "l·", "Ŀ": "L·"}),
    "fa": str.maketrans("يك", "یک"),
    "ro": str.maketrans("şţŞŢ", "șțȘȚ"),
}

# Scripts that put no spaces between words, so that a run of letters is not a word.
_UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
)


@dataclass(frozen=True)
class Tokenizer:
    """Splits text into lower-case runs of letters and marks, in NFC.

    With `tokenized`, the user has done that job: text is split at white space, and words stay
    as written. No word spans white space, so text can be cut there and tokenised in pieces.
    """

    language: str
    tokenized: bool = False

    def words(self, text: str) -> list[str]:
        if self.tokenized:
            return normalize("NFC", text).split()
        base = base_language(self.language)
        if base not in _SPELLINGS and (plain := _PLAIN_WORD.fullmatch(text)):
            return [plain[1].lower()]
        text = normalize("NFC", _SILENT.sub("", text))
        if base in _SPELLINGS:
            text = text.translate(_SPELLINGS[base])
        found = _OWN_WORDS.get(base, _WORD).findall(text)
        # Lowering comes after the split, as Greek sigma depends on where its word ends.
        return [normalize("NFC", word.lower()) for word in found]

    def lower(self, word: str) -> str:
        """A word in lower case, as the language writes it."""
        spelled = word.translate(_SPELLINGS.get(base_language(self.language), {}))
        return normalize("NFC", spelled.lower())

    def require_spaces(self, counts: Mapping[str, int]) -> None:
        """Refuse text whose counted words are mostly unsegmented runs of letters."""
        if self.tokenized:
            return
        letters = sum(len(word) * count for word, count in counts.items())
        runs = sum(len(w) * n for w, n in counts.items() if not w.isascii() and _UNSPACED.search(w))
        if 2 * runs > letters:
            raise UserError(
                f"The {self.language} text is in a script that puts no spaces between words. "
                f"Segment it, then set corpus.tokenized: {{{self.language}: true}}."
            )
