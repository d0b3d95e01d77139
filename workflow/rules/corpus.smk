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
        code=code_digest("fetch_sample"),
    script:
        undated_script("fetch_sample")


rule tokenize_part:
    """Turn some of a corpus's files into word ids, without stop words."""
    input:
        files=text_files,
    output:
        tokens="results/work/{language}/tokens/{part}.bin",
    log:
        "results/logs/tokenize_part/{language}.{part}.log",
    conda:
        "../../envs/corpus.yaml"
    resources:
        mem_mb=lambda wildcards, input: needs.tokenize_mb(input.size),
        disk_mb=scaled_mb(3),
    params:
        tokenized=of_language("tokenized"),
        stop_words=of_language("stop_words"),
        max_tokens=settings["corpus"]["max_tokens"],
        file_per_topic=of_language("file_per_topic"),
        text=part_identity,
        code=code_digest("tokenize_part"),
    script:
        undated_script("tokenize_part")


rule build_vocabulary:
    """Choose a language's vocabulary, and write its corpus as ranks in it."""
    input:
        parts=lambda wildcards: token_files(wildcards.corpus),
    output:
        stream="results/work/{corpus}/stream.bin",
        vocabulary="results/languages/{corpus}/vocabulary.tsv",
        facts="results/languages/{corpus}/corpus.json",
    log:
        "results/logs/build_vocabulary/{corpus}.log",
    conda:
        "../../envs/corpus.yaml"
    resources:
        mem_mb=lambda wildcards, input: needs.stream_mb(input.size),
        disk_mb=scaled_mb(1),
    params:
        language=of_language("code"),
        tokenized=of_language("tokenized"),
        limits=vocabulary_limits,
        text=text_identity,
        code=code_digest("build_vocabulary"),
    script:
        undated_script("build_vocabulary")
