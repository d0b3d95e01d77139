"""Features that names, numbers and cognates share across languages: prefixes of Latin spellings."""

import re
from collections.abc import Sequence

from anyascii import anyascii

PREFIXES = (4, 5, 6)
CONSONANT_PREFIXES = (3, 5)
SOUND_PREFIXES = (3, 4, 5)

_Folds = list[tuple[re.Pattern[str], str]]

# Spellings that languages trade for one another, in order.
_FOLDS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("ph", "f"),
        ("th", "t"),
        ("kh", "h"),
        ("sch|sh|z", "s"),
        ("ch|c|qu?", "k"),
        ("x", "ks"),
        ("[yj]", "i"),
        ("w", "v"),
        ("ou", "u"),
        ("[^a-z0-9\n]", ""),
        (r"([a-z])\1+", r"\1"),
    )
]
# Consonants that some script or language does not tell apart, such as Tamil k and g, or Japanese
# l and r. Of the vowels, only one at the start leaves a trace.
_SOUND_FOLDS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("[^a-z\n]", ""),
        ("ph|[bf]", "p"),
        ("c(?=[eiy])|[cs]h|[jz]", "s"),
        ("x", "ks"),
        ("d", "t"),
        ("[cgq]", "k"),
        ("r", "l"),
        ("m", "n"),
        ("(?m)^[aeiouyh]+", "a"),
        ("(?<=.)[aeiouyhvw]+", ""),
        ("w", "v"),
        (r"(.)\1+", r"\1"),
    )
]
_WEAK_LETTERS = re.compile(r"(?<=.)[aeiouh]")


def spelling_keys(words: Sequence[str]) -> list[list[str]]:
    """Each word's keys: beginnings of its folded Latin spelling, and of its consonants.

    A word's first key is its most telling one. A number is its word key, counted twice.
    """
    if not words:
        return []
    text = _folded(words, _FOLDS)
    return list(map(_keys, text.split("\n"), _WEAK_LETTERS.sub("", text).split("\n")))


def sound_keys(words: Sequence[str]) -> list[list[str]]:
    """Each word's coarser keys, for names in another script: its first classes of consonant."""
    sounds = _folded(words, _SOUND_FOLDS).split("\n") if words else []
    return [
        list({f"{word}$"[:n] for n in SOUND_PREFIXES}) if len(word) > 1 else [] for word in sounds
    ]


def _folded(words: Sequence[str], folds: _Folds) -> str:
    """In Latin letters, a word to a line."""
    text = "\n".join(anyascii(word).replace("\n", "") for word in words).lower()
    for pattern, replacement in folds:
        text = pattern.sub(replacement, text)
    return text


def _keys(word: str, consonants: str) -> list[str]:
    if not word or word.isdigit():
        return [word] * 2 if word else []
    keys = [f"{word}$"[:size] for size in reversed(PREFIXES)]
    keys += [f"_{consonants}$"[: size + 1] for size in CONSONANT_PREFIXES]
    return list(dict.fromkeys(keys))
