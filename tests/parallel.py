"""Parallel text in English, French and made-up languages, whose true lexicon is known."""

from functools import cache
from itertools import product

import numpy as np

from semkin.lexicon.reading import BUNDLED, read_lexicon
from semkin.text.choosing import choose_tokenizer

KNOWN = "en", "fr", "de"
THEMES = 12
_SYLLABLES = ["".join(letters) for letters in product("bdgkpz", "aiou")]


@cache
def concepts():
    """The bundled nouns whose word in each known language is plain, and no other concept's."""
    lexicon = read_lexicon(BUNDLED, KNOWN)
    columns = {code: [c.entries[code].lower() for c in lexicon] for code in KNOWN}
    tokenizers = {code: choose_tokenizer(code) for code in KNOWN}

    def usable(code, entry):
        plain = entry.isascii() and entry.isalpha() and not tokenizers[code].is_stop_word(entry)
        return plain and columns[code].count(entry) == 1

    nouns = (concept for concept in lexicon if concept.pos == "noun")
    return [c for c in nouns if all(usable(code, c.entries[code].lower()) for code in KNOWN)]


@cache
def words(language, size):
    """A language's word for each concept. Those that the bundled lexicon lacks are made up."""
    order = np.random.default_rng(list(language.encode())).permutation(len(_SYLLABLES) ** 3)
    places = np.unravel_index(order[:size], (len(_SYLLABLES),) * 3)
    made_up = [f"x{''.join(_SYLLABLES[n] for n in three)}" for three in zip(*places, strict=True)]
    real = [c.entries[language] for c in concepts()[:size]] if language in KNOWN else []
    return real + made_up[len(real) :]


def truth(language, size=100):
    return dict(zip((c.label for c in concepts()), words(language, size), strict=False))


def meanings(number=1200, size=100, length=8, seed=0):
    """Each verse's concepts. Ten verses in a row share a theme, as those of a chapter do."""
    random, ranks, verses = np.random.default_rng(seed), np.arange(size), []
    for _ in range(0, number, 10):
        weights = np.where(ranks % THEMES == random.integers(THEMES), 12, 1) / (ranks + 30)
        drawn = random.choice(size, (10, 2 * length), p=weights / weights.sum())
        verses += [row[: random.integers(length // 2, 3 * length // 2)] for row in drawn]
    return verses[:number]


def translate(verses, language, size=100, freedom=0.1):
    """Each verse in its own word order, with a share `freedom` of its words changed at random."""
    random, vocabulary = np.random.default_rng([1, *language.encode()]), words(language, size)
    stops = np.cumsum(list(map(len, verses)))
    flat = np.concatenate(verses)
    flat = np.where(random.random(len(flat)) < freedom, random.integers(size, size=len(flat)), flat)
    order = np.lexsort(
        [random.random(len(flat)), np.searchsorted(stops, np.arange(len(flat)), "right")]
    )
    written = np.array(vocabulary, object)[flat[order]]
    return [f"{' '.join(verse)}." for verse in np.split(written, stops[:-1])]


def verse_id(number):
    return f"b.B{number // 100}.{number // 10 % 10}.{number % 10}"


def ces(verses):
    """CES XML, from a mapping of ids to texts, with a division for each book."""
    books = {}
    for name, text in verses.items():
        books.setdefault(name.split(".")[1], []).append(f'<seg id="{name}">\n{text}\n</seg>\n')
    body = (f'<div id="b.{b}" type="book">\n{"".join(segs)}</div>\n' for b, segs in books.items())
    return f"<cesDoc>\n<text>\n<body>\n{''.join(body)}</body>\n</text>\n</cesDoc>\n"


def glottolog(folder, rows):
    """A release that has these rows of `ID, Name, ISO, Level, Family_ID, Latitude, Longitude`."""
    (folder / "cldf").mkdir(parents=True, exist_ok=True)
    header = "ID,Name,ISO639P3code,Level,Family_ID,Latitude,Longitude,Language_ID"
    (folder / "cldf/languages.csv").write_text("\n".join([header, *rows]), "utf-8")
    return folder
