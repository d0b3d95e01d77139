"""The word that an annotated token counts under, from the lemma that a treebank or tagger gives.

Lemmas come with sense numbers, alternatives, placeholders and marks between morphemes. These rules
bring them to the form that a dictionary cites. resources/annotation.toml has those of one language.
"""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from typing import Any

import regex

from semkin.config.languages import base_language
from semkin.home import RESOURCES
from semkin.readers.corpora.cleaning import repair_encoding
from semkin.readers.corpora.passages import TOKEN_SEPARATOR
from semkin.text.known_words import known_words
from semkin.text.tokenizer import Tokenizer

GIVEN_LEMMA = "="  # Starts those of a part's forms that are lemmas from the corpus's annotation.

_PLACEHOLDER = re.compile(r"_*|-[A-Z]+-|<\w+>|@\w+@|(?i:unk(?:nown)?|none|null|n/a)")
# A sense number, a class or a gloss, as in stát-1_^(státní_útvar), Praha_;G, bank#2 and dog-n.
_SUFFIX = re.compile(r"(?<=.)(?:_[;:,^].*|`.*|[-_#~]?\d+(?![^\W_]).*|_?\(.*|-[a-z]$|\.\.\w+\.\d.*)")
_COMPOUND_MARK = re.compile(r"[#=_+·|~]")
_VERB_TAG = re.compile(r"VERB|AUX|V")


class Annotation:
    """Reads one language's annotated tokens."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._rules: dict[str, Any] = _rules().get(base_language(tokenizer.language), {})

    def words(self, tokens: Sequence[str]) -> list[str]:
        """Each token's words, between spaces. A hyphenated one has several, as in plain text."""
        repaired = repair_encoding("\n".join(tokens)).split("\n") if tokens else []
        return [
            self._words(*f"{t}{TOKEN_SEPARATOR * 2}".split(TOKEN_SEPARATOR)[:3]) for t in repaired
        ]

    def _words(self, form: str, lemma: str, tag: str) -> str:
        tokenizer = self._tokenizer
        forms = tokenizer.runs(form)
        if (
            tokenizer.lemmas == "off"
            or not forms
            or (_PLACEHOLDER.fullmatch(lemma) and lemma != form.lower())
        ):
            return " ".join(forms)
        # A stop list has forms, and may lack a tagger's lemma for them, such as `d` for `der`.
        if all(tokenizer.is_stop_word(tokenizer.key(run)) for run in forms):
            return ""
        if "morphemes" in self._rules:
            lemmas = tokenizer.runs(self._from_morphemes(lemma.split("+"), tag))
        else:
            lemmas = self._lemmas(form, len(forms), lemma, tag)
        if not 0 < len(lemmas) <= len(forms):
            return " ".join(forms)
        return " ".join([GIVEN_LEMMA + run for run in lemmas])

    def _lemmas(self, form: str, runs: int, lemma: str, tag: str) -> list[str]:
        choices = [choice for choice in lemma.split("|") if choice] or [form]
        lemma = next((c for c in choices if c.lower() == form.lower()), choices[0])
        if lemma.lower() != form.lower():
            lemma = regex.sub(self._rules.get("gloss", ""), "", _SUFFIX.sub("", lemma))
        if runs == 1 and "syllables" not in self._tokenizer.spelling.traits:
            lemma = _COMPOUND_MARK.sub("", lemma).replace("-", "")
        ending, stem = self._rules.get("verb_ending"), self._rules.get("verb_stem", "")
        if ending and regex.search(stem, lemma) and not (stem and lemma.endswith(ending)):
            untagged = not tag.strip("X_/") and lemma != form
            if _VERB_TAG.match(tag) or (untagged and self._is_known(lemma + ending)):
                lemma += ending * (not lemma.endswith(ending))
        return self._tokenizer.runs(lemma)

    def _from_morphemes(self, morphemes: list[str], tag: str) -> str:
        """A token's first word, without the particles and endings that follow it."""
        rules, ending = self._rules["morphemes"], str(self._rules["verb_ending"])
        tags = tag.rpartition("/")[2].split("+")
        if len(tags) >= len(morphemes) and tags[0].strip("_"):
            stem, verbal = "", False
            for morpheme, kind in zip(morphemes, tags, strict=False):
                if regex.fullmatch(rules["grammatical"], kind) or (
                    stem and morpheme == rules["plural"]
                ):
                    if stem:
                        break
                else:
                    stem, verbal = stem + morpheme, bool(regex.fullmatch(rules["verbal"], kind))
            return stem + ending * verbal
        stem, *rest = morphemes
        if rest and rest[0] in rules["verbalisers"]:
            return stem + rest[0] + ending
        if all(regex.fullmatch(rules["particles"], morpheme) for morpheme in rest):
            # The same syllables follow nouns as particles, and verbs as endings.
            ambiguous = bool(rest) and rest[0] in rules["ambiguous"]
            only_verb = self._is_known(stem + ending) and not self._is_known(stem)
            return stem + ending * (ambiguous and (only_verb or bool(_VERB_TAG.match(tag))))
        return stem + ending * (
            rest[0] != rules["copula"] and not tag.startswith(("NOUN", "PROPN"))
        )

    def _is_known(self, word: str) -> bool:
        return word in known_words(self._tokenizer.language)


@cache
def _rules() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "annotation.toml").read_text("utf-8"))
