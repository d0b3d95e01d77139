from semkin.analyses.models.layers import ShownWord, shown_words
from semkin.analyses.ratings.agreement import read_rated_pairs
from semkin.io.jobs import job
from semkin.io.tables import read_records, write_table
from semkin.rsa.space import Space
from semkin.vectors.word_vectors import Vectors

with job(snakemake.log[0]):
    given, shown = snakemake.input, []
    lexicon = list(read_records(given.entries))
    for space, path in zip(map(Space.load, given.spaces), given.vectors, strict=True):
        entries = {record["concept"]: record[space.language] for record in lexicon}
        shown += shown_words(space, entries, Vectors.load(path))
    words = {(row.language, row.word) for row in shown}
    for pair in read_rated_pairs(given.rated):
        words |= {(pair.language, pair.entry_a), (pair.language, pair.entry_b)}
    write_table(ShownWord._fields, shown, snakemake.output.frequencies)
    write_table(["language", "word"], sorted(words), snakemake.output.words)
