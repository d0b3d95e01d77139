from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.rsa import words
from semkin.rsa.panel import Panel
from semkin.rsa.results import load_results

with job(snakemake.log[0]):
    panel = Panel.load(snakemake.input.spaces, snakemake.params.design, snakemake.threads)
    scores = load_results(snakemake.input.scores)
    params, output = snakemake.params, snakemake.output
    write_table(
        words.WordScore._fields, words.word_scores(panel, scores, params.per_pair), output.words
    )
    write_table(words.Neighbours._fields, words.neighbours(panel), output.neighbours)
