from semkin.analyses.models.layers import LayerScore, LayerTest, score_model
from semkin.analyses.ratings.agreement import by_table, read_rated_pairs
from semkin.io.jobs import job
from semkin.io.tables import read_records, write_table
from semkin.rsa.panel import Panel
from semkin.vectors.models import load_states

with job(snakemake.log[0]):
    given, scores, tests = snakemake.input, [], []
    run = Panel.load(given.spaces, snakemake.params.design, snakemake.threads)
    shown, judged = list(read_records(given.frequencies)), by_table(read_rated_pairs(given.rated))
    for label, path in zip(snakemake.params.models, given.states, strict=True):
        rows, tested = score_model(label, load_states(path), run, shown, judged)
        scores += rows
        tests += tested
    write_table(LayerScore._fields, scores, snakemake.output.scores)
    write_table(LayerTest._fields, tests, snakemake.output.layers)
