from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.rsa.floor import Chance, chance_levels
from semkin.rsa.panel import Panel
from semkin.rsa.results import load_results
from semkin.rsa.table import save_table, similarity_table

with job(snakemake.log[0]):
    panel = Panel.load(snakemake.input.spaces, snakemake.params.design, snakemake.threads)
    scores = load_results(snakemake.input.scores)
    rows = similarity_table(panel, scores, load_results(snakemake.input.tests))
    save_table(rows, snakemake.output.table, pairwise=snakemake.params.pairwise)
    if path := snakemake.output.get("chance"):
        write_table(Chance._fields, chance_levels(panel), path)
