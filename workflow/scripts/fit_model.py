from semkin.documents.encoder import SentenceEncoder
from semkin.documents.model import Model
from semkin.documents.topics.aligned import AlignedTopics
from semkin.io.jobs import job
from semkin.io.progress import log
from semkin.io.tables import write_table

with job(snakemake.log[0]):
    alignment = AlignedTopics.load(snakemake.input.collections)
    encoder = SentenceEncoder.of_encodings(snakemake.input.encodings)
    Model.fit(alignment, snakemake.params.seed, encoder).save(snakemake.output.model)
    write_table(["topic", "language", "copy_of"], alignment.copies, snakemake.output.copies)
    if alignment.copies:
        log.warning(
            "warning: %d topics have the same document as another, and are left out: see %s",
            len(alignment.copies),
            snakemake.output.copies,
        )
    write_table(["topic", "language"], missing := alignment.missing(), snakemake.output.missing)
    log.info(
        "%d topics are in every language; %d documents are lacking",
        len(alignment.topics),
        len(missing),
    )
