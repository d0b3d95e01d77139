from semkin.io.jobs import job
from semkin.lexicon.selection import Selection

with job(snakemake.log[0]):
    Selection.load(snakemake.input.selection).save_tables(**snakemake.output)
