from semkin.io.jobs import job
from semkin.vectors.word_vectors import Vectors

with job(snakemake.log[0]):
    Vectors.load(snakemake.input.vectors).save_text(snakemake.output.text)
