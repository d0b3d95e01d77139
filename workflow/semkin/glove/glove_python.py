"""Train with the package glove-python: write the cells that it reads, and read its vectors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from semkin.glove.recipe import Recipe
from semkin.glove.tiles import Tiles
from semkin.io.errors import UserError
from semkin.io.files import StrPath, whole_file
from semkin.text.vocabulary import Vocabulary
from semkin.vectors.source import Source
from semkin.vectors.word_vectors import Vectors

RECORD = np.dtype([("row", "<i4"), ("column", "<i4"), ("count", "<f8")])
MAX_CELLS = 2**31 - 1  # It numbers cells in 32 bits, and would wrap round in silence.


def export_cells(counts: Sequence[StrPath], path: StrPath) -> None:
    """Write the cells above the diagonal, which is what glove-python's own counter keeps."""
    cells = 0
    with whole_file(path) as scratch, scratch.open("wb") as stream:
        for rows, columns, values in Tiles(counts).triples():
            upper = rows < columns
            records = np.rec.fromarrays([rows[upper], columns[upper], values[upper]], RECORD)
            stream.write(records.tobytes())
            cells += len(records)
            if cells > MAX_CELLS:
                raise UserError(
                    f"glove-python takes at most {MAX_CELLS:,} cells. Raise glove.min_count, or "
                    "set glove.engine: semkin."
                )
        if not cells:  # It would return its random starting vectors.
            raise UserError("No two words of the vocabulary occur in one document.")


@dataclass
class GlovePython(Source):
    """Reads the program's output: float32 values, one word after another."""

    path: StrPath
    vocabulary: Vocabulary
    recipe: Recipe

    name = "glove-python"
    remedy = "Training diverged. Lower glove.learning_rate."

    def make(self) -> Vectors:
        values, words = np.fromfile(self.path, "<f4"), list(self.vocabulary)
        if len(values) != len(words) * self.recipe.dimensions:
            raise UserError(
                f"{self.path} does not hold a vector for each word. Delete it and run again."
            )
        facts = self.recipe._asdict() | {"engine": self.name}
        return Vectors.trained(self.vocabulary, values.reshape(len(words), -1), facts)
