from itertools import zip_longest

from semkin.io.files import read_json
from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.report.corpora import CORPUS_COLUMNS, describe_corpus

with job(snakemake.log[0]):
    params, rows = snakemake.params, []
    for code, facts, dump in zip_longest(
        params.stop_words, snakemake.input.facts, snakemake.input.dumps
    ):
        date = read_json(dump)["date"] if dump else ""
        rows.append(
            describe_corpus(code, params.source, date, read_json(facts), params.stop_words[code])
        )
    write_table(CORPUS_COLUMNS, rows, snakemake.output.table)
