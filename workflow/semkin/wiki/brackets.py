"""The second pass over wikitext: links and templates, which nest in one another.

Text is copied as it is read. Closing something unwanted moves the write position back to where
it opened, so nothing is read twice and whatever stays unclosed keeps its text.
"""

import string
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.io.compiled import helper, kernel
from semkin.wiki.marks import (
    ARGUMENT,
    CLOSE,
    END,
    ENDS_URL,
    GAP,
    JOIN,
    NEWLINE,
    OPEN,
    ROOT,
    SPACE,
    VALUE,
    Bytes,
    Trie,
    byte_set,
    copy_until,
)

LINK, HIDDEN_LINK, EXTERNAL_LINK, KEPT_TEMPLATE, DROPPED_TEMPLATE = range(1, 6)
LONGEST_NAME = 120  # Bytes of a dropped template's name that are reported.

# A row for each open bracket, above row zero, which stands for the page.
Stack = NDArray[np.int32]
_KIND, _START, _NAME, _REPORTED, _TEMPLATE_BELOW = range(5)

_LEFT, _RIGHT, _LEFT_BRACE, _RIGHT_BRACE, _PIPE, _EQUALS, _COLON, _DOT = b"[]{}|=:."
_SLASH, _APOSTROPHE, _HYPHEN = b"/'-"
_STOPS = byte_set(b"\0\n[]{}|=")
_ENDS_TARGET = byte_set(b"\0\n[]{}|")
_ENDS_NAME = byte_set(b"\0[{}|:")
_BLANK = byte_set(bytes([SPACE, NEWLINE, GAP, JOIN]))
_LETTER = byte_set(string.ascii_letters.encode())


class Names(NamedTuple):
    """The names that one wiki gives a meaning to."""

    prefixes: Trie  # Of link targets: HIDDEN_LINK, or LINK where only the prefix is hidden.
    extensions: Trie  # Of media files.
    schemes: Trie  # Of addresses that have no `//`.
    templates: Trie  # Those whose text is kept.


