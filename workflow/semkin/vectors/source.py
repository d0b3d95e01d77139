"""The interface of everything that gives vectors: a trainer, a file, a layer of a model."""

from abc import ABC, abstractmethod

import numpy as np

from semkin.io.errors import UserError
from semkin.vectors.word_vectors import Vectors

MIN_DIMENSIONS = 3  # With two, every correlation between vectors is 1 or -1.


class Source(ABC):
    """A subclass holds all that it needs to make one set of vectors, and implements `make`."""

    @property
    @abstractmethod
    def name(self) -> str:
        """What a message calls it."""

    remedy = "Remove that word."  # For a vector that is not finite.

    @abstractmethod
    def make(self) -> Vectors: ...

    def vectors(self) -> Vectors:
        """Make the vectors, and refuse in this source's name any that cannot be used."""
        made = self.make()
        if made.values.shape[1] < MIN_DIMENSIONS:
            raise UserError(f"{self.name}: a vector needs {MIN_DIMENSIONS} dimensions or more.")
        finite = np.isfinite(made.values).all(axis=1)
        if not finite.all():
            word = made.words[finite.argmin()]
            raise UserError(f"{self.name}: the vector of {word!r} is not finite. {self.remedy}")
        return made
