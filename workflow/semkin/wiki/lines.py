"""The last pass over wikitext: tables, lists, headings, emphasis, addresses and spacing."""

import string

import numpy as np
from numpy.typing import NDArray

from semkin.io.compiled import helper, kernel
from semkin.wiki.marks import (
    END,
    ENDS_LINE,
    ENDS_URL,
    GAP,
    JOIN,
    NEWLINE,
    SPACE,
    Bytes,
    byte_set,
    line_end,
    skip,
    starts_with,
)
from semkin.wiki.tables import PROSE, skip_table

_EQUALS, _HYPHEN, _APOSTROPHE = b"=-'"
_COLON, _SLASH, _UNDERSCORE, _AMPERSAND, _LEFT_ROUND, _RIGHT_ROUND = b":/_&()"
_NBSP = np.frombuffer(b"&nbsp;", np.uint8)
_LONGEST_SWITCH = 80
_DEEPEST_HEADING = 6

# By level: where a heading with no prose under it yet was written, or -1.
Headings = NDArray[np.int64]

_CONTROLS = bytes(range(SPACE))
_WORD = (string.ascii_letters + string.digits).encode()
_STOPS = byte_set(_CONTROLS + b"':_&")
_BLANK = byte_set(bytes([SPACE, GAP, JOIN]))
_BULLET = _BLANK | byte_set(b":*#;")
_LETTER = byte_set(string.ascii_letters.encode())
_ENDS_SENTENCE = byte_set(b".,;:!?)'")
_IN_SWITCH = byte_set(string.ascii_uppercase.encode() + b"_" + bytes(range(0x80, 0x100)))
_SEPARATOR = byte_set(b",;")
_STRAY_PUNCTUATION = _BLANK | byte_set(b",;:.")
_NO_SPACE_BEFORE = byte_set(b",.;)")
# A letter or digit, by its first byte. Three-byte scripts from Thai on mostly have no spaces.
_STARTS_WORD = byte_set(_WORD + bytes(range(0xC3, 0xE2)))
_ENDS_WORD = byte_set(_WORD + b".,;:!?)" + bytes(range(0x80, 0xC0)))


def clean_lines(source: Bytes) -> Bytes:
    """Reduce text that has no tags, links or templates left to trimmed lines of prose."""
    out = np.empty_like(source)
    return out[: _clean_lines(source, np.full(_DEEPEST_HEADING + 1, -1), out)]


@kernel
def _clean_lines(source: Bytes, empty: Headings, out: Bytes) -> int:
    i = n = page = 0
    tables_close, context = True, PROSE
    while i < len(source):
        i, tables_close, context = skip_table(source, i, tables_close, context)
        i, n = _clean_line(source, i, empty, out, n)
        if source[i] == END:
            n = _drop_empty_headings(empty, 1, n)
            n -= n > page  # The last line's newline.
            out[n] = END
            n = page = n + 1
            tables_close, context = True, PROSE
        i += 1
    return n


@helper
def _clean_line(source: Bytes, i: int, empty: Headings, out: Bytes, n: int) -> tuple[int, int]:
    """Write the line at `i` and a newline, if it holds text. Return its end in both buffers."""
    i = skip(source, i, _BULLET)
    if _run(source, i, _HYPHEN) >= 4:
        i += _run(source, i, _HYPHEN)
    level = _heading_level(source, i)
    if level:
        n = empty[level] = _drop_empty_headings(empty, level, n)
    start = n
    i, n = _copy_prose(source, i + _run(source, i, _EQUALS), out, n)
    while n > start and (out[n - 1] == SPACE or (level and out[n - 1] == _EQUALS)):
        n -= 1
    for k in range(start, n):
        if not _STRAY_PUNCTUATION[out[k]]:
            if not level:
                _drop_empty_headings(empty, 1, n)  # Only to forget them: they have prose now.
            out[n] = NEWLINE
            return i, n + 1
    return i, start


@helper
def _heading_level(source: Bytes, i: int) -> int:
    if source[i] != _EQUALS:
        return 0
    last = line_end(source, i) - 1
    while _BLANK[source[last]]:
        last -= 1
    return min(_run(source, i, _EQUALS), _DEEPEST_HEADING) if source[last] == _EQUALS else 0


@helper
def _drop_empty_headings(empty: Headings, level: int, n: int) -> int:
    """End the sections at `level` and below. Return the write position less the empty ones."""
    for k in range(level, len(empty)):
        if empty[k] >= 0:
            n, empty[k] = min(n, empty[k]), -1
    return n


@helper
def _run(source: Bytes, start: int, byte: int) -> int:
    i = start
    while source[i] == byte:
        i += 1
    return i - start


