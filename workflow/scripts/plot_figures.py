from itertools import groupby
from pathlib import Path

from semkin.analyses import all_analyses
from semkin.io.jobs import job
from semkin.io.tables import read_tables
from semkin.presentation.naming import Look
from semkin.report.figures import save_figure

with job(snakemake.log[0]):
    tables = read_tables(snakemake.input)
    look = Look(**snakemake.params.look).in_full().of_run(tables)
    figures = {f.name: f for analysis in all_analyses().values() for f in analysis.figures}
    for name, paths in groupby(snakemake.output, lambda path: Path(path).stem):
        save_figure(figures[name], tables[name], look, paths)
