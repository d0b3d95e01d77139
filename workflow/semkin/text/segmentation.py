"""Word segmentation for scripts without spaces, and the analysers of Japanese and Korean."""

from collections.abc import Callable
from functools import cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import regex

from semkin.text.spelling import Spelling

UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")

_LONGEST_RUN = 4000  # Letters that an analyser is given at once.


def segment(run: str, spelling: Spelling) -> list[str]:
    """Cut by ICU's dictionaries. Chinese is cut where its simplified spelling would be."""
    from icu4py.breakers import WordBreaker

    simplified = spelling.for_segmenter(run)
    pieces = list(WordBreaker(simplified, "und"))
    if simplified != run and len(simplified) == len(run):
        pieces = [run[a:b] for a, b in pairwise(accumulate(map(len, pieces), initial=0))]
    return [piece for piece in pieces if piece[0].isalpha()]


def _japanese(run: str) -> list[str]:
    """Lemmas by UniDic. Auxiliaries are dropped, since they are a verb's endings."""
    tokens = (token for token in _tagger()(run) if token.feature.pos1 != "助動詞")
    return [token.feature.orthBase or token.surface for token in tokens]


def _korean(run: str) -> list[str]:
    """Lemmas by Kiwi, without particles and endings. Suffixes such as 하다 stay on their word."""
    words, previous = list[str](), ""
    for token in _kiwi().tokenize(run):
        if token.tag.startswith(("J", "E", "VCP")) or (token.tag, token.form) == ("XSN", "들"):
            continue
        joined = words and (token.tag.startswith("XS") or previous == "XPN")
        ending = "다" if token.tag.startswith(("V", "XSV", "XSA")) else ""
        words.append((words.pop() if joined else "") + token.form + ending)
        previous = token.tag
    return words


@cache
def _tagger() -> Any:
    import fugashi
    import unidic_lite

    return fugashi.Tagger(f'-d "{unidic_lite.DICDIR}" -r "{unidic_lite.DICDIR}/mecabrc"')


@cache
def _kiwi() -> Any:
    from kiwipiepy import Kiwi

    return Kiwi(num_workers=1, load_multi_dict=False, load_typo_dict=False)


class MorphologicalAnalyser(NamedTuple):
    """Segments a run of its `script` and gives dictionary forms in one step. It is optional."""

    extra: str
    modules: tuple[str, ...]
    script: regex.Pattern[str]
    analyse: Callable[[str], list[str]]

    def lemmas(self, run: str) -> list[str]:
        pieces = (run[start : start + _LONGEST_RUN] for start in range(0, len(run), _LONGEST_RUN))
        return [lemma for piece in pieces for lemma in self.analyse(piece) if lemma[:1].isalpha()]


ANALYSERS = {
    "unidic": MorphologicalAnalyser(
        "japanese",
        ("fugashi", "unidic_lite"),
        regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]"),
        _japanese,
    ),
    "kiwi": MorphologicalAnalyser("korean", ("kiwipiepy",), regex.compile(r"\p{Hangul}"), _korean),
}
