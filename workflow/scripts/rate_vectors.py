from functools import cache

from semkin.analyses.ratings.agreement import Agreement, RatedPair, rate
from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.lexicon.ratings import assign_files, read_ratings
from semkin.lexicon.reading import read_lexicon
from semkin.vectors.word_vectors import Vectors

params, given = snakemake.params, snakemake.input

with job(snakemake.log[0]):
    lexicon = cache(lambda: read_lexicon(params.path or given.lexicon[0], params.languages))
    tables = read_ratings(assign_files(params.setting, params.languages), lexicon)
    agreements, pairs = rate(
        tables, zip(params.languages, map(Vectors.load, given.vectors), strict=True)
    )
    write_table(Agreement._fields, agreements, snakemake.output.table)
    write_table(RatedPair._fields, pairs, snakemake.output.pairs)
