from semkin.analyses import all_analyses
from semkin.io.jobs import job
from semkin.io.tables import LazyTables, write_table
from semkin.report.examples import MAX_LINES, Line, find_lines, quoted_words

with job(snakemake.log[0]):
    given, params = snakemake.input, snakemake.params
    words = quoted_words(
        [all_analyses()[name] for name in params.analyses],
        LazyTables(dict(zip(params.tables, given.tables, strict=True))),
        snakemake.wildcards.language,
        MAX_LINES // (params.lines * params.corpora),
    )
    write_table(Line._fields, find_lines(given.index, words, params.lines), snakemake.output.lines)
