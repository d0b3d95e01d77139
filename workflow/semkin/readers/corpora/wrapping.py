"""Tell text that is wrapped from text with a document to a line, and unwrap it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Literal, NamedTuple

import regex

from semkin.readers.corpora import passages
from semkin.readers.corpora.passages import Passage

Verdict = Literal["lines", "wrapped", "unclear"]

_WIDEST = 200  # Nobody wraps text at more columns.
_ENOUGH_BREAKS = 40  # With fewer line breaks to judge by, only plain wrapping counts.
_NEARLY_FULL = 0.85  # Of the width. Typists and typesetters leave a ragged margin.
_INDENTS = "  ", "\t", "\u3000"

_STOP = r"[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\p{Pi}\"'_]*"
_ENDED = regex.compile(rf"(?r){_STOP}\s*\Z")
_INNER_STOP = regex.compile(rf"{_STOP} +(\S)|[。！？].")
_UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
)
_WORD = regex.compile(r"[\p{L}\p{M}]+(?:[-‐][\p{L}\p{M}]+)*")
_BROKEN = regex.compile(r"(?<![\p{L}\p{M}])([\p{L}\p{M}]+)[-‐] *\n *([\p{L}\p{M}]+)")
_SOFT_BREAK = re.compile(r"[\xad¬] *\n *")
_DASH_BREAK = re.compile(r"(?<=\S[-‐]) *\n *")
_BREAK = re.compile(r" *\n *")


class _Lines:
    """Measures of the first lines of a text. A break is where one filled line follows another."""

    def __init__(self, lines: Sequence[str]) -> None:
        lines = [line.rstrip() for line in lines]
        self.filled = [line for line in lines if line]
        self.breaks = [(line, after) for line, after in pairwise(lines) if line and after]
        lengths = sorted(map(len, self.filled)) or [0]
        self.width, self.median = lengths[len(lengths) * 49 // 50], lengths[len(lengths) // 2]
        self.has_paragraphs = len(self.breaks) < len(self.filled) - 1
        self.text = "\n".join(self.filled)

    @property
    def unspaced(self) -> bool:
        """Whether the script puts no spaces between words, and no segmenter has."""
        start = self.text[:2000]
        return 2 * len(_UNSPACED.findall(start)) > len(start) > 8 * start.count(" ")

    @property
    def a_word_each(self) -> bool:
        single = sum(" " not in line.lstrip() for line in self.filled)
        return single >= 0.95 * len(self.filled) and self.median <= (5 if self.unspaced else 15)

    def share_full(self, breaks: Sequence[tuple[str, str]], width: float) -> float:
        unspaced = self.unspaced
        return sum(_is_full(*pair, width, unspaced) for pair in breaks) / len(breaks)


def _is_full(line: str, after: str, width: float, unspaced: bool) -> bool:
    """Whether the next line's first word would not have fitted on this one."""
    return len(line) + 1 + (2 if unspaced else len(after.split(None, 1)[0])) > width


def judge(lines: Sequence[str], book: bool = False) -> Verdict:
    """Whether a text that starts with `lines` is wrapped. A `book` is expected to be."""
    seen = _Lines(lines)
    if seen.width > _WIDEST or len(seen.breaks) < 2:
        return "lines"
    if book and seen.width <= 80 and seen.has_paragraphs:
        return "wrapped"
    verdict = _judge_words(seen) if seen.a_word_each else _judge_breaks(seen)
    if verdict != "unclear":
        return verdict
    return "wrapped" if book else "unclear" if len(seen.breaks) >= _ENOUGH_BREAKS else "lines"


def _judge_words(seen: _Lines) -> Verdict:
    """Running text repeats its words, and a list does not."""
    return "wrapped" if len(set(seen.filled)) < 0.9 * len(seen.filled) else "unclear"


def _judge_breaks(seen: _Lines) -> Verdict:
    """Wrapping breaks lines within sentences, and does so at a margin."""
    within = [pair for pair in seen.breaks if not _ENDED.match(pair[0])]
    if len(within) < max(2, 0.3 * len(seen.breaks)):
        return "lines"
    starts = _INNER_STOP.findall(seen.text)
    stops = len(starts) + sum(bool(_ENDED.match(line)) for line in seen.filled)
    at_margin = seen.width >= 20 and seen.share_full(within, _NEARLY_FULL * seen.width) >= 0.75
    if 1000 * stops < len(seen.text):  # With no punctuation, only an exact margin tells.
        same_length = len({len(line.split()) for line in seen.filled}) == 1
        if not at_margin or same_length or seen.share_full(within, seen.width) < 0.9:
            return "lines"
        return "wrapped" if seen.has_paragraphs else "unclear"
    fresh = sum(after.lstrip()[0].isupper() for _, after in within) / len(within)
    if at_margin:
        return "wrapped" if fresh < 0.7 else "unclear"
    # Verse, subtitles and columns of mixed widths have no margin, but their sentences run on.
    capitals = sum(not start.islower() for start in starts) >= 0.8 * len(starts)
    runs_on = sum(after.lstrip()[0].islower() for _, after in within) >= 0.4 * len(seen.breaks)
    if runs_on and capitals and starts and seen.text != seen.text.lower():
        return "wrapped" if seen.has_paragraphs and len(within) >= _ENOUGH_BREAKS else "unclear"
    commas = 5 * sum(line[-1] in ",;" for line, _ in within) > len(seen.breaks)
    verse = seen.width <= 80 and 2 * len(within) > len(seen.breaks)
    return "unclear" if verse and (seen.has_paragraphs or commas) else "lines"


