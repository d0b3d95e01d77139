rule run_wikiextractor:
    """Extract some of a corpus's dumps with wikiextractor."""
    input:
        dumps=part_files,
    output:
        articles="results/work/{language}/wikiextractor/{part}.jsonl",
    log:
        "results/logs/run_wikiextractor/{language}.{part}.log",
    conda:
        "../../envs/wikiextractor.yaml"
    threads: 4
    resources:
        mem_mb=memory(1500),
        disk_mb=scaled_mb(4),
        runtime=minutes(mb_a_minute=20),
    params:
        **script_call(
            "run_wikiextractor",
            version=versions.TOKENS,
            text=part_identity,
        ),
    shell:
        "{params.command} {threads} {log:q}"


if GLOVE["engine"] == "glove-python":

    ruleorder: import_vectors > train_glove

    rule export_cells:
        """Write a language's counts as a plain file."""
        input:
            counts=after_concepts(count_files),
        output:
            cells="results/work/{corpus}/glove-python/cells.bin",
        log:
            "results/logs/export_cells/{corpus}.log",
        conda:
            "../../envs/numeric.yaml"
        resources:
            mem_mb=memory(500),
            disk_mb=with_corpus(lambda tokens, _: needs.counts_disk_mb(tokens, GLOVE["window"])),
            runtime=minutes(mb_a_minute=100),
        params:
            **script_call(
                "export_cells",
                version=versions.TRAINING,
            ),
        shell:
            "{params.command} {threads} {log:q}"

    rule run_glove_python:
        """Train with glove-python-binary, which holds all the cells in memory."""
        input:
            cells=after_concepts("results/work/{corpus}/glove-python/cells.bin"),
            vocabulary=lambda wildcards: vocabulary_of(wildcards.corpus).replace(".bin", ".tsv"),
        output:
            trained="results/work/{corpus}/glove-python/vectors.f32",
        log:
            "results/logs/run_glove_python/{corpus}.log",
        conda:
            "../../envs/glove-python.yaml"
        resources:
            mem_mb=memory(with_corpus(lambda *size: needs.glove_python_mb(*size, GLOVE))),
            disk_mb=with_corpus(lambda _, words: needs.model_mb(words, GLOVE["dimensions"])),
            runtime=training_minutes(updates_a_second=0.1e6),
        params:
            options=lambda wildcards: [f"--{k}={value}" for k, value in recipe(wildcards).items()],
            program=untracked(str(SCRIPTS / "run_glove_python.py")),
            version=versions.TRAINING,
        shell:
            "python -I -u {params.program:q} {input:q} {output:q} {params.options:q} 2>&1 | tee {log:q}"

    rule import_vectors:
        """Check glove-python's vectors, and store them as our trainer would."""
        input:
            trained=after_concepts("results/work/{corpus}/glove-python/vectors.f32"),
            vocabulary=lambda wildcards: vocabulary_of(wildcards.corpus),
        output:
            vectors=vectors_by("glove"),
        log:
            "results/logs/import_vectors/{corpus}.log",
        conda:
            "../../envs/numeric.yaml"
        resources:
            mem_mb=memory(lambda input: needs.reader_mb(input.size)),
            disk_mb=scaled_mb(1),
            runtime=minutes(mb_a_minute=100),
        params:
            **script_call(
                "import_vectors",
                version=versions.TRAINING,
                recipe=recipe,
                counts=counts_identity,
            ),
        shell:
            "{params.command} {threads} {log:q}"


# A job takes the first GPU that it sees. Only a cluster shows each job its own.
limit("local_gpu", 1)

if GLOVE["device"] == "cuda":

    ruleorder: train_glove_gpu > train_glove

    rule train_glove_gpu:
        """Train a language's vectors on a GPU. Threads prepare the cells that it streams."""
        input:
            counts=after_concepts(count_files),
            vocabulary=lambda wildcards: vocabulary_of(wildcards.corpus),
        output:
            vectors=vectors_by("glove"),
        log:
            "results/logs/train_glove_gpu/{corpus}.log",
        conda:
            "../../envs/gpu.yaml"
        threads: 8
        resources:
            gpu=1,
            local_gpu=lambda wildcards: int(on_one_machine()),
            mem_mb=memory(
                with_corpus(
                    lambda tokens, words: needs.GPU_HOST_MB
                    + needs.train_mb(words, GLOVE["dimensions"])
                )
            ),
            disk_mb=with_corpus(
                lambda tokens, words: needs.train_disk_mb(words, GLOVE["dimensions"])
            ),
            runtime=training_minutes(updates_a_second=50e6),
        params:
            **script_call(
                "train_glove_gpu",
                version=versions.GPU_TRAINING,
                recipe=recipe,
                counts=counts_identity,
            ),
        shell:
            "{params.command} {threads} {log:q}"
