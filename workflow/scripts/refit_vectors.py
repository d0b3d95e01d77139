from pathlib import Path

from semkin.io.jobs import run_job
from semkin.rsa.refitting import refit
from semkin.vectors.word_vectors import Vectors


def main(stream: Path, vectors: Path, window: int, seed: int, output: Path, threads: int) -> None:
    refit(stream, Vectors.load(vectors), output, window=window, seed=seed, threads=threads)


run_job(main)
