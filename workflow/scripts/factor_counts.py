from pathlib import Path

from semkin.glove.tiles import Tiles
from semkin.io.jobs import run_job
from semkin.text.vocabulary import Vocabulary
from semkin.vectors.svd import Svd


def main(
    counts: list[Path], vocabulary: Path, dimensions: int, seed: int, output: Path, threads: int
) -> None:
    Svd(Tiles(counts), Vocabulary.load(vocabulary), dimensions, seed, threads).vectors().save(
        output
    )


run_job(main)
