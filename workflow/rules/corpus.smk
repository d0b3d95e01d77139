from semkin.text.segmentation import ANALYSERS

# The largest of each: Korean's analyser, and Swahili's dictionary of lemmas.
ANALYSER_MB, LEMMATISER_MB = 1200, 700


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
        **script_call(
            "fetch_sample",
            version=versions.TOKENS,
        ),
    shell:
        "{params.command} {threads} {log:q}"


rule tokenize_part:
    """Turn some of a corpus's files into word ids, without stop words."""
    input:
        files=text_files,
    output:
        tokens="results/work/{language}/tokens/{part}.bin",
    log:
        "results/logs/tokenize_part/{language}.{part}.log",
    conda:
        lambda wildcards: f"../../envs/{'analysers' if is_analysed(wildcards) else 'corpus'}.yaml"
    resources:
        mem_mb=memory(
            lambda wildcards, input: needs.tokenize_mb(input.size)
            + ANALYSER_MB * is_analysed(wildcards)
        ),
        disk_mb=scaled_mb(3),
        runtime=minutes(mb_a_minute=100),
    params:
        **script_call(
            "tokenize_part",
            version=versions.TOKENS,
            tokenizer=of_language("tokenizer_facts"),
            wrapped=of_language("wrapped"),
            max_tokens=settings["corpus"]["max_tokens"],
            file_per_topic=of_language("file_per_topic"),
            text=part_identity,
            hashed=plan.source != "files",
        ),
    shell:
        "{params.command} {threads} {log:q}"


rule build_vocabulary:
    """Join each word's spellings and forms, choose a language's vocabulary, and write its corpus as ranks in it."""
    input:
        parts=lambda wildcards: token_files(wildcards.corpus),
    output:
        stream="results/work/{corpus}/stream.bin",
        vocabulary="results/languages/{corpus}/vocabulary.bin",
        words="results/languages/{corpus}/vocabulary.tsv",
        forms="results/languages/{corpus}/forms.tsv",
        facts="results/languages/{corpus}/corpus.json",
    log:
        "results/logs/build_vocabulary/{corpus}.log",
    conda:
        "../../envs/corpus.yaml"
    resources:
        mem_mb=memory(lambda input: needs.stream_mb(input.size) + LEMMATISER_MB),
        disk_mb=scaled_mb(1),
        runtime=minutes(mb_a_minute=100),
    params:
        **script_call(
            "build_vocabulary",
            version=versions.TOKENS,
            tokenizer=of_language("tokenizer_facts"),
            limits=vocabulary_limits,
            text=text_identity,
            sha256=of_language("sha256"),
        ),
    shell:
        "{params.command} {threads} {log:q}"
