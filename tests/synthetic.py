"""Small made-up languages that share one structure of topics, so that they are alike."""

import json
from dataclasses import replace
from itertools import product

import numpy as np

from semkin.rsa.panel import Design, Panel
from semkin.rsa.space import Space
from semkin.vectors.word_vectors import Vectors

CONCEPTS, TOPICS = 120, 8
_SYLLABLES = ["".join(letters) for letters in product("bdgkpz", "aiou")]


def word(language, concept):
    """Letters only, and in no stop list."""
    first, second = divmod(concept, len(_SYLLABLES))
    return f"{language[:2]}x{_SYLLABLES[first]}{_SYLLABLES[second]}"


def documents(language, seed=0, number=150, length=60):
    """Each document draws most of its words from one topic. Frequencies follow Zipf's law."""
    random = np.random.default_rng([seed, *language.encode()])
    concepts = np.arange(CONCEPTS)
    result = []
    for topic in random.integers(TOPICS, size=number):
        weights = np.where(concepts % TOPICS == topic, 30, 1) / (concepts + 10)
        drawn = random.choice(concepts, length, p=weights / weights.sum())
        result.append(" ".join(word(language, concept) for concept in drawn))
    return result


def lexicon_rows(languages):
    rows = [[f"c{c}", *(word(code, c) for code in languages)] for c in range(CONCEPTS)]
    return [["concept", *languages], *rows]


def write_rows(path, rows, separator="\t"):
    path.write_text("".join(separator.join(row) + "\n" for row in rows), "utf-8")
    return path


def dump(texts):
    """MediaWiki XML whose articles have these texts, beside a talk page and a redirect."""
    page = "<page>\n<title>{}</title>\n<ns>{}</ns>\n<id>{}</id>\n{}<revision>\n<text>{}</text>\n"
    pages = [("Talk:A", 1, "", "chatter"), ("B", 0, '<redirect title="A" />\n', "#REDIRECT [[A]]")]
    pages += [(f"{n}", 0, "", f"{{{{Infobox|junk}}}}\n{text}") for n, text in enumerate(texts)]
    body = "".join(
        page.format(title, namespace, number, *rest) + "</revision>\n</page>\n"
        for number, (title, namespace, *rest) in enumerate(pages, 1)
    )
    site = (
        "<siteinfo>\n<base>https://wiki.example/wiki/Main</base>\n<namespaces>\n"
        '<namespace key="1">Talk</namespace>\n<namespace key="10">Template</namespace>\n'
        "</namespaces>\n</siteinfo>\n"
    )
    return f"<mediawiki>\n{site}{body}</mediawiki>\n".encode()


def aligned(language, topics=20, sentences=24, seed=0):
    """Records on topics that mix a few concepts. Languages share no spelling, not even a start."""
    random, concepts = np.random.default_rng([seed, *language.encode()]), np.arange(CONCEPTS)
    records = []
    for topic in range(topics):
        favourites = np.random.default_rng(topic).choice(CONCEPTS, 12, replace=False)
        weights = np.where(np.isin(concepts, favourites), 60.0, 1)
        drawn = random.choice(concepts, (sentences, 8), p=weights / weights.sum())
        text = " ".join(" ".join(f"{word(language, c)}n" for c in row) + "." for row in drawn)
        records.append({"topic": f"Topic {topic}", "title": f"{language} {topic}", "text": text})
    return records


def write_records(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def families(sizes=(3, 2), concepts=CONCEPTS, dimensions=12, noise=0.5, seed=0):
    """Vectors by language, with each family's languages nearer to each other than to the rest."""
    random, vectors = np.random.default_rng(seed), {}
    codes = ("".join(letters) for letters in product("qx", "abcdefghij", "abcdefghij"))
    root = random.normal(size=(concepts, dimensions))
    for size in sizes:
        family = root + random.normal(0, 0.8, root.shape)
        for _ in range(size):
            # Reordering is a rotation that leaves each vector's mean, and so its distances, alone.
            member = family + random.normal(0, noise, root.shape)
            vectors[next(codes)] = member[:, random.permutation(dimensions)]
    return {code: values.astype(np.float32) for code, values in vectors.items()}


def write_vectors(path, words, values):
    rows = (f"{w} {' '.join(map(str, row))}\n" for w, row in zip(words, values, strict=True))
    path.write_text("{} {}\n".format(*values.shape) + "".join(rows), "utf-8")
    return path


def zipf(size):
    return 100_000 // np.arange(1, size + 1)


def panel(vectors, draws=50, seed=1, words=None, lacking=None, counts=None):
    """Of arrays by language, whose counts follow Zipf's law unless `counts` has others, or None."""
    size = len(next(iter(vectors.values())))
    concepts, spaces = [f"c{n}" for n in range(size)], []
    for code, values in vectors.items():
        gaps = (lacking or {}).get(code, [False] * size)
        entries = {c: "" if gap else c for c, gap in zip(concepts, gaps, strict=True)}
        named = Vectors(concepts, (counts or {}).get(code, zipf(size)), values)
        space = Space.select(code, named, entries)
        spaces.append(replace(space, words=words[code]) if words else space)
    return Panel(spaces, Design("correlation", draws, 0.8, seed))
