"""Find the header and the licence that Project Gutenberg puts around each book."""

import re
from collections.abc import Iterable, Iterator

_LICENCE_CHARACTERS = 50_000  # The longest is about half of this.
_LEAST_BOOK_CHARACTERS = 200

_NAME = r"(?:TH(?:E|IS) )?(?:COPYRIGHTED )?PROJECT GUTENBERG"
_MARK = re.compile(
    # A long title takes the mark over several lines.
    rf"^ *(?:(?P<start>\*{{3}} ?START OF {_NAME}(?:[^*\n]|\n(?!\s*\n)){{0,400}}?(?:\*+ *$|\n *$)"
    r"|\W*END\W*THE SMALL PRINT!.{0,80}$|\W*SMALL PRINT!.{0,80}\bEND\W*$)"
    rf"|(?P<end>(?:\*{{3}} ?)?END OF {_NAME}.{{0,200}}$)"
    r"|(?P<small_print>\W*START\W*THE SMALL PRINT!.*)"
    r"|(?P<mention>.*(?:gutenberg|ebooks).*))".replace(r"\W*", r"[^\w\n]*"),
    re.IGNORECASE | re.MULTILINE,
)


def is_book(head: str) -> bool:
    return "project gutenberg" in head[:1000].lower()


def licences(blocks: Iterable[str]) -> Iterator[range]:
    """The characters that are not the books', in a text that comes in blocks of whole lines."""
    marks, size = list[tuple[str | None, int, int]](), 0
    for block in blocks:
        marks += [(m.lastgroup, size + m.start(), size + m.end()) for m in _MARK.finditer(block)]
        size += len(block)
    # A start mark with no book after it closes a licence that stands at the file's end.
    starts = (
        start
        for kind, start, stop in marks
        if kind == "start" and size - stop > _LEAST_BOOK_CHARACTERS
    )
    first_end = next((start for kind, start, _ in marks if kind == "end"), size)
    has_header = next(starts, size) < min(first_end, _LICENCE_CHARACTERS)
    opened, last = 0 if has_header else None, 0
    for kind, start, stop in marks:
        if opened is not None and start - last > _LICENCE_CHARACTERS:  # Other text follows.
            yield range(opened, last)
            opened = None
        if kind == "start":
            yield range(start if opened is None else opened, stop)
            opened = None
        elif opened is None and kind != "mention":
            opened, last = start, stop
        elif opened is not None and start - opened < 2 * _LICENCE_CHARACTERS:
            last = stop
    if opened is not None:
        yield range(opened, size if size - opened < _LICENCE_CHARACTERS else last)


def without(blocks: Iterable[str], spans: Iterable[range]) -> Iterator[str]:
    """The blocks without those characters. Their line ends stay, so lines keep their numbers."""
    start, spans = 0, list(spans)
    for block in blocks:
        size = len(block)
        for span in reversed(spans):
            first, last = max(span.start - start, 0), min(span.stop - start, size)
            if first < last:
                block = block[:first] + "\n" * block.count("\n", first, last) + block[last:]
        yield block
        start += size
