"""Which orders of some trained vectors' rows are taken for an order of frequency.

python benchmarks/row_order.py en=results/languages/en/vectors.bin ...
"""

import argparse
from collections import Counter

import numpy as np

from semkin.commands.arguments import language_and_path
from semkin.lexicon.reading import BUNDLED, read_lexicon
from semkin.vectors.order import is_by_frequency
from semkin.vectors.word_vectors import Vectors


def orders(language, vectors, random):
    entries = (concept.entries[language].lower() for concept in read_lexicon(BUNDLED, [language]))
    listed = np.array(list(dict.fromkeys(vectors.rows[w] for w in entries if w in vectors.rows)))
    every = np.arange(len(vectors.words))
    yield "by frequency", every
    yield "by frequency, the lexicon's words alone", np.sort(listed)
    for size in (100, 30):
        for _ in range(10):
            yield f"by frequency, {size} of those", np.sort(random.choice(listed, size, False))
            yield f"at random, {size} of those", random.choice(listed, size, False)
    yield "at random", random.permutation(every)
    yield "alphabetical", np.argsort(vectors.words)
    yield "by length", np.argsort([len(word) + random.random() for word in vectors.words])
    yield "the lexicon's order", listed
    yield "the lexicon's words, then the rest", np.r_[listed, np.setdiff1d(every, listed)]
    yield "rarest first", every[::-1]
    yield "rarest first, the lexicon's words alone", np.sort(listed)[::-1]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=language_and_path, metavar="LANGUAGE=PATH")
    taken, tried, random = Counter(), Counter(), np.random.default_rng(1)
    for language, path in parser.parse_args().files:
        vectors = Vectors.load(path)
        for name, rows in orders(language, vectors, random):
            taken[name] += is_by_frequency(vectors.values[rows], np.arange(1, len(rows) + 1))
            tried[name] += 1
    for name in tried:
        print(f"{name:44}{taken[name]} of {tried[name]}")
