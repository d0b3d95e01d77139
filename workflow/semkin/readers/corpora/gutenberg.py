"""Project Gutenberg's books, without the licence that stands before and after each."""

import re
from collections.abc import Iterable, Iterator

_START = re.compile(r"(?im)^ *\*{3} ?START OF TH(E|IS) PROJECT GUTENBERG.{0,200}$")
_OLD_START = re.compile(r"(?m)^\W*END\W*THE SMALL PRINT!.{0,80}$")
_END = re.compile(r"(?i) *(\*{3} ?)?END OF (TH(E|IS) )?PROJECT GUTENBERG.{0,200}$")
_MENTION = re.compile(r"(?i)gutenberg|ebooks")
_LICENCE_CHARACTERS = 50_000  # The longest is about half of this.


def is_book(head: str) -> bool:
    """Whether a file that starts with `head` opens with Project Gutenberg's header."""
    if "project gutenberg" not in head[:1000].lower():
        return False
    return bool(_START.search(head[:_LICENCE_CHARACTERS]) or _OLD_START.search(head[:20_000]))


def book_lines(lines: Iterable[str]) -> Iterator[str]:
    """The lines between each start mark and its end mark. A file may hold several books."""
    outside: list[str] | None = []  # What has been passed over since the last book.
    size, in_mark = 0, False
    for line in lines:
        if _START.match(line) or _OLD_START.match(line):
            outside, in_mark = None, not line.rstrip().endswith("*")
            yield "\n"
        elif in_mark:  # A long title takes the mark over several lines.
            in_mark = not (line.isspace() or line.rstrip().endswith("*"))
        elif outside is not None:
            outside.append(line)
            if (size := size + len(line)) > _LICENCE_CHARACTERS:  # Other text follows the book.
                last = max((n for n, own in enumerate(outside) if _MENTION.search(own)), default=-1)
                yield from outside[last + 1 :]
                outside = None
        elif _END.match(line):
            outside, size = [], 0
        else:
            yield line
