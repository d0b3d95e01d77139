include: "functions/scores.smk"


rule score_pairs:
    """Score all the pairs at once, on all the concepts and without each in turn."""
    input:
        spaces=ALL_SPACES,
    output:
        scores=SCORES,
    log:
        "results/logs/score_pairs/all.log",
    conda:
        "../../envs/semkin.yaml"
    threads: PANEL_THREADS
    resources:
        mem_mb=memory(scores_mb),
        disk_mb=lambda wildcards: 1 + math.ceil(32 * PAIRS * concept_count() / needs.MB),
        runtime=minutes(mb_a_minute=10),
    params:
        languages=LANGUAGES,
        design=study.design,
        code=CODE.statistics,
    script:
        "../scripts/score_pairs.py"


rule permute_pairs:
    """Subsample and permute a block of pairs. Long jobs go first, so that no core idles at the end."""
    input:
        spaces=block_spaces("tests"),
    output:
        results="results/interim/tests/{block}.bin",
    log:
        "results/logs/permute_pairs/{block}.log",
    priority: 1
    conda:
        "../../envs/semkin.yaml"
    threads: block_threads("tests")
    resources:
        mem_mb=memory(matrices_mb),
        disk_mb=20,
        runtime=minutes(mb_a_minute=0.2),
    params:
        pairs=block_pairs("tests"),
        design=study.design,
        code=CODE.statistics,
    script:
        "../scripts/permute_pairs.py"
