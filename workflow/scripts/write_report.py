from pathlib import Path

from semkin.analyses import all_analyses
from semkin.analyses.analysis import Run
from semkin.io.files import file_digest, read_json
from semkin.io.jobs import job
from semkin.io.tables import read_records, read_tables
from semkin.presentation.naming import Look
from semkin.report.latex import write_latex
from semkin.report.page import write_page
from semkin.report.pictures import read_pictures

with job(snakemake.log[0]):
    given, params = snakemake.input, snakemake.params
    analyses = [all_analyses()[name] for name in params.analyses]
    tables = {
        n: list(read_records(path)) for n, path in zip(params.tables, given.tables, strict=True)
    }
    look = Look(**params.look).in_full().of_run(tables)
    run = Run(
        tables,
        look,
        params.settings,
        dict(zip(params.trained, map(read_json, given.facts), strict=True)),
    )
    digest = file_digest(given.induced[0]) if given.induced else params.lexicon
    provenance = {"versions": params.versions, "lexicon_digest": digest}
    pictures = read_pictures(given.pictures, given.data, given.narrow)
    write_page(
        analyses, run, pictures, provenance, snakemake.output.page, read_tables(given.examples)
    )
    known = {table.name: table for analysis in analyses for table in analysis.tables}
    for path in map(Path, snakemake.output.latex):
        write_latex(known[path.stem], tables[path.stem], look, path)
