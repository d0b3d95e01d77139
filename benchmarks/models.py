"""The time for all of a language model's layers, from loading it to the tests between them.

python benchmarks/models.py [--model NAME] [--concepts 2000]

The words are the bundled lexicon's. The languages' own vectors are random, which takes as long.
"""

import argparse

import numpy as np
from measuring import show, timed

from semkin.analyses.models.layers import score_model, shown_words
from semkin.io.tables import format_cell
from semkin.lexicon.reading import BUNDLED, read_lexicon
from semkin.rsa.panel import Design, Panel
from semkin.rsa.space import Space
from semkin.study import Study
from semkin.vectors.models import LanguageModel
from semkin.vectors.word_vectors import Vectors


def run_of(languages, size, threads):
    """A panel, and the words to show to the model."""
    seen, concepts, spaces, shown = set(), [], [], []
    for concept in read_lexicon(BUNDLED, languages):
        if all(concept.entries.values()) and seen.isdisjoint(concept.entries.items()):
            seen |= concept.entries.items()
            concepts.append(concept)
    random, counts = np.random.default_rng(1), 10**6 // np.arange(1, size + 1)
    for code in languages:
        words = {concept.label: concept.entries[code] for concept in concepts[:size]}
        values = random.standard_normal((size, 300), np.float32)
        vectors = Vectors(list(words.values()), random.permutation(counts), values)
        spaces.append(Space.select(code, vectors, words))
        shown += shown_words(spaces[-1], words, vectors)
    return Panel(spaces, Design(**Study({}).design), threads), shown


def states_of(name, words, threads):
    model = LanguageModel(name)
    return {code: model.run(words[code], code, threads=threads) for code in words}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", default="google-bert/bert-base-multilingual-cased")
    parser.add_argument("--languages", nargs="+", default=["en", "fr", "de", "it", "es"])
    parser.add_argument("--concepts", type=int, default=2000)
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    run, shown = run_of(options.languages, options.concepts, options.threads)
    words = {code: [row.word for row in shown if row.language == code] for code in run.spaces}
    passed = timed(states_of, options.model, words, options.threads)
    work = f"{len(passed.result[options.languages[0]].layers)} layers, {len(shown):,} words"
    show(work, "the model", passed)
    records = [{name: format_cell(cell) for name, cell in row._asdict().items()} for row in shown]
    scored = timed(score_model, "model", passed.result, run, records, {})
    show(work, "the statistics", scored, f"{passed.seconds + scored.seconds:.0f} s in all")
