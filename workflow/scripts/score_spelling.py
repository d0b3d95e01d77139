from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.rsa.panel import Panel
from semkin.rsa.spelling import Unalike, scores_without_alike_words

with job(snakemake.log[0]):
    panel = Panel.load(snakemake.input.spaces, snakemake.params.design, snakemake.threads)
    write_table(Unalike._fields, scores_without_alike_words(panel), snakemake.output.table)
