from semkin.io.jobs import job
from semkin.io.tables import read_tables
from semkin.report.figures import save_figures
from semkin.report.naming import Look

with job(snakemake.log[0]):
    save_figures(
        list(snakemake.output), read_tables(snakemake.input), Look(**snakemake.params.look)
    )
