from semkin.io.jobs import job
from semkin.rsa.space import Space

with job(snakemake.log[0]):
    files = snakemake.input.vectors, *snakemake.input.refits
    space = Space.of_files(snakemake.wildcards.language, snakemake.params.words, *files)
    space.save(snakemake.output.space)
