rule download_vectors:
    """Fetch a language's published vectors."""
    input:
        checks=checked(plan.check_similarity),
    output:
        vectors="results/downloads/vectors/{language}.data",
    log:
        "results/logs/download_vectors/{language}.log",
    localrule: True
    conda:
        "../../envs/download.yaml"
    resources:
        mem_mb=200,
        disk_mb=5000,
        connections=1,
    params:
        address=of_language("vectors"),
        connections=untracked(settings["wikipedia"]["connections"]),
    script:
        undated_script("download_vectors")


rule read_vectors:
    """Take the lexicon's words from ready-made vectors, and the commonest for translation."""
    input:
        checks=checked(plan.check_similarity),
        vectors=vector_file,
    output:
        vectors="results/languages/{language}/ready-made.bin",
    log:
        "results/logs/read_vectors/{language}.log",
    conda:
        "../../envs/numeric.yaml"
    resources:
        mem_mb=1500,
        disk_mb=250,
    params:
        entries=lambda wildcards: plan.entries(wildcards.language),
        source=vector_identity,
        code=code_digest("read_vectors"),
    script:
        undated_script("read_vectors")


checkpoint select_concepts:
    """Choose the concepts that have a usable word in every language."""
    input:
        lexicon=lexicon_files,
        vocabularies=list(map(vocabulary_of, plan.trained)),
        facts=list(map(facts_of, plan.trained)),
        ready_made=list(map(vectors_of, plan.ready_made)),
    output:
        concepts="results/concepts.tsv",
        dropped="results/dropped.tsv",
        coverage="results/coverage.tsv",
    log:
        "results/logs/select_concepts/all.log",
    localrule: True
    conda:
        "../../envs/lexicon.yaml"
    resources:
        mem_mb=lambda wildcards, input: needs.reader_mb(min(10 * input.size, 3e9)),
        disk_mb=10,
    params:
        languages=list(plan.languages),
        tokenized=of_trained_languages("tokenized"),
        stop_words=of_trained_languages("stop_words"),
        pairwise=plan.pairs.pairwise,
        path=untracked(str(plan.lexicon)),
        lexicon=lambda _: plan.lexicon_digest,
        code=code_digest("select_concepts"),
    script:
        undated_script("select_concepts")


rule select_vectors:
    """Take one language's vectors for the chosen concepts."""
    input:
        vectors=after_concepts(lambda wildcards: vectors_of(wildcards.language)),
    output:
        space="results/languages/{language}/space.bin",
    log:
        "results/logs/select_vectors/{language}.log",
    localrule: True
    conda:
        "../../envs/numeric.yaml"
    resources:
        mem_mb=lambda wildcards, input: needs.reader_mb(input.size),
        disk_mb=20,
    params:
        words=chosen_words,
        code=code_digest("select_vectors"),
    script:
        undated_script("select_vectors")
