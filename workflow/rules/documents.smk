include: "functions/documents.smk"


rule pair_documents:
    """Pair the first language's documents with those of each other language."""
    input:
        checked(documents.check),
        files=lambda wildcards: [file for code in LANGUAGES for file in document_files(code)],
        metadata=users_files(lambda wildcards: selecting_tables(LANGUAGES)),
    output:
        pairs=list(PAIR_TABLES.values()),
        summary="results/documents/pairs_summary.tsv",
    log:
        "results/logs/pair_documents/all.log",
    localrule: NO_SHARED_FOLDER
    conda:
        "../../envs/torch.yaml" if DOCUMENTS["encoder"] else "../../envs/semkin.yaml"
    threads: 4
    resources:
        mem_mb=memory(lambda job: 2000 * bool(ENCODINGS) + needs.documents_mb(2.5 * job.input.size)),
        disk_mb=scaled_mb(1),
        runtime=minutes(mb_a_minute=0.3 if ENCODINGS else 10),
    params:
        script=python_script("pair_documents.py"),
        version=versions.PAIRS,
        languages=LANGUAGES,
        sizes=lambda wildcards: [len(document_files(code)) for code in LANGUAGES],
        sha256=from_users_files(lambda wildcards: list(map(documents_digest, LANGUAGES))),
        selections=from_users_files(lambda wildcards: selections(LANGUAGES)),
        pairing={"false_share": DOCUMENTS["false_share"], "seed": settings["seed"]},
        encoder=encoder_options,
    shell:
        "{params.script} --languages {params.languages} --files {input.files:q} "
        "--files-per-language {params.sizes} --false-share {params.pairing[false_share]} "
        "--selections {params.selections:q} "
        "--name={params.encoder[name]:q} --prompt={params.encoder[prompt]:q} "
        "--revision={params.encoder[revision]:q} "
        "--seed {params.pairing[seed]} --pairs {output.pairs:q} --summary {output.summary:q} "
        "--threads {threads} --log {log:q}"


rule analyse_documents:
    """Read one language's documents, and stem their words."""
    input:
        checked(documents.check),
        files=lambda wildcards: document_files(wildcards.language),
        metadata=users_files(lambda wildcards: selecting_tables([wildcards.language])),
        pairs=pair_tables,
    output:
        documents="results/work/{language}/documents.jsonl",
        collection="results/work/{language}/collection.bin",
    log:
        "results/logs/analyse_documents/{language}.log",
    localrule: NO_SHARED_FOLDER
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory(lambda job: needs.documents_mb(5 * job.input.size)),
        disk_mb=scaled_mb(8),
        runtime=minutes(mb_a_minute=20),
    params:
        script=python_script("analyse_documents.py"),
        version=versions.COLLECTIONS,
        analyser=of_language(analyser_options),
        selections=of_language(lambda language: selections([language.code])),
        sha256=of_language(lambda language: documents_digest(language.code)),
    shell:
        "{params.script} --files {input.files:q} --language {wildcards.language} "
        "--tokenized {params.analyser[tokenized]} --stemmer={params.analyser[stemmer]} "
        "--selections {params.selections:q} "
        "--pairs {input.pairs:q} --paired-as={params.analyser[paired_as]} "
        "--documents {output.documents:q} --collection {output.collection:q} --log {log:q} "
        "-- {params.analyser[stop_words]:q}"


rule encode_documents:
    """Run the sentence encoder over one language's documents and passages."""
    input:
        documents="results/work/{language}/documents.jsonl",
    output:
        encodings="results/work/{language}/encodings.bin",
    log:
        "results/logs/encode_documents/{language}.log",
    localrule: NO_SHARED_FOLDER and ENCODER_IS_A_FOLDER
    conda:
        "../../envs/torch.yaml"
    threads: 4
    resources:
        mem_mb=memory(lambda job: 2000 + needs.documents_mb(job.input.size)),
        disk_mb=scaled_mb(6),
        runtime=minutes(mb_a_minute=0.3),
    params:
        script=python_script("encode_documents.py"),
        version=versions.ENCODINGS,
        encoder=encoder_options,
    shell:
        "{params.script} --documents {input.documents:q} --language {wildcards.language} "
        "--name={params.encoder[name]:q} --prompt={params.encoder[prompt]:q} "
        "--revision={params.encoder[revision]:q} "
        "--output {output.encodings:q} --threads {threads} --log {log:q}"


rule align:
    """The documents that belong together."""
    input:
        results=results_of("align"),
        pairs=rules.pair_documents.output.pairs,
