from semkin.analyses.controls.scoring import control_concepts
from semkin.io.jobs import job
from semkin.io.tables import read_records, write_records
from semkin.text.vocabulary import Vocabulary

with job(snakemake.log[0]):
    vocabularies = zip(
        snakemake.params.corpora, map(Vocabulary.load, snakemake.input.vocabularies), strict=True
    )
    concepts = read_records(snakemake.input.concepts)
    control, pairwise = snakemake.wildcards.control, snakemake.params.pairwise
    kept = control_concepts(concepts, vocabularies, control, pairwise=pairwise)
    write_records(kept, snakemake.output.concepts)
