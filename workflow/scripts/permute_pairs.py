from semkin.io.jobs import job
from semkin.rsa.panel import Panel
from semkin.rsa.permutations import permutation_tests
from semkin.rsa.results import save_results

with job(snakemake.log[0]):
    panel = Panel.load(snakemake.input.spaces, snakemake.params.design, snakemake.threads)
    save_results(permutation_tests(panel, snakemake.params.pairs), snakemake.output.results)
