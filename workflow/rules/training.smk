include: "functions/training.smk"


rule count_cooccurrences:
    """Count one share of the rows of a language's co-occurrence matrix."""
    input:
        stream="results/work/{corpus}/stream.bin",
    output:
        counts="results/work/{corpus}/counts/{shard}-of-{shards}.bin",
    log:
        "results/logs/count_cooccurrences/{corpus}.{shard}-of-{shards}.log",
    conda:
        "../../envs/semkin.yaml"
    threads: threads_for_inputs(lambda input: needs.count_threads(input.size // 4))
    resources:
        mem_mb=memory(
            lambda job: needs.count_mb(job.input.size // 4, GLOVE["window"], COUNT_MEMORY_MB)
        ),
        disk_mb=lambda wildcards, input: needs.counts_disk_mb(input.size / 4, GLOVE["window"]),
        runtime=minutes(mb_a_minute=100),
    params:
        script=python_script("count_cooccurrences.py"),
        counting=COUNTING,
        memory_mb=untracked(COUNT_MEMORY_MB),
    shell:
        "{params.script} --stream {input.stream:q} --window {params.counting[window]} "
        "--shard {wildcards.shard} --shards {wildcards.shards} --memory-mb {params.memory_mb} "
        "--output {output.counts:q} --threads {threads} --log {log:q}"


rule train_glove:
    """Train a language's vectors. The checkpoint is no output, so that a failure leaves it."""
    input:
        checked(study.check_training),
        counts=count_files,
        vocabulary=vocabulary_of,
    output:
        vectors=vectors_by("glove"),
    log:
        "results/logs/train_glove/{corpus}.log",
    priority: 2
    conda:
        "../../envs/semkin.yaml"
    threads: threads_for_inputs(lambda input: needs.train_threads(words_in(input)))
    resources:
        mem_mb=memory(lambda job: needs.train_mb(words_in(job.input), GLOVE["dimensions"])),
        disk_mb=lambda wildcards, input: needs.train_disk_mb(words_in(input), GLOVE["dimensions"]),
        runtime=training_minutes(updates_a_second=8e6),
    params:
        script=python_script("train_glove.py"),
        trainer={"device": "cpu", "version": versions.TRAINING},
        recipe=recipe,
        counting=COUNTING,
    shell:
        "{params.script} --counts {input.counts:q} --vocabulary {input.vocabulary:q} "
        "--dimensions {params.recipe[dimensions]} --epochs {params.recipe[epochs]} "
        "--x-max {params.recipe[x_max]} --learning-rate {params.recipe[learning_rate]} "
        "--seed {params.recipe[seed]} --device {params.trainer[device]} "
        "--output {output.vectors:q} --threads {threads} --log {log:q}"


rule factor_counts:
    """Make a language's vectors by the SVD of its counts' positive PMI."""
    input:
        counts=count_files,
        vocabulary=vocabulary_of,
    output:
        vectors=vectors_by("svd"),
    log:
        "results/logs/factor_counts/{corpus}.log",
    priority: 2
    conda:
        "../../envs/semkin.yaml"
    threads: threads_for_inputs(lambda input: min(1 + words_in(input) // 20_000, 16))
    resources:
        mem_mb=memory(lambda job: needs.svd_mb(words_in(job.input), GLOVE["dimensions"])),
        disk_mb=lambda wildcards, input: needs.model_mb(words_in(input), GLOVE["dimensions"]),
        runtime=minutes(mb_a_minute=100),
    params:
        script=python_script("factor_counts.py"),
        version=versions.FACTORING,
        svd=lambda wildcards: {key: recipe(wildcards)[key] for key in ("dimensions", "seed")},
        counting=COUNTING,
    shell:
        "{params.script} --counts {input.counts:q} --vocabulary {input.vocabulary:q} "
        "--dimensions {params.svd[dimensions]} --seed {params.svd[seed]} "
        "--output {output.vectors:q} --threads {threads} --log {log:q}"


rule refit_vectors:
    """Make a corpus's vectors again without each fifth of its texts, and from each half."""
    input:
        stream="results/work/{corpus}/stream.bin",
        vectors="results/languages/{corpus}/{vectors}.bin",
    output:
        refits="results/languages/{corpus}/{vectors}.refits.bin",
    log:
        "results/logs/refit_vectors/{corpus}.{vectors}.log",
    wildcard_constraints:
        vectors="vectors|glove|svd",
    priority: 1
    conda:
        "../../envs/semkin.yaml"
    threads: threads_for_inputs(lambda input: needs.count_threads(input.size_files[0] // 4))
    resources:
        mem_mb=memory(lambda job: needs.refit_mb(*job.input.size_files, GLOVE["window"])),
        disk_mb=lambda wildcards, input: needs.refit_disk_mb(*input.size_files, GLOVE["window"]),
        runtime=doubling(
            lambda job: needs.refit_minutes(job.input.size_files[0], job.threads, GLOVE)
        ),
    params:
        script=python_script("refit_vectors.py"),
        refitting={"seed": settings["seed"], "version": versions.REFITS},
        counting=COUNTING,
    shell:
        "{params.script} --stream {input.stream:q} --vectors {input.vectors:q} "
        "--window {params.counting[window]} --seed {params.refitting[seed]} "
        "--output {output.refits:q} --threads {threads} --log {log:q}"


rule export_vectors:
    """Write a language's vectors in word2vec's text format."""
    input:
        vectors=lambda wildcards: vectors_of(wildcards.corpus),
    output:
        text="results/languages/{corpus}/vectors.vec",
    log:
        "results/logs/export_vectors/{corpus}.log",
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory_for_inputs(1),
        disk_mb=scaled_mb(2.5),
        runtime=minutes(mb_a_minute=100),
    params:
        code=CODE.statistics,
    script:
        "../scripts/export_vectors.py"


rule vectors:
    """Each trained language's vectors as text, for other tools. It needs no lexicon."""
    input:
        vectors=list(map(vectors_of, study.trained)),
        text=expand("results/languages/{language}/vectors.vec", language=study.trained),
