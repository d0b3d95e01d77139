from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.rsa.contrasts import Difference, GroupMean, differences, group_means, group_pairs
from semkin.rsa.panel import Panel
from semkin.rsa.results import load_results

with job(snakemake.log[0]):
    panel = Panel.load(snakemake.input.spaces, snakemake.params.design, snakemake.threads)
    scores = load_results(snakemake.input.scores)
    means = group_pairs(panel.pairs, snakemake.params.groups)
    write_table(GroupMean._fields, group_means(panel, scores, means), snakemake.output.means)
    write_table(Difference._fields, differences(panel, scores, means), snakemake.output.differences)
