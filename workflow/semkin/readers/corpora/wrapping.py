"""Tell wrapped text from text with a document on each line, and unwrap it.

The two mistakes differ in cost. Cutting wrapped text at every line halves a corpus's scores, but
crossing the ends of unrelated lines lowers them by a sixth. So a doubt is settled by crossing.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

import regex

_WIDEST = 200  # Nobody wraps text at more columns.
_NEARLY_FULL = 0.85  # Of the width. Typists and typesetters leave a ragged margin.
_LEAST_SHARE = 0.15  # Of a corpus that must look wrapped, for crossing to be the cheaper mistake.
_ENOUGH_BREAKS = 40  # Fewer line breaks than this raise no doubt.
_SEARCHED_BREAKS = 12
_INDENTS = "  ", "\t", "\u3000"
_HYPHENS = "-", "‐", "\xad", "¬"
_JOINT = "\x1e"  # Stands for a line break within a word, until the word's end.

_STOP = r"[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\p{Pi}\"'_]*"
_ends_sentence = regex.compile(rf"(?r){_STOP}\Z").match
_INNER_STOP = regex.compile(rf"{_STOP} +(\S)|[。！？].")
_UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
)
_FIRST_HALF = regex.compile(r"(?r)([\p{L}\p{M}]+).\Z")
_SECOND_HALF = regex.compile(r"\s*([\p{L}\p{M}]+)")
_JOINED = re.compile(rf"{_JOINT}[^ \n]*")
_PUNCTUATION = bytes.maketrans(b'.,;:!?"()[]\n\t', b" " * 13)


class Verdict(NamedTuple):
    wrapped: bool
    doubt: str  # Empty if the corpus is clearly one or the other.


class _Lines:
    """A text's lines. A *break* is where a filled line follows another in its paragraph."""

    def __init__(self, text: str) -> None:
        self.raw = text.split("\n")
        self.lines = lines = list(map(str.rstrip, self.raw))
        self.filled = [row for row, line in enumerate(lines) if line]
        self.step = 2 if self._is_double_spaced() else 1
        self.breaks = [pair for pair in pairwise(self.filled) if pair[1] - pair[0] <= self.step]
        self.has_paragraphs = len(self.breaks) < len(self.filled) - 1
        start = text[:1000].replace("\n", "")
        self.unspaced = 8 * start.count(" ") < len(start) < 2 * len(_UNSPACED.findall(start))

    def _is_double_spaced(self) -> bool:
        """Whether an empty line follows every line, though most stop within a sentence."""
        if len(self.filled) < 10 or any(b - a == 1 for a, b in pairwise(self.filled)):
            return False
        lines = [self.lines[row] for row in self.filled]
        runs_on = (
            len(line) <= _WIDEST and not _ends_sentence(line) and not after.lstrip()[0].isupper()
            for line, after in pairwise(lines)
        )
        return 2 * sum(runs_on) > len(lines) and any(map(_ends_sentence, lines))

    @cached_property
    def narrow(self) -> list[tuple[str, str]]:
        """The two lines at each break that wrapping could have made."""
        lines = self.lines
        return [(lines[a], lines[b]) for a, b in self.breaks if len(lines[a]) <= _WIDEST]

    @cached_property
    def within(self) -> list[tuple[str, str]]:
        """Those of them that are within a sentence."""
        return [
            pair for pair in self.narrow if pair[0][-1].isalpha() or not _ends_sentence(pair[0])
        ]

    @cached_property
    def width(self) -> int:
        lengths = sorted([len(line) for line, _ in self.within]) or [0]
        return lengths[len(lengths) * 49 // 50]

    @property
    def has_a_word_each(self) -> bool:
        single = sum(" " not in line.lstrip() for line, _ in self.narrow)
        return single >= 0.95 * len(self.breaks) and self.width <= (8 if self.unspaced else 30)

    def is_full(self, line: str, after: str, width: float) -> bool:
        """Whether the next line's first word would not have fitted on this one."""
        return len(line) + 1 + (2 if self.unspaced else len(after.split(None, 1)[0])) > width

    def share_full(self, width: float) -> float:
        some = self.within[:: len(self.within) // 100 + 1]
        return sum(self.is_full(*pair, width) for pair in some) / max(len(some), 1)


def judge(samples: Iterable[tuple[str, float]]) -> Verdict:
    """Whether a corpus is wrapped, from samples of it and the share that each stands for."""
    shares, doubtful_breaks = Counter[str](), 0
    for text, share in samples:
        lines = _Lines(text)
        verdict = _judge_sample(lines)
        # Lines that are too long for any margin count for neither side.
        wide = sum(len(line) for line in lines.lines if len(line) > _WIDEST) / (len(text) or 1)
        shares[verdict] += share * (1 if verdict == "lines" else 1 - wide)  # type: ignore[assignment]
        doubtful_breaks += len(lines.breaks) * (verdict == "unclear")
    sure, unsure = shares["wrapped"], shares["unclear"] * (doubtful_breaks >= _ENOUGH_BREAKS)
    wrapped = sure + unsure / 2 >= _LEAST_SHARE
    if unsure > sure and wrapped:
        return Verdict(True, "may be wrapped, or have a short document on each line")
    mixed = shares["lines"] > 0.2 if wrapped else sure > 0.02
    return Verdict(wrapped, f"is wrapped in about {sure:.0%} of its length" if mixed else "")


def _judge_sample(seen: _Lines) -> Literal["lines", "wrapped", "unclear"]:
    """Wrapping breaks lines within sentences, and does so at a margin."""
    within = seen.within
    if len(within) < max(2, 0.3 * len(seen.narrow)):
        return "lines"
    filled = [seen.lines[row] for row in seen.filled]
    if seen.has_a_word_each:  # Running text repeats its words, and a list does not.
        return "wrapped" if len(set(filled)) < 0.9 * len(filled) else "unclear"
    text = "\n".join(filled)
    sentence_starts = _INNER_STOP.findall(text)
    stops = len(sentence_starts) + sum(bool(_ends_sentence(line)) for line in filled)
    at_margin = seen.width >= 20 and seen.share_full(_NEARLY_FULL * seen.width) >= 0.75
    if 1000 * stops < len(text):  # With no punctuation, only an exact margin tells.
        same_length = len({len(line.split()) for line in filled}) == 1
        if not at_margin or same_length or seen.share_full(seen.width) < 0.9:
            return "lines"
    capitals = sum(after.lstrip()[0].isupper() for _, after in within) / len(within)
    if at_margin and capitals >= 0.7:  # Posts that are cut to one length each start afresh.
        return "unclear" if seen.has_paragraphs else "lines"
    if at_margin:
        ends_short = any(not seen.is_full(*pair, _NEARLY_FULL * seen.width) for pair in seen.narrow)
        return "wrapped" if seen.has_paragraphs or ends_short or seen.width <= 100 else "unclear"
    # Verse, subtitles and columns of mixed widths have no margin, but their sentences run on.
    cased = sum(not start.islower() for start in sentence_starts) >= 0.8 * len(sentence_starts)
    runs_on = sum(after.lstrip()[0].islower() for _, after in within) >= 0.4 * len(seen.breaks)
    if runs_on and cased and sentence_starts and text != text.lower():
        return "wrapped" if seen.has_paragraphs and len(within) >= _ENOUGH_BREAKS else "unclear"
    commas = 5 * sum(line[-1] in ",;" for line, _ in within) > len(seen.breaks)
    verse = seen.width <= 80 and 2 * len(within) > len(seen.breaks)
    return "unclear" if verse and (seen.has_paragraphs or commas) else "lines"


def unwrap(text: str) -> tuple[str, list[bool]]:
    """The text with its divided words joined, and whether each line starts a paragraph.

    A word's second half moves up to its first, so every line keeps its number.
    """
    seen = _Lines(text)
    lines, starts = seen.lines, [False] * len(seen.lines)
    for row in _paragraph_ends(seen):
        starts[row + 1] = True
    if cut_anywhere := _is_cut_anywhere(seen.raw):
        lines = seen.raw
    if cut_anywhere or (seen.unspaced and not seen.has_a_word_each):
        joints = [(a, b) for a, b in seen.breaks if not starts[a + 1]]
    else:
        joints = [(a, b) for a, b in seen.breaks if lines[a].endswith(_HYPHENS)]
        _remove_hyphens(lines, joints := [(a, b) for a, b in joints if not starts[a + 1]], text)
    if not joints:
        return text, starts
    ends = ["\n"] * (len(lines) - 1) + [""]
    for a, b in joints:
        ends[a:b] = _JOINT * (b - a)
        lines[b] = lines[b] if cut_anywhere else lines[b].lstrip()
    lines[-1] += seen.raw[-1][len(seen.raw[-1].rstrip()) :]
    text = "".join([line.replace(_JOINT, " ") + end for line, end in zip(lines, ends, strict=True)])
    return _JOINED.sub(lambda m: m[0].replace(_JOINT, "") + "\n" * m[0].count(_JOINT), text), starts


def _paragraph_ends(seen: _Lines) -> list[int]:
    """An empty line ends a paragraph or, in a text with none, a short line or an indent does."""
    lines, last = seen.lines, len(seen.lines) - 1
    # The text's last row is the start of a line that the next block goes on with.
    ends = [a for a, b in pairwise([*seen.filled, last]) if b - a > seen.step]
    if seen.has_paragraphs or seen.has_a_word_each:
        return ends
    width, indented = seen.width, sum(lines[b].startswith(_INDENTS) for _, b in seen.breaks)
    has_indents = 0.02 * len(seen.breaks) < indented < 0.7 * len(seen.breaks)
    # Within a sentence, a line of a ragged margin must be much shorter to end a paragraph.
    least = width if seen.share_full(width) >= 0.9 else width / 2
    for a, b in seen.breaks:
        line, after = lines[a], lines[b]
        if line[-1].isalpha() or not _ends_sentence(line):
            ended = len(line) < least and not seen.is_full(line, after, least)
        elif has_indents and len(line) <= _WIDEST:
            ended = after.startswith(_INDENTS)
        else:
            ended = len(line) > 1.2 * width or not seen.is_full(line, after, width)
        if ended:
            ends.append(a)
    return ends


def _is_cut_anywhere(lines: Sequence[str]) -> bool:
    """As `fold` cuts: all at one column, within a word as readily as before or after a space."""
    lengths = list(map(len, lines))
    width = max(lengths)
    if 2 * lengths.count(width) <= len(lines) - lengths.count(0):
        return False
    full = [(line, after) for line, after in pairwise(lines) if len(line) == width and after]
    before, behind = sum(a[-1] == " " for a, _ in full), sum(b[0] == " " for _, b in full)
    return 0 < min(before, behind) <= max(before, behind) < len(full) / 2


def _remove_hyphens(lines: list[str], joints: Sequence[tuple[int, int]], text: str) -> None:
    """Remove the hyphens that divide a word at these breaks, and leave those of compounds.

    The text's other words show which is which, and the commoner kind settles the rest.
    """
    halves = {}
    for a, b in joints:
        first, second = _FIRST_HALF.match(lines[a]), _SECOND_HALF.match(lines[b])
        if lines[a][-1] in "\xad¬":
            lines[a] = lines[a][:-1]
        elif first and second and not second[1].istitle():
            halves[a] = first[1].encode().lower(), second[1].encode().lower()
    if not halves:
        return
    spaced = f" {text} ".encode().lower().translate(_PUNCTUATION)
    # Searching for a few words is quicker than counting them all.
    counts = Counter(spaced.split()) if len(halves) > _SEARCHED_BREAKS else None

    def uses(word: bytes) -> int:
        return counts[word] if counts else spaced.count(b" " + word + b" ")

    compounds = {row for row, (a, b) in halves.items() if uses(a + b"-" + b)}
    divided = {row for row, (a, b) in halves.items() if uses(a + b)} - compounds
    likely = {row for row, (a, b) in halves.items() if uses(a) and uses(b) > 1} - divided
    # Halves that are no words may be a rare compound's, but not on one line in twenty.
    unknown = halves.keys() - compounds - divided - likely
    if len(divided) + len(unknown) * (20 * len(unknown) > len(lines)) > len(compounds | likely):
        divided = halves.keys() - compounds
    for row in divided:
        lines[row] = lines[row][:-1]
