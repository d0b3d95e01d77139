"""GloVe as a source of vectors."""

from collections.abc import Sequence
from dataclasses import dataclass

from semkin.glove.recipe import Recipe
from semkin.glove.tiles import Tiles
from semkin.glove.training import Device, train_model
from semkin.io.files import StrPath
from semkin.text.vocabulary import Vocabulary
from semkin.vectors.source import Source
from semkin.vectors.word_vectors import Vectors


@dataclass
class Glove(Source):
    """Trains on the co-occurrences in the files `counts`, and resumes from `checkpoint`."""

    counts: Sequence[StrPath]
    vocabulary: Vocabulary
    recipe: Recipe
    threads: int = 1
    checkpoint: StrPath | None = None
    device: Device = "cpu"

    name = "GloVe"
    remedy = "Training diverged. Lower glove.learning_rate."

    def make(self) -> Vectors:
        tiles = Tiles(self.counts)
        model = train_model(
            tiles, self.recipe, threads=self.threads, checkpoint=self.checkpoint, device=self.device
        )
        facts = self.recipe._asdict() | {"window": tiles.source["window"], "device": model.device}
        facts |= {"cells": tiles.cells, "costs": model.costs}
        return Vectors.trained(self.vocabulary, model.into_word_vectors(), facts)
