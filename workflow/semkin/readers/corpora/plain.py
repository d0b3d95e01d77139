"""Plain text, with a document on each line or, if it is wrapped, in each paragraph.

A file is read in blocks whose ends depend only on the bytes near them. So any block can be read
alone, and a file that several processes share gives the same text as one that is read through.
"""

import re
from collections.abc import Iterator
from itertools import chain, count

from semkin.io.errors import UserError
from semkin.io.files import open_bytes
from semkin.readers.corpora import gutenberg, wrapping
from semkin.readers.corpora.passages import Passage, Place, Source

BLOCK_BYTES = 1 << 18

# Where a block may end, from the best place to the worst: after an empty line, after a line that
# divides no word, after any space, and between any two characters.
_PARAGRAPH_END = re.compile(rb"\n[ \t\r]*\n")
_OTHER_ENDS = [
    re.compile(pattern)
    for pattern in (
        rb"[^-\r\n](?:\r*+\n|\r(?=[^\r\n]))",
        rb"[ \t\n]",
        rb"(?=[^\x80-\xbf\n].{0,4}\Z)",
    )
]


def read(source: Source) -> Iterator[Passage]:
    """A passage for each block. Its last line, often empty, goes on in the next block's first."""
    line = source.line
    if not line:
        before = _blocks(source._replace(start=0, stop=source.start)) if source.start else ()
        line = 1 + sum(text.count("\n") for text in before)
    for number, (place, text) in enumerate(read_blocks(source)):
        if source.wrapped:
            text, starts = wrapping.unwrap(text)
        else:
            starts = [True] * (text.count("\n") + 1)
        starts[0] = not (number or source.start)
        yield Passage(text, line, place, starts[0], line_starts=starts)
        line += len(starts) - 1


def read_blocks(source: Source) -> Iterator[tuple[Place, str]]:
    """Each block's place and text, without Project Gutenberg's licence."""
    blocks = _blocks(source)
    first = next(blocks)
    blocks = chain([first], blocks)
    if not source.start and gutenberg.is_book(first):
        spans = list(gutenberg.licences(_blocks(source)))
        source.tally["left out: Project Gutenberg's headers and licences"] += len(spans)
        texts = gutenberg.without(blocks, spans)
        return ((Place(skip=number), text) for number, text in enumerate(texts))
    starts = count(source.start, BLOCK_BYTES)
    return ((Place(at, at + BLOCK_BYTES), text) for at, text in zip(starts, blocks, strict=False))


def _blocks(source: Source) -> Iterator[str]:
    """A source's `start` and `stop` are multiples of `BLOCK_BYTES`."""
    with open_bytes(source.path) as stream:
        if source.start:
            stream.seek(source.start)
        held = stream.read(BLOCK_BYTES)
        held = held[_end_of_block(held) :] if source.start else held.removeprefix(b"\xef\xbb\xbf")
        for stop in count(source.start + BLOCK_BYTES, BLOCK_BYTES):
            following = stream.read(BLOCK_BYTES)
            end = _end_of_block(following)
            block, held = held + following[:end], following[end:]
            if b"\0" in block and 1000 * block.count(0) > len(block):  # A stray one does no harm.
                raise UserError(
                    f"{source.path} has NUL characters, as binary files and UTF-16 do. Save the "
                    "file as plain text in UTF-8."
                )
            if "\r" in (text := block.decode()):
                text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
            yield text
            if len(following) < BLOCK_BYTES or 0 < source.stop <= stop:
                return


def _end_of_block(following: bytes) -> int:
    """How many of the bytes after a multiple of `BLOCK_BYTES` still belong to the block before."""
    if len(following) < BLOCK_BYTES:
        return len(following)
    paragraph = _PARAGRAPH_END.search(following, 0, BLOCK_BYTES // 16)
    others = (pattern.search(following) for pattern in _OTHER_ENDS)
    return next((end.end() for end in chain([paragraph], others) if end), 0)
