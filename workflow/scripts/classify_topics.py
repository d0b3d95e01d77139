from functools import partial

from semkin.documents.alignment import Alignment
from semkin.documents.classification import classify_topics, fit_linear
from semkin.documents.lstm import fit_lstm
from semkin.documents.reading import read_documents
from semkin.io.jobs import job
from semkin.io.tables import write_records

with job(snakemake.log[0]):
    params, alignment = snakemake.params, Alignment.load(snakemake.input.collections)
    files = zip(alignment.collections, snakemake.input.documents, strict=True)
    table, summary = classify_topics(
        alignment,
        {code: read_documents([path], code) for code, path in files},
        {
            "lstm": partial(fit_lstm, epochs=params.sizes["lstm_epochs"], seed=params.seed),
            "linear": fit_linear,
        },
        topics=params.sizes["lstm_topics"],
        number=params.sizes["meanings"],
        seed=params.seed,
    )
    write_records(table, snakemake.output.topics)
    write_records(summary, snakemake.output.summary)
