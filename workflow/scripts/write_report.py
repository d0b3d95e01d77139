from pathlib import Path

from semkin.io.files import read_json
from semkin.io.jobs import job
from semkin.report.gathering import gather_tables, input_hashes
from semkin.report.latex import write_latex
from semkin.report.naming import Look
from semkin.report.page import write_page

with job(snakemake.log[0]):
    params, look = snakemake.params, Look(**snakemake.params.look)
    tables = gather_tables(snakemake.input.tables, params.stamps)
    facts = {
        row["language"]: read_json(path)
        for row, path in zip(tables["corpora"], snakemake.input.facts, strict=True)
    }
    provenance = {"versions": params.versions, "settings": params.settings}
    provenance["inputs"] = input_hashes(params.lexicon, tables, facts)
    sketches = {language: own["sketch"] for language, own in facts.items()}
    write_page(tables, snakemake.input.images, sketches, provenance, look, snakemake.output.page)
    write_latex(tables, look, Path(snakemake.output.latex).parent)
