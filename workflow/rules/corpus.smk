include: "functions/corpus.smk"


rule fetch_sample:
    """Take one language's text from the sample, which is fetched once per user.

    Each use has its own copy, so that making one again never retrains for the other.
    """
    output:
        text="results/work/{language}/sample-{use}.jsonl",
    log:
        "results/logs/fetch_sample/{language}.{use}.log",
    localrule: True
    conda:
        "../../envs/download.yaml"
    resources:
        mem_mb=300,
        disk_mb=300,
    params:
        script=python_script("fetch_sample.py"),
        version=versions.TOKENS,
    shell:
        "{params.script} --language {wildcards.language} --output {output.text:q} --log {log:q}"


rule run_wikiextractor:
    """Extract some of a corpus's dumps with wikiextractor."""
    input:
        checked(study.check_corpora),
        dumps=of_part(corpus_parts),
    output:
        articles="results/work/{language}/wikiextractor/{part}.jsonl",
    log:
        "results/logs/run_wikiextractor/{language}.{part}.log",
    localrule: NO_SHARED_FOLDER
    conda:
        "../../envs/tools.yaml"
    threads: 4
    resources:
        mem_mb=memory(lambda job: 1500),
        disk_mb=scaled_mb(4),
        runtime=minutes(mb_a_minute=20),
    params:
        script=python_script("run_wikiextractor.py"),
        version=versions.TOKENS,
        text=of_part(part_identities),
    shell:
        "{params.script} --dumps {input.dumps:q} --language {wildcards.language} "
        "--output {output.articles:q} --threads {threads} --log {log:q}"


rule tokenize_part:
    """Turn some of a corpus's files into word ids, without stop words."""
    input:
        checked(study.check_corpora),
        files=(
            rules.run_wikiextractor.output.articles
            if CORPUS["extractor"] == "wikiextractor"
            else of_part(corpus_parts)
        ),
        metadata=users_files(metadata_table),
    output:
        tokens="results/work/{language}/tokens/{part}.bin",
    log:
        "results/logs/tokenize_part/{language}.{part}.log",
    localrule: NO_SHARED_FOLDER
    conda:
        lambda wildcards: f"../../envs/{'tools' if is_analysed(wildcards) else 'semkin'}.yaml"
    threads: tokenizing_threads
    resources:
        mem_mb=memory(
            lambda job: job.threads
            * (needs.tokenize_mb(job.input.size) + ANALYSER_MB * is_analysed(job.wildcards))
        ),
        disk_mb=scaled_mb(3),
        runtime=minutes(mb_a_minute=100),
    params:
        script=python_script("tokenize_part.py"),
        version=versions.TOKENS,
        tokenizer=of_language(lambda language: language.tokenizer.facts),
        reading=of_language(reading_options),
        text=of_part(part_identities),
    shell:
        "{params.script} --files {input.files:q} --language {wildcards.language} "
        "--tokenized {params.tokenizer[tokenized]} --lemmas {params.tokenizer[lemmas]} "
        "--wrapped {params.reading[wrapped]} --max-tokens {params.reading[max_tokens]} "
        "--root={params.reading[root]:q} --select {params.reading[select]:q} "
        "--metadata {input.metadata:q} --file-column {params.reading[file_column]:q} "
        "--unit={params.reading[unit]:q} --hashed {params.reading[hashed]} --threads {threads} "
        "--output {output.tokens:q} --log {log:q} -- {params.tokenizer[stop_words]:q}"


rule build_vocabulary:
    """Join each word's spellings and forms, choose the vocabulary, and write the corpus in it."""
    input:
        checked(study.check_corpora),
        parts=from_users_files(lambda wildcards: token_files(wildcards.corpus)),
        whole=whole_corpus_facts,
        form_table=ancient(users_files(forms_files)),
    output:
        stream="results/work/{corpus}/stream.bin",
        vocabulary="results/languages/{corpus}/vocabulary.bin",
        words="results/languages/{corpus}/vocabulary.tsv",
        forms="results/languages/{corpus}/forms.tsv",
        facts="results/languages/{corpus}/corpus.json",
        positions="results/languages/{corpus}/positions.bin",
    log:
        "results/logs/build_vocabulary/{corpus}.log",
    localrule: NO_SHARED_FOLDER
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory(lambda job: needs.stream_mb(job.input.size) + LEMMATISER_MB),
        disk_mb=scaled_mb(1),
        runtime=minutes(mb_a_minute=100),
    params:
        script=python_script("build_vocabulary.py"),
        version=versions.TOKENS,
        limits=vocabulary_limits,
        sample=study.source == "sample",
        forms=of_language(forms_identity),
        text=from_users_files(text_identity),
        sha256=of_language(lambda language: language.sha256 if study.source == "files" else ""),
    shell:
        "{params.script} --parts {input.parts:q} --min-count {params.limits[min_count]} "
        "--size {params.limits[size]} --max-tokens {params.limits[max_tokens]} "
        "--min-count-from {input.whole:q} --form-table {input.form_table:q} "
        "--sha256={params.sha256} --stream {output.stream:q} "
        "--vocabulary {output.vocabulary:q} --words {output.words:q} --forms {output.forms:q} "
        "--facts {output.facts:q} --positions {output.positions:q} --sample {params.sample} "
        "--log {log:q}"
