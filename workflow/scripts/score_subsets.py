from semkin.analyses.measures.cognates import Unalike, scores_without_alike_words
from semkin.analyses.measures.domains import ClassScore, class_scores
from semkin.io.jobs import job
from semkin.io.tables import read_records, write_table
from semkin.rsa.scores import Scores

with job(snakemake.log[0]):
    panel = Scores.load(snakemake.input.scores, snakemake.input.spaces, snakemake.threads).panel
    write_table(Unalike._fields, scores_without_alike_words(panel), snakemake.output.spelling)
    concepts = list(read_records(snakemake.input.concepts))
    rows = class_scores(panel, {kind: [c[kind] for c in concepts] for kind in ("domain", "pos")})
    write_table(ClassScore._fields, rows, snakemake.output.domains)
