from pathlib import Path

from semkin.documents.evaluation import draw_splits
from semkin.documents.paper.tables import replicate
from semkin.documents.reading import read_documents
from semkin.documents.topics.aligned import AlignedTopics
from semkin.io.jobs import job
from semkin.io.tables import write_records

with job(snakemake.log[0]):
    params, alignment = snakemake.params, AlignedTopics.load(snakemake.input.collections)
    files = zip(alignment.collections, snakemake.input.documents, strict=True)
    tables = replicate(
        alignment,
        {code: read_documents([path], code) for code, path in files},
        {code: list(read_documents(paths, code)) for code, paths in params.queries.items()},
        draw_splits(len(alignment.topics), **params.splits, seed=params.clustering["seed"])[0],
        example=params.example,
        **params.clustering,
    )
    for path in snakemake.output:
        write_records(tables[Path(path).stem], path)
