from semkin.io.jobs import job
from semkin.rsa.panel import Panel
from semkin.rsa.scores import score_pairs

with job(snakemake.log[0]):
    panel = Panel.load(snakemake.input.spaces, snakemake.params.design, snakemake.threads)
    score_pairs(panel).save(snakemake.output.scores)
