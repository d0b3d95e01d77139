GLOVE = settings["glove"]
COUNT_MEMORY_MB = settings["jobs"]["count_memory_mb"]


rule count_cooccurrences:
    """Count one share of the rows of a language's co-occurrence matrix."""
    input:
        stream="results/work/{corpus}/stream.bin",
    output:
        counts="results/work/{corpus}/counts/{shard}-of-{shards}.bin",
    log:
        "results/logs/count_cooccurrences/{corpus}.{shard}-of-{shards}.log",
    conda:
        "../../envs/numeric.yaml"
    threads: with_corpus(lambda tokens, words: needs.count_threads(tokens))
    resources:
        mem_mb=with_corpus(lambda *size: needs.count_mb(*size, GLOVE["window"], COUNT_MEMORY_MB)),
        disk_mb=with_corpus(lambda tokens, words: needs.counts_disk_mb(tokens, GLOVE["window"])),
    params:
        window=GLOVE["window"],
        memory_mb=untracked(COUNT_MEMORY_MB),
        code=code_digest("count_cooccurrences"),
    script:
        undated_script("count_cooccurrences")


rule train_glove:
    """Train a language's vectors. The checkpoint is no output, so that a failure leaves it."""
    input:
        counts=after_concepts(count_files),
        vocabulary=lambda wildcards: vocabulary_of(wildcards.corpus),
    output:
        vectors="results/languages/{corpus}/vectors.bin",
    log:
        "results/logs/train_glove/{corpus}.log",
    conda:
        "../../envs/numeric.yaml"
    threads: with_corpus(lambda tokens, words: needs.train_threads(words))
    resources:
        mem_mb=with_corpus(lambda tokens, words: needs.train_mb(words, GLOVE["dimensions"])),
        disk_mb=with_corpus(lambda tokens, words: needs.train_disk_mb(words, GLOVE["dimensions"])),
    params:
        recipe=recipe,
        counts=counts_identity,
        code=code_digest("train_glove"),
    script:
        undated_script("train_glove")


rule export_vectors:
    """Write a language's vectors in word2vec's text format."""
    input:
        vectors=after_concepts(lambda wildcards: vectors_of(wildcards.corpus)),
    output:
        text="results/languages/{corpus}/vectors.vec",
    log:
        "results/logs/export_vectors/{corpus}.log",
    conda:
        "../../envs/numeric.yaml"
    resources:
        mem_mb=lambda wildcards, input: needs.reader_mb(input.size),
        disk_mb=scaled_mb(2.5),
    params:
        code=code_digest("export_vectors"),
    script:
        undated_script("export_vectors")
