include: "functions/concepts.smk"


checkpoint select_concepts:
    """Choose the concepts that have a usable word in every language.

    It has one output, since Snakemake would never finish a checkpoint that lost one of several.
    """
    input:
        checked(study.check_comparison),
        lexicon=LEXICON_FILES,
        vocabularies=[corpus_file(code, "vocabulary.bin") for code in study.trained],
        ready_made=list(map(vectors_of, study.ready_made)),
    output:
        selection=SELECTION,
    log:
        "results/logs/select_concepts/all.log",
    localrule: True
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory_for_inputs(10, 2 * LEMMATISER_MB),
        disk_mb=10,
    params:
        languages={"all": LANGUAGES, "trained": study.trained},
        pairwise=study.pairwise,
        path=LEXICON_PATH,
        lexicon=LEXICON_DIGEST,
        code=CODE.statistics,
    script:
        "../scripts/select_concepts.py"


rule tabulate_concepts:
    """The lexicon as it was read, the concepts that are compared, and why the others are not."""
    input:
        selection=SELECTION,
    output:
        entries="results/entries.tsv",
        concepts="results/concepts.tsv",
        dropped="results/dropped.tsv",
        coverage="results/coverage.tsv",
    log:
        "results/logs/tabulate_concepts/all.log",
    localrule: True
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=1000,
        disk_mb=10,
    params:
        code=CODE.statistics,
    script:
        "../scripts/tabulate_concepts.py"


rule select_vectors:
    """Take one language's vectors for the chosen concepts.

    Its words are a parameter, so that a change to another language's does not rerun the job.
    """
    input:
        vectors=once_chosen(lambda wildcards: vectors_of(wildcards.language)),
        refits=once_chosen(lambda wildcards: refits_of(vectors_of(wildcards.language))),
    output:
        space="results/languages/{language}/space.bin",
    log:
        "results/logs/select_vectors/{language}.log",
    localrule: True
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory_for_inputs(1),
        disk_mb=20,
    params:
        words=lambda wildcards: chosen_concepts().words(wildcards.language),
        code=CODE.statistics,
    script:
        "../scripts/select_vectors.py"
