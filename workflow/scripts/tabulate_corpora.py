from itertools import zip_longest

from semkin.analyses.similarity.sources import CORPUS_COLUMNS, describe_corpus
from semkin.io.files import read_json
from semkin.io.jobs import job
from semkin.io.tables import write_table

with job(snakemake.log[0]):
    params, given, rows = snakemake.params, snakemake.input, []
    for code, facts, dump in zip_longest(params.languages, given.facts, given.dumps):
        date = read_json(dump)["date"] if dump else ""
        skipped = params.skipped.get(code, {})
        rows.append(describe_corpus(code, params.source, date, read_json(facts), skipped))
    write_table(CORPUS_COLUMNS, rows, snakemake.output.table)
