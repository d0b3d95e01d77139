from semkin.analyses.controls.design import Condition
from semkin.analyses.controls.scoring import HalvesAgreement, load_control, word_agreement
from semkin.io.jobs import job
from semkin.io.tables import write_table

with job(snakemake.log[0]):
    conditions = list(map(Condition._make, snakemake.params.conditions))
    given = snakemake.input
    panel = load_control(
        given.concepts, conditions, given.vectors, given.refits, snakemake.params.design
    )
    write_table(HalvesAgreement._fields, word_agreement(panel, conditions), snakemake.output.table)
