from semkin.io.jobs import job
from semkin.lexicon.reading import read_lexicon
from semkin.lexicon.selection import select_concepts
from semkin.text.lookup import LookUp, Trained
from semkin.text.vocabulary import Vocabulary
from semkin.vectors.word_vectors import Vectors

with job(snakemake.log[0]):
    params = snakemake.params
    path = params.path or snakemake.input.lexicon[0]
    lexicon, look_ups = read_lexicon(path, params.languages["all"]), dict[str, LookUp]()
    vocabularies, ready_made = iter(snakemake.input.vocabularies), iter(snakemake.input.ready_made)
    for code in params.languages["all"]:
        if code in params.languages["trained"]:
            look_ups[code] = Trained(Vocabulary.load(next(vocabularies)))
        else:
            entries = [concept.entries[code] for concept in lexicon]
            look_ups[code] = Vectors.load(next(ready_made)).look_up(code, entries)
    selection = select_concepts(lexicon, look_ups, path, pairwise=params.pairwise)
    selection.save(snakemake.output.selection)
