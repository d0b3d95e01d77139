"""Time one draw of each of the paper's tests with NumPy, scikit-bio and rsatoolbox.

similarity.py runs this with the peers' own Python, in a folder that has 0.npy and 1.npy.
"""

import json
import time
from functools import partial

import numpy as np
from rsatoolbox.rdm import RDMs, compare
from skbio.stats.distance import DistanceMatrix, mantel

SECONDS, PERMUTATIONS = 2, 200

random = np.random.default_rng(1)
vectors = [np.load(f"{number}.npy") for number in range(2)]
words = len(vectors[0])


def rdm(values):
    matrix = 1 - np.corrcoef(values, dtype=values.dtype)
    np.fill_diagonal(matrix, 0)
    return matrix


def with_numpy(first, second):
    cells = np.tri(len(first), k=-1, dtype=bool)
    return np.corrcoef(first[cells], second[cells])[0, 1]


def with_scikit_bio(first, second, permutations=0):
    matrices = (DistanceMatrix(matrix, validate=False) for matrix in (first, second))
    return mantel(*matrices, permutations=permutations)[0]


def with_rsatoolbox(first, second):
    return compare(RDMs(first[None]), RDMs(second[None]), "corr").item()


def subsample(score):
    kept = np.sort(random.permutation(words)[: round(0.8 * words)])
    score(*(matrix.take(kept, 0).take(kept, 1) for matrix in rdms))


def nht1(score):
    order = random.permutation(words)
    score(rdms[0], rdms[1].take(order, 0).take(order, 1))


def nht2(score):
    score(*(rdm(random.permuted(matrix, axis=1)) for matrix in vectors))


def fastest(draw):
    times = []
    while len(times) < 3 or sum(times) < SECONDS:
        started = time.perf_counter()
        draw()
        times.append(time.perf_counter() - started)
    return min(times)


rdms = list(map(rdm, vectors))
peers = {"NumPy": with_numpy, "scikit-bio": with_scikit_bio, "rsatoolbox": with_rsatoolbox}
times = {
    test.__name__: {name: fastest(partial(test, score)) for name, score in peers.items()}
    for test in (subsample, nht1, nht2)
}
# scikit-bio has a compiled loop of its own for this test.
times["nht1"]["scikit-bio"] = fastest(partial(with_scikit_bio, *rdms, PERMUTATIONS)) / PERMUTATIONS
print(json.dumps([[float(score(*rdms)) for score in peers.values()], times]))
