from semkin.io.jobs import job
from semkin.readers.sample import write_sample

with job(snakemake.log[0]):
    write_sample(snakemake.wildcards.language, snakemake.output.text)
