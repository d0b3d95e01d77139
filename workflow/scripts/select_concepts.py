from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.lexicon.reading import read_lexicon
from semkin.lexicon.selection import select_concepts
from semkin.text.lookup import LookUp, Trained
from semkin.text.vocabulary import Vocabulary
from semkin.vectors.word_vectors import Vectors

with job(snakemake.log[0]):
    params, output = snakemake.params, snakemake.output
    lexicon = read_lexicon(params.path, params.languages)
    vocabularies = map(Vocabulary.load, snakemake.input.vocabularies)
    ready_made, languages = map(Vectors.load, snakemake.input.ready_made), dict[str, LookUp]()
    for code in params.languages:
        if code in params.tokenizers:
            languages[code] = Trained(next(vocabularies))
        else:
            languages[code] = next(ready_made).look_up(code, [c.entries[code] for c in lexicon])
    selection = select_concepts(lexicon, languages, params.path, pairwise=params.pairwise)
    selection.save(output.concepts, output.dropped, output.coverage)
    rows = ([c.label, c.pos, c.domain, *c.entries.values()] for c in lexicon)
    write_table(["concept", "pos", "domain", *params.languages], rows, output.entries)
