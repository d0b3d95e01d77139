"""Tell the language of some words, by the bundled lexicon and stop lists.

The question is never which language they are in, only whether they are plainly in another than
the one claimed. So a language that the lists lack, or words that are made up, raise no doubt.
"""

import csv
from collections import Counter, defaultdict
from collections.abc import Set
from functools import cache
from unicodedata import name, normalize

import regex

from semkin.config.languages import base_language, resource_codes
from semkin.config.names import english_name
from semkin.home import RESOURCES

UNKNOWN = "und"

_LEAST_WORDS = 10
_ODDS = 4  # So many words of the other language for each of the claimed one.

# Standards so close, or with so much shared history, that lists cannot tell them apart.
_TWINS = "da nb nn no", "bs hr sh sr", "id ms"
# A language with no list here, or a variety, may look like any of its relatives and neighbours.
_RELATIVES = (
    "an ca co eo es fr gl ht ia ie io it la mo oc pt rm ro sc wa",
    "af da de fo fy is lb li nb nl nn no sv",
    "be bg bs cs cu hr mk pl ru sh sk sl sr uk",
    "az ba cv kk ky tk tr tt ug uz",
    "ar fa ks ku ps sd ug ur",
    "as bh bn hi mr ne pi sa",
    "id jv ms su tl",
    "he yi",
    "et fi",
    "lt lv",
    "bi en",
)
_SEVERAL_SCRIPTS = "az bs ja kk ko ms ro sr tg tr uz zh"

_SCRIPT_SUFFIX = regex.compile(r"-[A-Z][a-z]{3}\b")  # As in hi-Latn.
_REGION_SUFFIX = regex.compile(r"-(?:[A-Z]{2}|\d{3})")  # As in pt-BR, which its base's lists fit.
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]+")
_HAN, _KANA = regex.compile(r"\p{Han}"), regex.compile(r"[\p{Hiragana}\p{Katakana}]")

Lists = dict[str, set[str]]  # A language's words, under "lexicon" and "stop".


def words_of(text: str) -> list[str]:
    """A text's words of two letters or more, in lower case, by no language's own rules."""
    return _WORD.findall(normalize("NFC", text).lower())


@cache
def known_words(language: str) -> set[str]:
    """The words of a language's column of the bundled lexicon, and of its stop list."""
    return set().union(*_lists_of(language).values())


def other_language(text: str, claimed: str, blind_share: float = 0.15) -> str | None:
    """The language that `text` is plainly in, or `UNKNOWN`, if that is not the one claimed.

    For a variety, or a language with no list to set against the other's, `blind_share` of the
    distinct words must be in the other's lists. For English, which gets into any text, twice that.
    """
    if not _is_distinct_language(claimed) or _SCRIPT_SUFFIX.search(claimed):
        return None
    words, base = set(words_of(text)), base_language(claimed)
    if unspaced := _chinese_or_japanese(text):
        return None if unspaced == base else unspaced
    other = max(_all_lists(), key=lambda code: len(words & known_words(code)))
    found = words & known_words(other)
    if _is_foreign_script(words, base):
        return other if _is_beyond_chance(found, words) else UNKNOWN
    if other == base or _together(other, base, _TWINS):
        return None
    script = _script(found)
    if sum(_script_of(word) == script for word in words) < 0.8 * len(words):
        return None
    # Only kinds of list that both languages have are compared, so that the count is fair.
    theirs, ours = _all_lists()[other], _lists_of(base)
    kinds = [kind for kind in theirs if script in _scripts(base, kind)]
    if claimed != base or not kinds:
        least = blind_share * (2 if other == "en" else 1) * len(words)
        if claimed == base and ours and script not in _usual_scripts(base):
            least /= 2  # Only a romanised text could be right.
        standard = kinds and _REGION_SUFFIX.fullmatch(claimed.removeprefix(base))
        if len(found) < least or (_together(other, base, _RELATIVES) and not standard):
            return None
    native = set().union(*(words & ours[kind] for kind in kinds or ours)) - found
    foreign = set().union(*(words & theirs[kind] for kind in kinds or theirs)) - known_words(base)
    outweighs = len(foreign) >= _ODDS * len(native)
    return other if outweighs and _is_beyond_chance(foreign, words) else None


def _is_beyond_chance(found: Set[str], words: Set[str]) -> bool:
    """Whether enough of the words found are long or accented. Short ones match lists by chance."""
    telling = sum(len(word) > 4 or not word.isascii() for word in found)
    return len(found) >= _LEAST_WORDS and telling >= max(4, 0.02 * len(words))


def _is_foreign_script(words: Set[str], language: str) -> bool:
    """Whether the words are in neither the language's script nor the Latin one."""
    scripts = _usual_scripts(language)
    if not scripts or language in _SEVERAL_SCRIPTS.split() or len(words) < _LEAST_WORDS:
        return False
    return 5 * sum(_script_of(word) in {*scripts, "LATIN"} for word in words) < len(words)


def _usual_scripts(language: str) -> set[str]:
    return set().union(*(_scripts(language, kind) for kind in _lists_of(language)))


def _together(first: str, second: str, groups: tuple[str, ...]) -> bool:
    return any({first, second} <= {*group.split()} for group in groups)


def _is_distinct_language(code: str) -> bool:
    """Whether a code can be judged. One of three letters may name a dialect of any language."""
    base = base_language(code)
    return base in _all_lists() or (len(base) == 2 and english_name(base) != base)


def _chinese_or_japanese(text: str) -> str | None:
    """Tell these two by their scripts, since text without spaces matches no list."""
    han, kana = len(_HAN.findall(text)), len(_KANA.findall(text))
    if han + kana < max(100, 0.7 * sum(map(str.isalpha, text))):
        return None
    return "ja" if 4 * kana > han else "zh" if 100 * kana < han else None


def _script_of(word: str) -> str:
    return name(word[0], "?").partition(" ")[0]


def _script(words: Set[str]) -> str:
    counts = Counter(map(_script_of, words))
    return max(sorted(counts), key=counts.__getitem__, default="")


@cache
def _scripts(language: str, kind: str) -> set[str]:
    """The scripts in which a list has enough words to judge by."""
    listed = _lists_of(language).get(kind, ())
    counts = Counter(map(_script_of, listed))
    return {script for script, count in counts.items() if 4 * count > len(listed)}


def _lists_of(language: str) -> Lists:
    lists = _all_lists()
    codes = base_language(language), resource_codes(language)[-1]
    return lists.get(codes[1], {}) | lists.get(codes[0], {})


@cache
def _all_lists() -> dict[str, Lists]:
    lists: dict[str, Lists] = defaultdict(dict)
    with (RESOURCES / "lexicon.tsv").open(encoding="utf-8", newline="") as stream:
        for code, *entries in zip(*csv.reader(stream, delimiter="\t"), strict=True):
            if code not in ("concept", "pos", "domain"):
                lists[code]["lexicon"] = set(words_of(" ".join(entries)))
    for path in sorted((RESOURCES / "stopwords").glob("??.txt")):
        lists[path.stem]["stop"] = set(words_of(path.read_text("utf-8")))
    return dict(lists)
