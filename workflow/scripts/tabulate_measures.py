from semkin.analyses.measures.table import measures_table, save_measures
from semkin.io.jobs import job
from semkin.rsa.results import load_results
from semkin.rsa.scores import Scores

with job(snakemake.log[0]):
    panel = Scores.load(snakemake.input.scores, snakemake.input.spaces).panel
    rows = measures_table(panel, load_results(snakemake.input.measures))
    save_measures(rows, snakemake.output.table, pairwise=panel.design.pairwise)
