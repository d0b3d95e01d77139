from semkin.glove.glove_python import GlovePython
from semkin.glove.recipe import Recipe
from semkin.io.jobs import job
from semkin.text.vocabulary import Vocabulary

with job(snakemake.log[0]):
    vocabulary = Vocabulary.load(snakemake.input.vocabulary)
    source = GlovePython(snakemake.input.trained, vocabulary, Recipe(**snakemake.params.recipe))
    source.vectors().save(snakemake.output.vectors)
