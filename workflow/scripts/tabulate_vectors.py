from semkin.analyses.similarity.sources import Origin, describe_vectors
from semkin.io.jobs import job
from semkin.io.tables import write_table

with job(snakemake.log[0]):
    described = list(map(describe_vectors, snakemake.input.vectors, snakemake.input.spaces))
    write_table(Origin._fields, (origin for origin, _ in described), snakemake.output.vectors)
    costs = ([origin.language, *epoch] for origin, run in described for epoch in enumerate(run, 1))
    write_table(["language", "epoch", "cost"], costs, snakemake.output.training)
