from itertools import zip_longest

from semkin.documents.encoder import Encodings
from semkin.documents.features.collection import Collection
from semkin.documents.index import Index, LanguageIndex
from semkin.documents.model import Model
from semkin.io.jobs import job

with job(snakemake.log[0]):
    model, sections = Model.load(snakemake.input.model), {}
    for path, encoded in zip_longest(snakemake.input.collections, snakemake.input.encodings):
        collection, encodings = Collection.load(path), encoded and Encodings.load(encoded)
        sections[collection.analyser.language] = LanguageIndex.of(model, collection, encodings)
    Index(model, sections).save(snakemake.output.index)
