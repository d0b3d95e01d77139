from semkin.analyses.controls.design import Condition
from semkin.analyses.controls.scoring import at_equal_size, load_control
from semkin.analyses.differences.rankings import write_rankings
from semkin.io.jobs import job
from semkin.rsa.scores import score_pairs

with job(snakemake.log[0]):
    conditions = list(map(Condition._make, snakemake.params.conditions))
    given = snakemake.input
    panel = load_control(
        given.concepts, conditions, given.vectors, given.refits, snakemake.params.design
    )
    scores = score_pairs(at_equal_size(panel, conditions))
    write_rankings(scores, snakemake.params.groups, dict(snakemake.output.items()))
