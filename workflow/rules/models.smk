include: "functions/models.smk"


rule list_model_words:
    """The words that the models are shown: the concepts', some more of the corpus, and the rated."""
    input:
        entries="results/entries.tsv",
        spaces=ALL_SPACES,
        vectors=ALL_VECTORS,
        rated=RATED_PAIRS,
    output:
        frequencies="results/models/frequencies.tsv",
        words="results/models/words.tsv",
    log:
        "results/logs/list_model_words/all.log",
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory_for_inputs(1),
        disk_mb=20,
        runtime=minutes(mb_a_minute=100),
    params:
        languages=LANGUAGES,
        code=CODE.analyses,
    script:
        "../scripts/list_model_words.py"


rule run_model:
    """Take the words' vectors from a model's layers, in one pass. The model is fetched if need be."""
    input:
        checked(check_models, study),
        model=users_files(files_of_model),
        words=once_chosen("results/models/words.tsv"),
    output:
        states="results/models/{model}.bin",
    log:
        "results/logs/run_model/{model}.log",
    wildcard_constraints:
        model=models_on("cpu"),
    localrule: NO_SHARED_FOLDER and any(user_path(m["name"]).is_dir() for m in MODELS.values())
    conda:
        "../../envs/torch.yaml"
    threads: 8
    resources:
        mem_mb=memory(lambda job: 3000 + needs.reader_mb(2 * job.input.size)),
        disk_mb=3000,
        runtime=minutes(mb_a_minute=50),
    params:
        script=python_script("run_model.py"),
        version=versions.LAYERS,
        model=lambda wildcards: MODELS[wildcards.model],
        layers=lambda wildcards: MODELS[wildcards.model]["layers"] or [],
        sha256=from_users_files(lambda wildcards: fingerprint(files_of_model(wildcards))),
    shell:
        "{params.script} --name={params.model[name]:q} --revision={params.model[revision]:q} "
        "--layers {params.layers} --device {params.model[device]} --word-list {input.words:q} "
        "--output {output.states:q} --threads {threads} --log {log:q}"


use rule run_model as run_model_gpu with:
    wildcard_constraints:
        model=models_on("cuda"),
    conda:
        "../../envs/gpu.yaml"
    threads: 1
    resources:
        gpu=1,
        local_gpu=lambda wildcards: int(on_one_machine()),
        mem_mb=memory(lambda job: needs.GPU_HOST_MB + needs.reader_mb(2 * job.input.size)),
        disk_mb=3000,
        runtime=minutes(mb_a_minute=500),


rule score_models:
    """Score each layer's languages against each other, the run's own vectors and the ratings."""
    input:
        checked(check_models, study),
        states=MODEL_STATES,
        frequencies="results/models/frequencies.tsv",
        spaces=ALL_SPACES,
        rated=RATED_PAIRS,
    output:
        scores=report("results/models.tsv", category="Tables"),
        layers="results/model_layers.tsv",
    log:
        "results/logs/score_models/all.log",
    conda:
        "../../envs/semkin.yaml"
    threads: 8
    resources:
        mem_mb=memory(lambda job: needs.reader_mb(2 * job.input.size) + 300 * job.threads),
        disk_mb=20,
        runtime=minutes(mb_a_minute=20),
    params:
        models=list(MODELS),
        design=study.design,
        code=CODE.analyses,
    script:
        "../scripts/score_models.py"


use rule plot_similarity as plot_models with:
    input:
        **figure_tables("models"),
    output:
        figure_files("models"),
    log:
        "results/logs/plot_models/all.log",
    localrule: True


rule models:
    """The layers of the language models that the setting `models` names."""
    input:
        results=results_of("models"),
        states=MODEL_STATES,
        words=rules.list_model_words.output,