@helper
def _copy_prose(source: Bytes, i: int, out: Bytes, n: int) -> tuple[int, int]:
    """Copy the rest of a line with single spaces, and without emphasis, switches and addresses."""
    first, start, elision = i, n, -1
    while True:
        spaced = n == start or out[n - 1] == SPACE
        while not _STOPS[source[np.uintp(i)]]:  # Unsigned: no test for a negative index.
            byte = out[np.uintp(n)] = source[np.uintp(i)]
            n += not (spaced & (byte == SPACE))  # No branch: it would be mispredicted.
            i, spaced = i + 1, byte == SPACE
        byte = source[i]
        if ENDS_LINE[byte]:
            return i, n
        if byte == GAP:
            i, n = _close_gap(source, i, out, start, n)
        elif byte < SPACE:
            i += 1
        elif byte == _APOSTROPHE:
            run = _run(source, i, _APOSTROPHE)
            if run in (3, 4) and elision < 0:
                elision = _find_elision(source, first)
            for _ in range((run in (1, 4)) + (i + 1 == elision) + max(run - 5, 0)):
                out[n] = _APOSTROPHE
                n += 1
            i += run
        elif byte == _COLON and source[i + 1] == _SLASH and source[i + 2] == _SLASH:
            while n > start and _LETTER[out[n - 1]]:
                n -= 1
            i, n = _close_gap(source, _url_end(source, i), out, start, n)
        elif byte == _UNDERSCORE and _switch_end(source, i):
            i = _switch_end(source, i)
        elif byte == _AMPERSAND and starts_with(source, i, _NBSP):
            out[n] = SPACE
            i, n = i + len(_NBSP), n + (not spaced)
        else:
            out[n] = byte
            i, n = i + 1, n + 1


@helper
def _close_gap(source: Bytes, i: int, out: Bytes, start: int, n: int) -> tuple[int, int]:
    """Repair the spacing and punctuation around dropped text, as in "Paris (; ) is"."""
    spaced = n > start and out[n - 1] == SPACE
    last = n - spaced
    after = skip(source, i, _BLANK)
    if last == start:
        return skip(source, after, _STRAY_PUNCTUATION), n
    if out[last - 1] == _LEFT_ROUND:
        after = skip(source, after, _STRAY_PUNCTUATION)
        if source[after] == _RIGHT_ROUND:
            return _drop_space_before(source, after + 1, out, start, last - 1)
        return after, last
    if _NO_SPACE_BEFORE[source[after]]:
        return after, last - _SEPARATOR[out[last - 1]]
    for k in range(i, after):
        spaced |= source[k] == SPACE
    if spaced or (_ENDS_WORD[out[last - 1]] and _STARTS_WORD[source[after]]):
        out[last] = SPACE
        return after, last + 1
    return after, last


@helper
def _drop_space_before(source: Bytes, i: int, out: Bytes, start: int, n: int) -> tuple[int, int]:
    return i, n - (n > start and out[n - 1] == SPACE and _NO_SPACE_BEFORE[source[i]])


@helper
def _find_elision(source: Bytes, start: int) -> int:
    """Find the bold mark that is an apostrophe and an italic mark, as in `l'''Aurore''`.

    This is MediaWiki's rule: if a line has odd numbers of both marks, it is the first bold mark
    after a one-letter word, or else after a longer word, or else after a space. Returns one more
    than its place, or zero.
    """
    i, italics, bolds, best, best_rank = start, 0, 0, 0, 0
    while not ENDS_LINE[source[i]]:
        run = _run(source, i, _APOSTROPHE)
        italics += run == 2 or run >= 5
        bolds += run >= 3
        if run in (3, 4):
            mark = i + run - 3
            rank = 2
            if mark > start and source[mark - 1] == SPACE:
                rank = 1
            elif mark > start + 1 and source[mark - 2] == SPACE:
                rank = 3
            if rank > best_rank:
                best, best_rank = i + 1, rank
        i += max(run, 1)
    return best if italics % 2 and bolds % 2 else 0


@helper
def _url_end(source: Bytes, i: int) -> int:
    while not ENDS_URL[source[i]]:
        i += 1
    while _ENDS_SENTENCE[source[i - 1]]:
        i -= 1
    return i


@helper
def _switch_end(source: Bytes, start: int) -> int:
    """Return the end of a switch such as `__NOTOC__` at `start`, or zero."""
    i = start + 2
    if source[start + 1] != _UNDERSCORE or source[i] == _UNDERSCORE:
        return 0
    while i < start + _LONGEST_SWITCH and _IN_SWITCH[source[i]]:
        if source[i] == _UNDERSCORE and source[i + 1] == _UNDERSCORE:
            return i + 2
        i += 1
    return 0
