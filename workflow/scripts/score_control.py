from semkin.analyses.controls.design import Condition
from semkin.analyses.controls.scoring import Controlled, deviations, load_control, score_conditions
from semkin.io.jobs import job
from semkin.io.tables import write_table

with job(snakemake.log[0]):
    conditions = list(map(Condition._make, snakemake.params.conditions))
    given = snakemake.input
    panel = load_control(
        given.concepts, conditions, given.vectors, given.refits, snakemake.params.design
    )
    rows = score_conditions(panel, conditions)
    rows += deviations(rows) if snakemake.wildcards.control in ("seeds", "sets") else []
    write_table(Controlled._fields, rows, snakemake.output.table)
