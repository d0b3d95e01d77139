from semkin.glove.tiles import Tiles
from semkin.io.jobs import job
from semkin.text.vocabulary import Vocabulary
from semkin.vectors.svd import Svd

with job(snakemake.log[0]):
    params, vocabulary = snakemake.params, Vocabulary.load(snakemake.input.vocabulary)
    tiles = Tiles(snakemake.input.counts)
    source = Svd(tiles, vocabulary, params.dimensions, params.seed, snakemake.threads)
    source.vectors().save(snakemake.output.vectors)
