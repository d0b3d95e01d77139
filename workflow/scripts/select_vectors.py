from dataclasses import replace
from pathlib import Path

from semkin.io.jobs import job
from semkin.rsa.space import Space
from semkin.vectors.word_vectors import Vectors

with job(snakemake.log[0]):
    vectors = Vectors.load(snakemake.input.vectors, mapped=True)
    space = Space.select(snakemake.wildcards.language, vectors, snakemake.params.words)
    replace(space, source=Path(snakemake.input.vectors).name).save(snakemake.output.space)
