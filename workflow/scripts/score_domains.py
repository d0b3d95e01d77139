from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.rsa.domains import ClassScore, class_scores
from semkin.rsa.panel import Panel

with job(snakemake.log[0]):
    panel = Panel.load(snakemake.input.spaces, snakemake.params.design, snakemake.threads)
    rows = class_scores(panel, snakemake.params.classes)
    write_table(ClassScore._fields, rows, snakemake.output.table)
