"""Repairs of scraped text: stray HTML such as `<br />`, and UTF-8 that was encoded twice."""

import html
import re
from functools import lru_cache
from html.entities import html5

# Any other word in angle brackets, such as <unk>, may be one that the user wants.
_ELEMENTS = (
    "a|abbr|b|big|blockquote|body|br|center|cite|code|dd|del|div|dl|dt|em|font|h[1-6]|hr|html|i|"
    "ins|li|nowiki|ol|p|pre|q|ref|s|small|span|strike|strong|su[bp]|table|tbody|t[dhrt]|thead|u|ul"
)
_TAG = re.compile(
    rf"<(?:(?:{_ELEMENTS})|/[a-z][\w:.-]*+|[a-z][\w:.-]*+(?:\s++[\w:-]++=[^<>]*+|\s*+/))\s*+>",
    re.IGNORECASE | re.ASCII,
)
# Each stops at the next of its kind, so that many which never close take no longer than one.
_UNSEEN = re.compile(
    r"<(script|style)\b[^<>]*+>(?:[^<]++|<(?!/?\1\b))*+</\1\s*+>"
    r"|<!--(?:(?!<!--|-->).)*+-->|<!doctype\b[^<>]*+>",
    re.IGNORECASE | re.DOTALL,
)
_REFERENCE = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[A-Za-z]\w{1,30};)")

# What the bytes that go on a UTF-8 character look like in Latin-1 and Windows-1252.
_LATER_BYTES = "\x80-\xbf" + bytes(range(0x80, 0xA0)).decode("cp1252", "ignore")
_TWICE_ENCODED = re.compile(f"[\xc2-\xdf][{_LATER_BYTES}]|[\xe0-\xf0][{_LATER_BYTES}]{{2}}")
_CHUNK = re.compile(r"[^ \t\r\n]+")


def without_tags(text: str) -> str:
    """Put a space for each tag, script and comment, and its character for each reference."""
    if "&" in text:
        text = _REFERENCE.sub(_character, text)
    return _TAG.sub(" ", _UNSEEN.sub(" ", text)) if "<" in text else text


def _character(reference: re.Match[str]) -> str:
    name = reference[1]
    character = html.unescape(f"&{name}") if name[0] == "#" else html5.get(name, reference[0])
    return character.replace("\n", " ")


def repair_encoding(text: str) -> str:
    """Mend the words of UTF-8 text that was once read as Windows-1252: `mÃ¨re` gives `mère`."""
    if text.isascii() or not _TWICE_ENCODED.search(text):
        return text
    return _CHUNK.sub(lambda chunk: _repair_word(chunk[0]), text)


@lru_cache(100_000)
def _repair_word(word: str) -> str:
    if not _TWICE_ENCODED.search(word):
        return word
    from ftfy import fix_encoding  # It is slow to load, and most text never needs it.

    return fix_encoding(word).replace("\n", " ")
