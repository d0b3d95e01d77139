"""Take the bare word from the form in which a dictionary or a word list cites it."""

import re

from semkin.config.languages import base_language
from semkin.readers.tables.tables import tidy

_ANNOTATION = re.compile(r"[(（][^()（）]*[)）]|[\[［【][^\[\]［］【】]*[\]］】]|\{[^{}]*\}")
# What comes before an infinitive, and in English lists before a noun too.
_MARKERS = {
    "da": "at",
    "en": "to|the",
    "fo": "at",
    "is": "að",
    "nb": "å",
    "nn": "å",
    "no": "å",
    "ro": "a|a se|a-[șş]i",
    "sv": "att",
}


def drop_annotations(entry: str) -> str:
    """Remove what stands in brackets: a sense's number, a gloss or a second spelling."""
    bare, found = _ANNOTATION.subn("", entry)
    return tidy(bare) if found else entry


def bare_word(entry: str, language: str) -> str:
    """Give `bite` for `to bite (1)`. A phrase such as `to be born` stays a phrase."""
    entry, marker = drop_annotations(entry), _MARKERS.get(base_language(language))
    cited = marker and re.fullmatch(rf"(?:{marker})\s+(\S+)", entry, re.IGNORECASE)
    return cited[1] if cited else entry
