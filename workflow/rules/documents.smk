DOCUMENTS = settings["documents"]
COLLECTIONS = expand("results/work/{code}/collection.bin", code=plan.languages)
DOCUMENT_FILES = expand("results/work/{code}/documents.jsonl", code=plan.languages)
ENCODINGS = expand("results/work/{code}/encodings.bin", code=plan.languages)
ENCODINGS = ENCODINGS if DOCUMENTS["encoder"] else []
SPLITS = {"fraction": DOCUMENTS["test_fraction"], "number": DOCUMENTS["splits"]}


rule analyse_documents:
    """Read one language's documents, and stem their words."""
    input:
        files=document_files,
    output:
        documents="results/work/{language}/documents.jsonl",
        collection="results/work/{language}/collection.bin",
    log:
        "results/logs/analyse_documents/{language}.log",
    conda:
        "../../envs/documents.yaml"
    resources:
        mem_mb=lambda wildcards, input: needs.documents_mb(5 * input.size),
        disk_mb=scaled_mb(8),
    params:
        tokenized=of_language("tokenized"),
        stop_words=of_language("stop_words"),
        stemmer=lambda wildcards: plan.documents.stemmer(wildcards.language),
        fingerprint=document_fingerprint,
        code=code_digest("analyse_documents"),
    script:
        undated_script("analyse_documents")


rule encode_documents:
    """Run the sentence encoder over one language's documents and passages."""
    input:
        documents="results/work/{language}/documents.jsonl",
    output:
        encodings="results/work/{language}/encodings.bin",
    log:
        "results/logs/encode_documents/{language}.log",
    conda:
        "../../envs/encoder.yaml"
    threads: 4
    resources:
        mem_mb=lambda wildcards, input: 2000 + needs.documents_mb(input.size),
        disk_mb=scaled_mb(6),
    params:
        encoder=lambda _: plan.documents.encoder(),
        fingerprint=lambda _: plan.documents.encoder_fingerprint(),
        code=code_digest("encode_documents"),
    script:
        undated_script("encode_documents")


rule evaluate_method:
    """Score one method on held-out topics. `default` covers the encoder too."""
    input:
        collections=COLLECTIONS,
        encodings=lambda wildcards: ENCODINGS if wildcards.method == "default" else [],
    output:
        results="results/documents/methods/{method}.json",
    log:
        "results/logs/evaluate_method/{method}.log",
    conda:
        "../../envs/documents.yaml"
    resources:
        mem_mb=lambda wildcards, input: needs.fitting_mb(input.size),
        disk_mb=1,
    params:
        languages=list(plan.languages),
        splits=SPLITS,
        meanings=lambda wildcards: wildcards.method == "meanings" and DOCUMENTS["meanings"],
        seed=settings["seed"],
        code=code_digest("evaluate_method"),
    script:
        undated_script("evaluate_method")


rule tabulate_retrieval:
    """Every method's accuracy, for whole documents and for passages."""
    input:
        expand("results/documents/methods/{name}.json", name=["meanings", "cl-esa", "default"]),
    output:
        documents="results/documents/retrieval.tsv",
        passages="results/documents/passages.tsv",
        summary="results/documents/summary.tsv",
    log:
        "results/logs/tabulate_retrieval/all.log",
    localrule: True
    conda:
        "../../envs/report.yaml"
    resources:
        mem_mb=200,
        disk_mb=1,
    params:
        code=code_digest("tabulate_retrieval"),
    script:
        undated_script("tabulate_retrieval")


rule fit_model:
    """Fit the default method on all the aligned topics, and list those that a language lacks."""
    input:
        collections=COLLECTIONS,
    output:
        model="results/documents/model.bin",
        missing="results/documents/missing.tsv",
    log:
        "results/logs/fit_model/all.log",
    conda:
        "../../envs/documents.yaml"
    resources:
        mem_mb=lambda wildcards, input: needs.fitting_mb(input.size),
        disk_mb=500,
    params:
        encoder=lambda _: plan.documents.encoder(),
        seed=settings["seed"],
        code=code_digest("fit_model"),
    script:
        undated_script("fit_model")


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
        "../../envs/documents.yaml"
    resources:
        mem_mb=lambda wildcards, input: needs.documents_mb(input.size),
        disk_mb=scaled_mb(8),
    params:
        code=code_digest("build_index"),
    script:
        undated_script("build_index")


rule replicate_paper:
    """The second paper's Tables 1 to 6 and its figures' data."""
    input:
        collections=COLLECTIONS,
        documents=DOCUMENT_FILES,
        queries=query_files,
    output:
        expand(
            "results/documents/paper/{name}.tsv",
            name=["words", "phrases", "neighbours", "scores", "bags", "meanings"],
        ),
    log:
        "results/logs/replicate_paper/all.log",
    conda:
        "../../envs/documents.yaml"
    resources:
        mem_mb=lambda wildcards, input: needs.fitting_mb(input.size),
        disk_mb=10,
    params:
        queries=query_names,
        fingerprint=lambda wildcards: fingerprint(list(map(Path, query_files(wildcards)))),
        splits=SPLITS,
        example=lambda _: DOCUMENTS["example"],
        meanings=DOCUMENTS["meanings"],
        seed=settings["seed"],
        code=code_digest("replicate_paper"),
    script:
        undated_script("replicate_paper")


rule plot_meanings:
    """Score against the number of meanings, and one text's bags of meanings."""
    input:
        scores="results/documents/paper/scores.tsv",
        bags="results/documents/paper/bags.tsv",
    output:
        scores=multiext("results/documents/paper/scores", ".png", ".pdf"),
        bags=multiext("results/documents/paper/bags", ".png", ".pdf"),
    log:
        "results/logs/plot_meanings/all.log",
    localrule: True
    conda:
        "../../envs/report.yaml"
    resources:
        mem_mb=500,
        disk_mb=10,
    params:
        width=settings["figures"]["width"],
        code=code_digest("plot_meanings"),
    script:
        undated_script("plot_meanings")


rule classify_topics:
    """The second paper's Table 7, beside a linear classifier and under three protocols."""
    input:
        checks=checked(plan.check_extra, "torch", "lstm"),
        collections=COLLECTIONS,
        documents=DOCUMENT_FILES,
    output:
        topics="results/documents/lstm.tsv",
        summary="results/documents/lstm_summary.tsv",
    log:
        "results/logs/classify_topics/all.log",
    conda:
        "../../envs/lstm.yaml"
    resources:
        mem_mb=lambda wildcards, input: 1000 + needs.fitting_mb(input.size),
        disk_mb=1,
    params:
        # By name, since Snakemake compares parameters as a set, and would miss two that swap.
        sizes={key: DOCUMENTS[key] for key in ("lstm_topics", "lstm_epochs", "meanings")},
        seed=settings["seed"],
        code=code_digest("classify_topics"),
    script:
        undated_script("classify_topics")
