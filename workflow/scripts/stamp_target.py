from semkin.io.files import write_json
from semkin.io.jobs import job
from semkin.report.gathering import stamp

with job(snakemake.log[0]):
    write_json(stamp(snakemake.input.tables, snakemake.params.settings), snakemake.output.stamp)
