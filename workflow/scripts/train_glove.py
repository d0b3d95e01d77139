from pathlib import Path

from semkin.glove.recipe import Recipe
from semkin.glove.training import Device, require_gpu
from semkin.glove.vectors import Glove
from semkin.io.jobs import run_job
from semkin.text.vocabulary import Vocabulary


def main(
    counts: list[Path],
    vocabulary: Path,
    dimensions: int,
    epochs: int,
    x_max: float,
    learning_rate: float,
    seed: int,
    device: Device,
    output: Path,
    threads: int,
) -> None:
    if device == "cuda":
        require_gpu(dimensions)
    recipe, checkpoint = (
        Recipe(dimensions, epochs, x_max, learning_rate, seed),
        output.with_name("checkpoint.bin"),
    )
    glove = Glove(
        counts,
        Vocabulary.load(vocabulary),
        recipe,
        threads,
        checkpoint,
        device,
    )
    glove.vectors().save(output)
    checkpoint.unlink(missing_ok=True)


run_job(main)
