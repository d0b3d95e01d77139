include: "functions/retrieval.smk"


rule evaluate_method:
    """Score one method on held-out topics. `default` covers the encoder too."""
    input:
        collections=COLLECTIONS,
        encodings=lambda wildcards: ENCODINGS if wildcards.method == "default" else [],
    output:
        results="results/interim/retrieval/{method}.json",
    log:
        "results/logs/evaluate_method/{method}.log",
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory(lambda job: needs.fitting_mb(job.input.size)),
        disk_mb=1,
        runtime=minutes(mb_a_minute=5),
    params:
        languages=LANGUAGES,
        splits=SPLITS,
        meanings=lambda wildcards: {
            "number": wildcards.method == "meanings" and DOCUMENTS["meanings"]
        },
        seed=settings["seed"],
        code=CODE.statistics,
    script:
        "../scripts/evaluate_method.py"


rule tabulate_retrieval:
    """Every method's accuracy, for whole documents and for passages."""
    input:
        expand("results/interim/retrieval/{name}.json", name=["meanings", "cl-esa", "default"]),
    output:
        documents="results/documents/retrieval.tsv",
        passages="results/documents/passages.tsv",
        summary="results/documents/summary.tsv",
    log:
        "results/logs/tabulate_retrieval/all.log",
    localrule: True
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=200,
        disk_mb=1,
    params:
        code=CODE.statistics,
    script:
        "../scripts/tabulate_retrieval.py"


rule fit_model:
    """Fit the default method on all the aligned topics, and list those that are left out."""
    input:
        collections=COLLECTIONS,
        encodings=ENCODINGS,
    output:
        model="results/documents/model.bin",
        missing="results/documents/missing.tsv",
        copies="results/documents/copies.tsv",
    log:
        "results/logs/fit_model/all.log",
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory(lambda job: needs.fitting_mb(job.input.size)),
        disk_mb=500,
        runtime=minutes(mb_a_minute=100),
    params:
        languages=LANGUAGES,
        seed=settings["seed"],
        code=CODE.statistics,
    script:
        "../scripts/fit_model.py"


rule build_index:
    """Index all the documents, aligned or not."""
    input:
        model="results/documents/model.bin",
        collections=COLLECTIONS,
        encodings=ENCODINGS,
    output:
        index="results/documents/index.bin",
    log:
        "results/logs/build_index/all.log",
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory(lambda job: needs.documents_mb(job.input.size)),
        disk_mb=scaled_mb(8),
        runtime=minutes(mb_a_minute=100),
    params:
        code=CODE.statistics,
    script:
        "../scripts/build_index.py"


rule replicate_paper:
    """The second paper's Tables 1 to 6 and its figures' data."""
    input:
        collections=COLLECTIONS,
        documents=DOCUMENT_FILES,
        queries=users_files(query_files),
    output:
        expand(
            "results/documents/paper/{name}.tsv",
            name=["words", "phrases", "neighbours", "scores", "bags", "meanings"],
        ),
    log:
        "results/logs/replicate_paper/all.log",
    localrule: NO_SHARED_FOLDER and bool(DOCUMENTS["queries"])
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory(lambda job: needs.fitting_mb(job.input.size)),
        disk_mb=10,
        runtime=minutes(mb_a_minute=5),
    params:
        languages=LANGUAGES,
        queries=lambda wildcards: dict(from_users_files(query_names)(wildcards)),
        sha256=from_users_files(lambda wildcards: fingerprint(query_files(wildcards))),
        splits=SPLITS,
        example=verbatim(DOCUMENTS["example"]),
        clustering={"number": DOCUMENTS["meanings"], "seed": settings["seed"]},
        code=CODE.statistics,
    script:
        "../scripts/replicate_paper.py"


use rule plot_similarity as plot_retrieval with:
    input:
        **figure_tables("retrieval"),
    output:
        figure_files("retrieval"),
    log:
        "results/logs/plot_retrieval/all.log",
    localrule: True


rule classify_topics:
    """The second paper's Table 7, beside a linear classifier and under three protocols."""
    input:
        checked(study.check_extra, "torch", "lstm"),
        checked(study.check_extra, "sklearn", "lstm"),
        collections=COLLECTIONS,
        documents=DOCUMENT_FILES,
    output:
        topics="results/documents/lstm.tsv",
        summary="results/documents/lstm_summary.tsv",
    log:
        "results/logs/classify_topics/all.log",
    conda:
        "../../envs/torch.yaml"
    resources:
        mem_mb=memory(lambda job: 1000 + needs.fitting_mb(job.input.size)),
        disk_mb=1,
        runtime=minutes(mb_a_minute=0.5),
    params:
        languages=LANGUAGES,
        # By name, since Snakemake compares parameters as a set, and would miss two that swap.
        sizes={key: DOCUMENTS[key] for key in ("lstm_topics", "lstm_epochs", "meanings")},
        seed=settings["seed"],
        code=CODE.statistics,
    script:
        "../scripts/classify_topics.py"


rule retrieval:
    """The second paper's tables and figures, every method's accuracy, and the index."""
    input:
        results=results_of("retrieval"),
        accuracy=rules.tabulate_retrieval.output,
        model=rules.fit_model.output,
        index=rules.build_index.output,
        paper=rules.replicate_paper.output,
        pairs=rules.pair_documents.output if DOCUMENTS["align"] else [],


rule lstm:
    """The second paper's classifier."""
    input:
        results=results_of("lstm"),
        topics=rules.classify_topics.output,
