"""Take the pages' wikitext out of a dump's XML, so that the XML parser has little left to read.

libxml2 reads text outside ASCII a character at a time, which would be a quarter of an extraction.
"""

import numpy as np

from semkin.io.compiled import helper, kernel
from semkin.wiki.marks import (
    END,
    SPACE,
    Bytes,
    byte_set,
    copy_until,
    split_pages,
    starts_with,
)

_LESS, _GREATER, _SLASH, _BANG, _QUESTION = b"<>/!?"
_MARK_BYTES = 3  # A byte-order mark may come before the declaration.
_TEXT = np.frombuffer(b"<text", np.uint8)
_ENTITIES = tuple(np.frombuffer(name, np.uint8) for name in (b"&lt;", b"&gt;", b"&quot;", b"&amp;"))
_CHARACTERS = tuple(b'<>"&')
_STARTS_TAG, _ENDS_TAG = byte_set(b"\0<"), byte_set(b"\0>")
_ENDS_NAME = byte_set(b" \t\r\n/>")
_NOT_PLAIN = byte_set(b"<&" + bytes(range(SPACE))) & ~byte_set(b"\t\n")


def split_off_texts(xml: bytes) -> tuple[bytes, list[memoryview]]:
    """Return the XML without the plain start of each `<text>`, and those starts, unescaped.

    Wikimedia's texts are plain to their end. Anything else, such as a numeric reference, CDATA or
    damage, stays in the XML with all that follows it in its element.
    """
    source = np.frombuffer(xml + b"\0", np.uint8)
    rest, texts = np.empty_like(source), np.empty_like(source)
    read, kept, written = _split(source, rest, texts)
    return rest[:kept].tobytes() + xml[read:], split_pages(texts[:written])


@kernel
def _split(source: Bytes, rest: Bytes, texts: Bytes) -> tuple[int, int, int]:
    """Stop at a comment, CDATA or an instruction, in which a `<text>` would be no element."""
    i = kept = n = 0
    while True:
        i, kept = copy_until(source, i, rest, kept, _STARTS_TAG)
        if source[i] == END or source[i + 1] == _BANG:
            return i, kept, n
        if source[i + 1] == _QUESTION and i > _MARK_BYTES:
            return i, kept, n
        is_text = starts_with(source, i, _TEXT) and _ENDS_NAME[source[i + len(_TEXT)]]
        i, kept = copy_until(source, i, rest, kept, _ENDS_TAG)
        if is_text and source[i] == _GREATER:
            rest[kept] = _GREATER
            i, kept = i + 1, kept + 1
            if source[i - 2] != _SLASH:
                i, n = _unescape(source, i, texts, n)
            texts[n] = END
            n += 1


@helper
def _unescape(source: Bytes, i: int, out: Bytes, n: int) -> tuple[int, int]:
    while True:
        i, n = copy_until(source, i, out, n, _NOT_PLAIN)
        for k in range(len(_ENTITIES)):
            if starts_with(source, i, _ENTITIES[k]):
                out[n] = _CHARACTERS[k]
                i, n = i + len(_ENTITIES[k]), n + 1
                break
        else:
            return i, n
