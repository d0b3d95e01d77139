"""The tokeniser, which splits corpora, lexicons, stop lists and queries into words alike."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any
from unicodedata import is_normalized, normalize

from semkin.config.languages import base_language
from semkin.io.errors import UserError
from semkin.text.segmentation import ANALYSERS, UNSPACED, segment
from semkin.text.spelling import VERSION, Spelling, spelling_of, unaccented

# The values of `lemmas` that name no lemmatiser: it is not wanted, there is none, or the language
# does not inflect.
AS_WRITTEN = ("off", "unavailable", "unneeded")


@dataclass(frozen=True)
class Tokenizer:
    """How one language's text is read. `text.choosing` makes one from a user's settings.

    No word spans white space, so text can be cut there and tokenised in pieces.

    Attributes:
        tokenized: the user has done the job, so text is split at white space and stays as written.
        lemmas: `simplemma`, the name of a morphological analyser, or one of `AS_WRITTEN`.
        stop_words: their keys, sorted.
        version: of the rules of spelling. Stored vectors and models keep the one that made them.
    """

    language: str
    tokenized: bool = False
    lemmas: str = "off"
    stop_words: Sequence[str] = ()
    version: int = VERSION

    @classmethod
    def stored(cls, facts: Mapping[str, Any]) -> "Tokenizer":
        """From the `facts` in a stored file. Those of semkin 0.3 do not name their version."""
        if facts.get("version", 0) > VERSION:
            raise UserError("These vectors were made with a newer tokeniser. Upgrade semkin.")
        return cls(**{"version": 2, **facts})

    @property
    def facts(self) -> dict[str, Any]:
        """JSON values, from which `Tokenizer(**facts)` makes it again."""
        return asdict(self) | {"stop_words": list(self.stop_words)}

    @cached_property
    def spelling(self) -> Spelling:
        return spelling_of(self.language, self.version)

    def runs(self, text: str) -> list[str]:
        """The forms of a text that needs no segmenting, such as a lexicon's entry."""
        if self.tokenized:
            return [word for word in normalize("NFC", text).split() if any(map(str.isalnum, word))]
        return self.spelling.forms(text)

    def forms(self, text: str) -> list[str]:
        """A text's words as it spells them, in their letter case and with the stop words."""
        runs = self.runs(text)
        if text.isascii() or self.tokenized:
            return runs
        return [form for run in runs for form in self._segment(run)]

    def spaced_forms(self, chunks: Sequence[str]) -> list[str]:
        """Each chunk's `forms`, with spaces between them. A plain word takes a shortcut."""
        if self.tokenized:
            return [
                chunk
                if chunk.isalnum() and is_normalized("NFC", chunk)
                else " ".join(self.runs(chunk))
                for chunk in chunks
            ]
        plain = self.spelling.plain_word
        return [word[1] if (word := plain(c)) else " ".join(self.forms(c)) for c in chunks]

    def key(self, form: str) -> str:
        """The normalised lower-case spelling, which all the spellings of a word share."""
        return form if self.tokenized else self.spelling.key(form)

    def keys(self, forms: Sequence[str]) -> list[str]:
        """`key` for each form, but several times as fast."""
        return list(forms) if self.tokenized else self.spelling.keys(forms)

    def lower(self, form: str) -> str:
        """A form as the vocabulary shows it."""
        return form if self.tokenized else self.spelling.lower(form)

    def words(self, text: str) -> list[str]:
        """The keys of a text's forms."""
        return list(map(self.key, self.forms(text)))

    def is_stop_word(self, key: str) -> bool:
        return key in self._stop_words or (self._greek and unaccented(key) in self._stop_words)

    def are_stop_words(self, keys: Sequence[str]) -> list[bool]:
        return list(map(self.is_stop_word if self._greek else self._stop_words.__contains__, keys))

    @cached_property
    def _stop_words(self) -> frozenset[str]:
        return frozenset(self.stop_words)

    @cached_property
    def _greek(self) -> bool:
        """Greek stop lists are often written without the accent that every longer word has."""
        return not self.tokenized and base_language(self.language) == "el"

    def _segment(self, run: str) -> list[str]:
        analyser = ANALYSERS.get(self.lemmas)
        if analyser and analyser.script.search(run):
            return analyser.lemmas(run)
        return segment(run, self.spelling) if UNSPACED.search(run) else [run]
