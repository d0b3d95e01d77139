from semkin.analyses.similarity.table import Level, level_table, similarity_table
from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.rsa.results import load_results
from semkin.rsa.scores import Scores

with job(snakemake.log[0]):
    scores = Scores.load(snakemake.input.scores, snakemake.input.spaces, snakemake.threads)
    rows = similarity_table(scores, load_results(snakemake.input.tests))
    write_table(rows[0]._fields, rows, snakemake.output.table)
    if levels := snakemake.output.get("levels"):
        write_table(Level._fields, level_table(scores), levels)
