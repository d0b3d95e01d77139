from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.rsa.contrasts import Difference, differences, single_pairs
from semkin.rsa.scores import Scores

with job(snakemake.log[0]):
    scores = Scores.load(snakemake.input.scores, snakemake.input.spaces, snakemake.threads)
    rows = differences(scores, single_pairs(scores.panel.pairs))
    write_table(Difference._fields, rows, snakemake.output.differences)