def single_spaced(lines: Iterable[str]) -> Iterator[str]:
    """Without the empty line that follows every line of a double-spaced text."""
    filled = False
    for line in lines:
        if not (filled and line.isspace()):
            yield line
        filled = not line.isspace()


class _Joints(NamedTuple):
    """How a text's lines are put together again."""

    space: str | None  # None if lines were cut anywhere, and so keep their own spaces.
    hyphenated: bool  # Whether words are divided at line ends, and not only compounds.
    compounds: set[str]  # Those seen with their hyphen inside a line, so far.

    def join(self, text: str) -> str:
        if self.space is None:
            return text.replace("\n", "")
        text = _SOFT_BREAK.sub("", text)
        if self.hyphenated:
            self.compounds.update(word.lower() for word in _WORD.findall(text) if "-" in word)
            text = _BROKEN.sub(self._mend, text)
        return _BREAK.sub(self.space, _DASH_BREAK.sub("", text))

    def _mend(self, broken: regex.Match[str]) -> str:
        first, second = broken.groups()
        compound = f"{first}-{second}"
        keep = compound.lower() in self.compounds or second.istitle()
        return compound if keep else first + second


def _is_cut_anywhere(lines: Sequence[str]) -> bool:
    """As `fold` cuts: all at one column, within a word as readily as before or after a space."""
    cut = [(line, after) for line, after in pairwise(lines) if line.strip() and after.strip()]
    for measure in (len, lambda line: len(line.encode(errors="replace"))):
        width = max((measure(line) for line, _ in cut), default=0)
        full = [(line, after) for line, after in cut if measure(line) == width]
        before, behind = sum(a.endswith(" \n") for a, _ in full), sum(b[0] == " " for _, b in full)
        if (
            2 * len(full) > len(cut)
            and 0 < min(before, behind) <= max(before, behind) < len(full) / 2
        ):
            return True
    return False


def _divides_words(text: str) -> bool:
    """Whether most hyphens at line ends part words that the text otherwise writes as one."""
    halves = [(a.lower(), b.lower()) for a, b in _BROKEN.findall(text) if not b.istitle()]
    if not halves:
        return False
    whole = set(_WORD.findall(_BROKEN.sub(" ", text).lower()))
    compounds = sum(
        f"{a}-{b}" in whole or (a + b not in whole and a in whole and b in whole) for a, b in halves
    )
    divided = sum(a + b in whole and f"{a}-{b}" not in whole for a, b in halves)
    # Halves that are no words may be a rare compound's, but not on one line in twenty.
    fragments = sum(not {a, b, a + b, f"{a}-{b}"} & whole for a, b in halves)
    return divided + fragments * (20 * fragments > text.count("\n")) > compounds


def unwrap(lines: Iterable[str], first: Sequence[str]) -> Iterator[Passage]:
    """Make a document of each paragraph of `lines`, which start with `first`.

    An empty line ends a paragraph. In a text that has none, an indent starts one, or else a line
    that stops short of the margin ends one. With no margin either, the text is one document.
    """
    seen = _Lines(first)
    words, unspaced = seen.a_word_each, seen.unspaced
    space = None if _is_cut_anywhere(first) else "" if unspaced and not words else " "
    joints = _Joints(space, not words and _divides_words(seen.text), set())
    ends = None if seen.has_paragraphs or words else _paragraph_end(seen)
    held, size, last = list[str](), 0, ""
    for line in lines:
        blank = line.isspace()
        if blank and last and not last.endswith("\n"):  # The end of a line that came in pieces.
            blank = False
        elif last and (blank or (ends and ends(last, line))):
            yield Passage(joints.join("".join(held).rstrip()) + "\n", True)
            held, size, last = [], 0, ""
        elif size >= passages.PASSAGE_CHARACTERS and not last.rstrip().endswith("-"):
            yield Passage(joints.join("".join(held)), False)
            held, size = [], 0
        if not blank:
            held.append(last := line)
            size += len(line)
    yield Passage(joints.join("".join(held).rstrip()), True)


def _paragraph_end(seen: _Lines) -> Callable[[str, str], bool] | None:
    """How to tell that a line ends its paragraph, given the next, in text with no empty lines."""
    indented = [line for line, after in seen.breaks if after.startswith(_INDENTS)]
    ended = sum(bool(_ENDED.match(line)) for line in indented)
    if 0.02 < len(indented) / max(len(seen.breaks), 1) < 0.7 and ended > 0.7 * len(indented):
        return lambda _, after: after.startswith(_INDENTS)
    if margins := _margins(seen):
        return partial(_stops_short, margins=margins, unspaced=seen.unspaced)
    return None


def _margins(seen: _Lines) -> tuple[float, float] | None:
    """The widths that a paragraph's inner line reaches: within a sentence, and at its end."""
    if not (within := [pair for pair in seen.breaks if not _ENDED.match(pair[0])]):
        return None
    if seen.share_full(within, seen.width) >= 0.95:  # A program wrapped it.
        return seen.width, seen.width
    ragged = _NEARLY_FULL * seen.width
    return (0.7 * ragged, ragged) if seen.share_full(within, ragged) > 0.5 else None


def _stops_short(line: str, after: str, margins: tuple[float, float], unspaced: bool) -> bool:
    return not _is_full(line.rstrip(), after, margins[bool(_ENDED.match(line))], unspaced)
