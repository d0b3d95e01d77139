# The other trainers: glove-python, and semkin's own on a GPU.

# A job takes the first GPU that it sees. Only a cluster shows each job its own.
limit("local_gpu", 1)

if GLOVE["device"] == "cuda":

    ruleorder: train_glove_gpu > train_glove

    use rule train_glove as train_glove_gpu with:
        log:
            "results/logs/train_glove_gpu/{corpus}.log",
        conda:
            "../../envs/gpu.yaml"
        threads: 8
        resources:
            gpu=1,
            local_gpu=lambda wildcards: int(on_one_machine()),
            mem_mb=memory(
                lambda job: needs.GPU_HOST_MB
                + needs.train_mb(words_in(job.input), GLOVE["dimensions"])
            ),
            disk_mb=lambda wildcards, input: needs.train_disk_mb(
                words_in(input), GLOVE["dimensions"]
            ),
            runtime=training_minutes(updates_a_second=50e6),
        params:
            script=python_script("train_glove.py"),
            trainer={"device": "cuda", "version": versions.GPU_TRAINING},
            recipe=recipe,
            counting=COUNTING,


if GLOVE["engine"] == "glove-python":

    ruleorder: import_vectors > train_glove

    rule export_cells:
        """Write a language's counts as a plain file."""
        input:
            checked(study.check_training),
            counts=count_files,
        output:
            cells="results/work/{corpus}/glove-python/cells.bin",
        log:
            "results/logs/export_cells/{corpus}.log",
        conda:
            "../../envs/semkin.yaml"
        resources:
            mem_mb=memory(lambda job: 500),
            disk_mb=scaled_mb(1),
            runtime=minutes(mb_a_minute=100),
        params:
            script=python_script("export_cells.py"),
            version=versions.TRAINING,
        shell:
            "{params.script} --counts {input.counts:q} --output {output.cells:q} --log {log:q}"

    rule run_glove_python:
        """Train with glove-python-binary, which holds all the cells in memory."""
        input:
            cells="results/work/{corpus}/glove-python/cells.bin",
            words=lambda wildcards: corpus_file(wildcards.corpus, "vocabulary.tsv"),
        output:
            trained="results/work/{corpus}/glove-python/vectors.f32",
        log:
            "results/logs/run_glove_python/{corpus}.log",
        conda:
            "../../envs/glove-python.yaml"
        resources:
            mem_mb=memory(
                lambda job: math.ceil(2 * job.input.size / needs.MB)
                + needs.train_mb(4 * words_in(job.input), GLOVE["dimensions"])
            ),
            disk_mb=lambda wildcards, input: needs.model_mb(words_in(input), GLOVE["dimensions"]),
            runtime=training_minutes(updates_a_second=0.1e6),
        params:
            script=untracked(str(SCRIPTS / "run_glove_python.py")),
            version=versions.TRAINING,
            recipe=recipe,
        shell:
            "python -I -u {params.script:q} {input.cells:q} {input.words:q} {output.trained:q} "
            "--dimensions {params.recipe[dimensions]} --epochs {params.recipe[epochs]} "
            "--x-max {params.recipe[x_max]} --learning-rate {params.recipe[learning_rate]} "
            "--seed {params.recipe[seed]} 2>&1 | tee {log:q}"

    rule import_vectors:
        """Check glove-python's vectors, and store them as our trainer would."""
        input:
            trained="results/work/{corpus}/glove-python/vectors.f32",
            vocabulary=vocabulary_of,
        output:
            vectors=vectors_by("glove"),
        log:
            "results/logs/import_vectors/{corpus}.log",
        conda:
            "../../envs/semkin.yaml"
        resources:
            mem_mb=memory_for_inputs(1),
            disk_mb=scaled_mb(1),
            runtime=minutes(mb_a_minute=100),
        params:
            script=python_script("import_vectors.py"),
            version=versions.TRAINING,
            recipe=recipe,
            counting=COUNTING,
        shell:
            "{params.script} --trained {input.trained:q} --vocabulary {input.vocabulary:q} "
            "--dimensions {params.recipe[dimensions]} --epochs {params.recipe[epochs]} "
            "--x-max {params.recipe[x_max]} --learning-rate {params.recipe[learning_rate]} "
            "--seed {params.recipe[seed]} --output {output.vectors:q} --log {log:q}"
