from semkin.analyses.similarity.table import group_table
from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.rsa.contrasts import Difference, differences, group_pairs
from semkin.rsa.scores import Scores

with job(snakemake.log[0]):
    scores = Scores.load(snakemake.input.scores, snakemake.input.spaces, snakemake.threads)
    means = group_pairs(scores.panel.pairs, snakemake.params.groups)
    write_table(*group_table(scores, means), snakemake.output.means)
    write_table(Difference._fields, differences(scores, means), snakemake.output.differences)
