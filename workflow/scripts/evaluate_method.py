from functools import partial

from semkin.documents import methods
from semkin.documents.encoder import Encodings, SentenceEncoder
from semkin.documents.evaluation import draw_splits, evaluate
from semkin.documents.topics.aligned import AlignedTopics
from semkin.io.files import write_json
from semkin.io.jobs import job

with job(snakemake.log[0]):
    params, alignment = snakemake.params, AlignedTopics.load(snakemake.input.collections)
    encodings = dict(
        zip(params.languages, map(Encodings.load, snakemake.input.encodings), strict=False)
    )
    fit = {
        "meanings": partial(methods.meanings, alignment, **params.meanings, seed=params.seed),
        "cl-esa": partial(methods.esa, alignment),
        "default": partial(methods.default, alignment, seed=params.seed, encodings=encodings),
    }[snakemake.wildcards.method]
    splits = draw_splits(len(alignment.topics), **params.splits, seed=params.seed)
    results = evaluate(fit, params.languages, splits)
    encoder = SentenceEncoder.of_encodings(snakemake.input.encodings)
    commit = {"encoder_revision": encoder.revision} if encoder else {}
    rows = [{"query": kind, **row._asdict(), **commit} for kind, row in results]
    write_json(rows, snakemake.output.results)
