"""Made-up texts of several periods, in which known words change."""

import numpy as np

import synthetic

WORDS = [synthetic.word("qa", concept) for concept in range(synthetic.CONCEPTS)]


def texts(seed, number=30, swaps=(), words=WORDS):
    """Texts of twelve lines, each on one topic. The two words of each swap trade their uses."""
    swapped = {a: b for pair in swaps for a, b in (pair, pair[::-1])}
    spelled = {WORDS[n]: words[swapped.get(n, n)] for n in range(len(WORDS))}
    lines = synthetic.documents("qa", seed, 12 * number, 40)
    lines = [" ".join(map(spelled.get, line.split())) for line in lines]
    return ["\n".join(lines[start::number]) + "\n" for start in range(number)]


def write(folder, texts):
    folder.mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(texts):
        (folder / f"{folder.name}-{number}.txt").write_text(text)
    return folder


def beside(texts, word, extra):
    """The texts with `extra` after each use of a word."""
    return [text.replace(f"{word} ", f"{word} {extra} ") for text in texts]


def group_means(random, words, sizes, shift=0.0, noise=(1, 1), dimensions=20):
    """Each word's mean and weight in each group. The later means turn by the angle `shift`."""
    means = random.normal(size=(words, sum(sizes), dimensions)) * np.repeat(noise, sizes)[:, None]
    angles = np.repeat([0, shift], sizes)
    means[..., :2] += 3 * np.column_stack([np.cos(angles), np.sin(angles)])
    return means, random.uniform(0.3, 1, means.shape[:2])
