from semkin.io.jobs import job
from semkin.rsa.panel import Panel
from semkin.rsa.permutations import null_scores
from semkin.rsa.results import save_results

with job(snakemake.log[0]):
    panel = Panel.load(snakemake.input.spaces, snakemake.params.design, snakemake.threads)
    save_results(null_scores(panel, snakemake.params.pairs), snakemake.output.results)
