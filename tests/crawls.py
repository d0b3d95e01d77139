"""Made-up stories in made-up languages, which share only some names."""

from functools import cache

import numpy as np

WORDS = 1500


@cache
def vocabulary(language, names=0.1):
    """Words in Latin letters. A share of them is spelled alike in every language."""

    def spelled(seed):
        random = np.random.default_rng(seed)
        consonants = random.choice(list("bdfgklmnprstv"), (WORDS, 4))
        syllables = np.strings.add(consonants, random.choice(list("aeiou"), (WORDS, 4)))
        return list(map("".join, syllables))

    shared = np.random.default_rng(0).random(WORDS) < names
    return np.where(shared, spelled(1), spelled(list(language.encode())))


def concepts(number, length=120):
    chances = 1 / (np.arange(WORDS) + 30)
    return np.random.default_rng([2, number]).choice(WORDS, length, p=chances / chances.sum())


def story(language, number, names=0.1):
    """A loose translation: each language leaves out its own fifth of the words."""
    told = concepts(number)
    kept = np.random.default_rng([3, number, *language.encode()]).random(len(told)) > 0.2
    return " ".join(vocabulary(language, names)[told[kept]])


def crawl(language, numbers, names=0.1):
    return {str(number): story(language, number, names) for number in numbers}


def sentence(language, number):
    """A short text, a third of whose words are those of its subject, which three texts share."""
    told = np.append(concepts(10**6 + number // 3, 6), concepts(number, 12))
    kept = np.random.default_rng([3, number, *language.encode()]).random(len(told)) > 0.2
    return " ".join(vocabulary(language, 0.5)[told[kept]])
