from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.report.corpora import Origin, describe_vectors

with job(snakemake.log[0]):
    described = list(map(describe_vectors, snakemake.params.languages, snakemake.input.vectors))
    write_table(Origin._fields, (origin for origin, _ in described), snakemake.output.vectors)
    costs = ([origin.language, *epoch] for origin, own in described for epoch in enumerate(own, 1))
    write_table(["language", "epoch", "cost"], costs, snakemake.output.training)
