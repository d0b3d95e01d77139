"""The second paper's method: cluster words into "meanings" by their frequencies in topics."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from threadpoolctl import threadpool_limits

from semkin.documents.features.bags import positions, scale_rows
from semkin.documents.features.texts import AnalysedTexts
from semkin.documents.paper.kmeans import KMeans


class WordSpace:
    """The stems of all languages, each as a vector of its relative frequency in every topic."""

    def __init__(self, aligned: Mapping[str, AnalysedTexts]) -> None:
        self.stems = {language: texts.stems().compact() for language, texts in aligned.items()}
        columns = [scale_rows(matrix, matrix.sum(axis=1)).T for _, matrix in self.stems.values()]
        self._kmeans = KMeans(sparse.vstack(columns, format="csr"))

    def cluster(self, meanings: int, seed: int) -> "Meanings":
        ends = np.cumsum([len(bags.features) for bags in self.stems.values()])
        count = min(meanings, int(ends[-1]))
        with threadpool_limits(1):  # More BLAS threads could change the order of a sum.
            labels = np.split(self._kmeans.cluster(count, seed), ends[:-1])
        return Meanings(self, count, dict(zip(self.stems, labels, strict=True)))


class Meanings(NamedTuple):
    space: WordSpace
    number: int
    labels: dict[str, NDArray[np.int32]]  # For each stem of `space`.

    def of_words(self, language: str, texts: AnalysedTexts) -> NDArray[np.int32]:
        """The meaning of each word id of `texts`, or -1 for a word that was not clustered."""
        places = positions(self.space.stems[language].features, texts.word_stems.features)
        of_stems = np.append(self.labels[language], -1)[places]
        return np.asarray(texts.word_stems.matrix @ (of_stems + 1) - 1, np.int32)

    def sequences(self, language: str, texts: AnalysedTexts) -> list[NDArray[np.int32]]:
        table = self.of_words(language, texts)
        return [meanings[meanings >= 0] for meanings in map(table.take, texts.sequences())]

    def bags(self, language: str, texts: AnalysedTexts) -> NDArray[np.float64]:
        """(texts, meanings): the share of each text's known words that have each meaning."""
        columns = self.of_words(language, texts)[texts.ids] + 1
        shape = len(texts), self.number + 1
        cells = np.repeat(np.arange(shape[0]) * shape[1], np.diff(texts.bounds)) + columns
        counts = np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)[:, 1:]
        return np.asarray(counts / counts.sum(axis=1, keepdims=True).clip(1))


def euclidean(first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.float64]:
    """The distance between each two rows. Through BLAS it is many times as fast as `cdist`."""
    squares = first @ (-2 * second.T) + np.square(second).sum(axis=1)
    squares += np.square(first).sum(axis=1, keepdims=True)
    return np.asarray(np.sqrt(squares.clip(0, out=squares), out=squares))


def paper_score(distances: NDArray[np.float64], right: NDArray[np.bool_]) -> NDArray[np.float64]:
    """The share of the weight that falls on the right topic, as the paper's authors compute it.

    Each row has a query's n nearest documents, nearest first; the j-th weighs ((n - j) / d)².
    """
    weights = (np.arange(distances.shape[1], 0, -1) / distances.clip(1e-12)) ** 2
    return np.asarray((weights * right).sum(axis=1) / weights.sum(axis=1))