def resolve_brackets(source: Bytes, names: Names) -> tuple[Bytes, list[bytes]]:
    """Reduce links to their text, mark the templates to keep, and drop the others.

    Returns the text and the name of each outermost template that was dropped.
    """
    out, reported = np.empty_like(source), np.empty_like(source)
    stack = np.empty((len(source) // 2 + 2, 5), np.int32)  # Only the rows in use take memory.
    stack[0] = 0
    written, noted = _resolve(source, *names, stack, out, reported)
    return out[:written], reported[:noted].tobytes().split(b"\0")[:-1]


@kernel
def _resolve(
    source: Bytes,
    prefixes: Trie,
    extensions: Trie,
    schemes: Trie,
    templates: Trie,
    stack: Stack,
    out: Bytes,
    reported: Bytes,
) -> tuple[int, int]:
    i = n = noted = top = 0
    while i < len(source):
        i, n = copy_until(source, i, out, n, _STOPS)
        byte, kind = source[i], stack[top, _KIND]
        doubled = byte != END and source[i + 1] == byte
        if byte == _LEFT_BRACE and doubled:
            kept = _kind_of(source, i + 2, _name_end(source, i + 2), templates)
            top = _push(stack, top, KEPT_TEMPLATE if kept else DROPPED_TEMPLATE, n, i + 2, noted)
            out[n] = OPEN
            i, n = i + 2, n + 1
        elif byte == _RIGHT_BRACE and doubled:
            i, n, noted, top = _close_template(source, i + 2, stack, top, out, n, reported, noted)
        elif byte == _LEFT and doubled and source[i + 2] != _LEFT:
            kind, i = _open_link(source, i + 2, prefixes, extensions)
            top, n = _push(stack, top, kind, n, i, noted), _separate_apostrophes(out, n)
        elif byte == _LEFT and _is_url(source, i + 1, schemes):
            top, i = _push(stack, top, EXTERNAL_LINK, n, i, noted), _label_start(source, i + 1)
        elif _ends_link(source, i, kind):
            i, n, top = _close_link(source, i, stack, top, out, n)
        elif doubled and (byte == _RIGHT or (byte == _LEFT and source[i + 3] == _LEFT)):
            i += 2  # Brackets that belong to nothing.
        elif byte == _PIPE and kind == KEPT_TEMPLATE and _empty_argument_end(source, i):
            i = _empty_argument_end(source, i)
        else:
            if kind >= KEPT_TEMPLATE and byte in (_PIPE, _EQUALS):
                byte = ARGUMENT if byte == _PIPE else VALUE
            out[n] = byte
            i, n, top = i + 1, n + 1, 0 if byte == END else top
    return n, noted


@helper
def _push(stack: Stack, top: int, kind: int, start: int, name: int, noted: int) -> int:
    row = top + 1
    stack[row, _KIND], stack[row, _START] = kind, start
    stack[row, _NAME], stack[row, _REPORTED] = name, noted
    stack[row, _TEMPLATE_BELOW] = _innermost_template(stack, top)
    return row


@helper
def _innermost_template(stack: Stack, top: int) -> int:
    return top if stack[top, _KIND] >= KEPT_TEMPLATE else stack[top, _TEMPLATE_BELOW]


@helper
def _kind_of(source: Bytes, start: int, end: int, trie: Trie) -> int:
    """Look a name up, without the blanks around it."""
    while start < end and _BLANK[source[start]]:
        start += 1
    while start < end and _BLANK[source[end - 1]]:
        end -= 1
    node = ROOT
    for i in range(start, end):
        node = trie[node, source[i]]
    return int(trie[node, END])


@helper
def _name_end(source: Bytes, i: int) -> int:
    while not _ENDS_NAME[source[i]]:
        i += 1
    return i


@helper
def _empty_argument_end(source: Bytes, i: int) -> int:
    """Return the end of `|name=` if no value follows, or zero. Forms are mostly made of these."""
    i += 1
    while not _STOPS[source[i]]:
        i += 1
    if source[i] != _EQUALS:
        return 0
    i += 1
    while _BLANK[source[i]]:
        i += 1
    return i if source[i] == _PIPE else 0


@helper
def _close_template(
    source: Bytes, i: int, stack: Stack, top: int, out: Bytes, n: int, reported: Bytes, noted: int
) -> tuple[int, int, int, int]:
    """Close the innermost template, and any link left open in it. `i` is past the braces."""
    row = _innermost_template(stack, top)
    if row == 0:
        return i, n, noted, top
    if stack[row, _KIND] == KEPT_TEMPLATE:
        out[n] = CLOSE
        return i, n + 1, noted, row - 1
    name, noted, n = stack[row, _NAME], stack[row, _REPORTED], stack[row, _START]
    for k in range(name, min(_name_end(source, name), name + LONGEST_NAME)):
        reported[noted] = source[k]
        noted += 1
    reported[noted], out[n] = END, GAP
    # A third brace is that of a {{{parameter}}}, unless it ends a converter's -{rule}-.
    if source[i] == _RIGHT_BRACE and source[i + 1] != _RIGHT_BRACE:
        i += source[i + 1] != _HYPHEN or source[name] == _LEFT_BRACE
    return i, n + 1, noted + 1, row - 1


@helper
def _open_link(source: Bytes, i: int, prefixes: Trie, extensions: Trie) -> tuple[int, int]:
    """Return the kind of the link whose target starts at `i`, and where its text starts."""
    shown = source[i] == _COLON
    i += shown
    end, dot, prefixed = i, i, False
    while not _ENDS_TARGET[source[end]]:
        if source[end] == _DOT:
            dot = end
        elif source[end] == _COLON and not prefixed:
            kind = _kind_of(source, i, end, prefixes)
            if kind == HIDDEN_LINK and not shown:
                return HIDDEN_LINK, end
            if kind:
                i, shown = end + 1, True
            else:
                prefixed = True
        end += 1
    if prefixed and not shown and _kind_of(source, dot, end, extensions):
        return HIDDEN_LINK, end  # A file, under an alias that no table lists.
    end += source[end] == NEWLINE
    if source[end] == _PIPE and source[end + 1] not in (_RIGHT, _RIGHT_BRACE):
        return LINK, end + 1
    return LINK, i


@helper
def _is_url(source: Bytes, start: int, schemes: Trie) -> bool:
    i = start
    while _LETTER[source[i]]:
        i += 1
    if i > start:
        if source[i] != _COLON:
            return False
        if _kind_of(source, start, i, schemes):
            return True
        i += 1
    return bool(source[i] == _SLASH and source[i + 1] == _SLASH)


@helper
def _label_start(source: Bytes, i: int) -> int:
    while not ENDS_URL[source[i]]:
        i += 1
    return i + 1 if source[i] == SPACE else i


@helper
def _ends_link(source: Bytes, i: int, kind: int) -> bool:
    """Tell whether a link ends here: at its brackets, or unclosed with its line or paragraph."""
    byte = source[i]
    if kind == EXTERNAL_LINK:
        return byte in (_RIGHT, NEWLINE)
    if kind not in (LINK, HIDDEN_LINK):
        return False
    if byte == _PIPE:
        return bool(source[i + 1] == _RIGHT and source[i + 2] == _RIGHT)
    return byte == END or (byte in (_RIGHT, NEWLINE) and source[i + 1] == byte)


@helper
def _close_link(
    source: Bytes, i: int, stack: Stack, top: int, out: Bytes, n: int
) -> tuple[int, int, int]:
    kind, start = stack[top, _KIND], stack[top, _START]
    i += source[i] == _PIPE
    if source[i] != _RIGHT:
        return i, _blank_line(out, start, n) if kind == HIDDEN_LINK else n, top - 1
    brackets = 1
    while brackets < 4 and source[i + brackets] == _RIGHT:
        brackets += 1
    if kind == EXTERNAL_LINK:
        shared = brackets == 2 and stack[top - 1, _KIND] in (LINK, HIDDEN_LINK)
        i += 0 if shared else 1
    else:
        i += 3 if kind == HIDDEN_LINK and brackets == 3 else 2  # A caption may end in "[1]".
    if kind == HIDDEN_LINK or (kind == EXTERNAL_LINK and n == start):
        out[start] = GAP
        return i, start + 1, top - 1
    return i, _separate_apostrophes(out, n), top - 1


@helper
def _blank_line(out: Bytes, i: int, n: int) -> int:
    """Drop the first line of an unclosed file or category link; any further lines are prose."""
    while i < n and out[i] != NEWLINE:
        out[i] = NEWLINE  # So the links around this one stop here, and work stays linear.
        i += 1
    return n


@helper
def _separate_apostrophes(out: Bytes, n: int) -> int:
    if n and out[n - 1] == _APOSTROPHE:
        out[n] = JOIN
        return n + 1
    return n
