from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.rsa.contrasts import Difference, differences, single_pairs
from semkin.rsa.panel import Panel
from semkin.rsa.results import load_results

with job(snakemake.log[0]):
    panel = Panel.load(snakemake.input.spaces, snakemake.params.design, snakemake.threads)
    scores = load_results(snakemake.input.scores)
    rows = differences(panel, scores, single_pairs(panel.pairs))
    write_table(Difference._fields, rows, snakemake.output.differences)
