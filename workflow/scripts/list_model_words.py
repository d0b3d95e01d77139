from semkin.inference.agreement import read_rated_pairs
from semkin.inference.layers import ShownWord, shown_words
from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.lexicon.reading import read_lexicon
from semkin.rsa.space import Space
from semkin.vectors.word_vectors import Vectors

with job(snakemake.log[0]):
    given, shown = snakemake.input, []
    lexicon = read_lexicon(snakemake.params.path, snakemake.params.languages)
    for space, path in zip(map(Space.load, given.spaces), given.vectors, strict=True):
        entries = {concept.label: concept.entries[space.language] for concept in lexicon}
        shown += shown_words(space, entries, Vectors.load(path))
    words = {own.word for own in shown}
    words |= {
        word for pair in read_rated_pairs(given.rated) for word in (pair.entry_a, pair.entry_b)
    }
    write_table(ShownWord._fields, shown, snakemake.output.frequencies)
    write_table(["word"], zip(sorted(words)), snakemake.output.words)
