"""The stray HTML that scraped prose keeps, such as `<br />` and `&amp;`."""

import html
import re
from collections.abc import Iterable, Iterator
from html.entities import html5

from semkin.readers.corpora.passages import Passage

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


def without_markup(passages: Iterable[Passage]) -> Iterator[Passage]:
    for passage in passages:
        if "<" in passage.text or "&" in passage.text:
            yield passage._replace(text=visible_text(passage.text))
        else:
            yield passage


def visible_text(text: str) -> str:
    """Put a space for each tag, script and comment, and its character for each reference."""
    return _TAG.sub(" ", _UNSEEN.sub(" ", _REFERENCE.sub(_character, text)))


def _character(reference: re.Match[str]) -> str:
    name = reference[1]
    return html.unescape(f"&{name}") if name[0] == "#" else html5.get(name, reference[0])
