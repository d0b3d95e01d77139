"""What GloVe learns: a vector and a bias for each word, and again for each word as a context."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.glove.tiles import BlockLayout
from semkin.vectors.arrays import aligned_zeros, padded_width

# The sums are AdaGrad's, of squared steps. The vector's sum grows by its partner's squared length,
# which the kernel keeps track of so that it need not measure it for every cell.
SCALARS = np.dtype([(name, "<f4") for name in ("bias", "bias_sum", "vector_sum", "squared_length")])


class Embeddings(NamedTuple):
    """The parameters of the words or of the contexts, indexed as in `BlockLayout`."""

    vectors: NDArray[np.float32]  # Each is padded with zeros.
    scalars: NDArray[np.void]

    def block(self, number: int) -> "Embeddings":
        return Embeddings(self.vectors[number], self.scalars[number])

    def measure_lengths(self) -> None:
        self.scalars["squared_length"] = np.vecdot(self.vectors, self.vectors)

    def to_stanford(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The form with a sum for each dimension, which the GPU trains and old checkpoints hold.

        Returns:
            Rows, each a padded vector followed by as many sums; and each bias with its sum.
        """
        sums = np.broadcast_to(self.scalars["vector_sum"][..., None], self.vectors.shape)
        biases = np.stack([self.scalars["bias"], self.scalars["bias_sum"]], axis=-1)
        return np.concatenate([self.vectors, sums], axis=-1), biases

    def set_from_stanford(
        self, rows: NDArray[np.float32], biases: NDArray[np.float32], dimensions: int
    ) -> None:
        """The inverse of `to_stanford`. A vector takes the mean of its dimensions' sums."""
        self.vectors[:], sums = np.split(rows, 2, axis=-1)
        self.scalars["vector_sum"] = sums[..., :dimensions].mean(axis=-1, dtype=np.float64)
        self.scalars["bias"], self.scalars["bias_sum"] = biases[..., 0], biases[..., 1]


class Parameters:
    """A GloVe model, at Stanford's random starting values until it is trained."""

    def __init__(
        self, layout: BlockLayout, dimensions: int, seed: int, device: str = "cpu"
    ) -> None:
        self.layout, self.dimensions, self.device = layout, dimensions, device
        self.costs: list[float] = []  # One for each epoch trained.
        shape = layout.blocks, layout.side
        self.words, self.contexts = (
            Embeddings(aligned_zeros((*shape, padded_width(dimensions))), np.ones(shape, SCALARS))
            for _ in range(2)
        )
        random = np.random.default_rng(seed)
        for block in self.blocks():
            start = (random.random((layout.side, dimensions + 1), np.float32) - 0.5) / dimensions
            block.vectors[:, :dimensions], block.scalars["bias"] = start[:, :-1], start[:, -1]

    def blocks(self) -> list[Embeddings]:
        """The blocks of the words, and then those of the contexts."""
        numbers = range(self.layout.blocks)
        return [side.block(number) for side in (self.words, self.contexts) for number in numbers]

    def vectors(self, side: Embeddings) -> NDArray[np.float32]:
        """A copy of the vectors of `words` or `contexts`, with the most frequent word first."""
        return self.layout.by_rank(side.vectors[..., : self.dimensions])

    def biases(self, side: Embeddings) -> NDArray[np.float32]:
        """A copy of the biases of `words` or `contexts`, with the most frequent word first."""
        return self.layout.by_rank(side.scalars["bias"])

    def into_word_vectors(self) -> NDArray[np.float32]:
        """Each word's vector plus its context vector. To save memory, this destroys the model."""
        words = self.words
        words.vectors[:] += self.contexts.vectors
        del self.words, self.contexts
        return self.vectors(words)
