import numpy as np

from semkin.analyses.atlas.mantel import Mantel, mantel_tests
from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.rsa.scores import Scores

with job(snakemake.log[0]):
    scores = Scores.load(snakemake.input.scores, snakemake.input.spaces, snakemake.threads)
    matrices = {name: np.array(rows, float) for name, rows in snakemake.params.distances.items()}
    rows = mantel_tests(scores, matrices, snakemake.params.groups)
    write_table(Mantel._fields, rows, snakemake.output.table)
