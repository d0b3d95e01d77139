from pathlib import Path

from semkin.glove.glove_python import GlovePython
from semkin.glove.recipe import Recipe
from semkin.io.jobs import run_job
from semkin.text.vocabulary import Vocabulary


def main(
    trained: Path,
    vocabulary: Path,
    dimensions: int,
    epochs: int,
    x_max: float,
    learning_rate: float,
    seed: int,
    output: Path,
) -> None:
    recipe = Recipe(dimensions, epochs, x_max, learning_rate, seed)
    GlovePython(trained, Vocabulary.load(vocabulary), recipe).vectors().save(output)


run_job(main)
