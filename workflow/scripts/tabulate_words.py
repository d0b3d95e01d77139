from semkin.analyses.similarity.words import Neighbours, WordScore, neighbours, word_scores
from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.rsa.scores import Scores

with job(snakemake.log[0]):
    scores = Scores.load(snakemake.input.scores, snakemake.input.spaces, snakemake.threads)
    rows = word_scores(scores, snakemake.params.per_pair)
    write_table(WordScore._fields, rows, snakemake.output.words)
    write_table(Neighbours._fields, neighbours(scores.panel), snakemake.output.neighbours)
