rule measure_pairs:
    """Take the other measures of a block of pairs."""
    input:
        spaces=block_spaces("measures"),
    output:
        results="results/interim/measures/{block}.bin",
    log:
        "results/logs/measure_pairs/{block}.log",
    priority: 1
    conda:
        "../../envs/semkin.yaml"
    threads: block_threads("measures")
    resources:
        mem_mb=memory(matrices_mb),
        disk_mb=20,
        runtime=minutes(mb_a_minute=0.2),
    params:
        pairs=block_pairs("measures"),
        design=study.design,
        code=CODE.statistics,
    script:
        "../scripts/measure_pairs.py"


rule tabulate_measures:
    """Every measure of every pair."""
    input:
        spaces=ALL_SPACES,
        scores=SCORES,
        measures=all_blocks("measures"),
    output:
        table="results/measures.tsv",
    log:
        "results/logs/tabulate_measures/all.log",
    localrule: True
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory(panel_mb),
        disk_mb=10,
    params:
        code=CODE.analyses,
    script:
        "../scripts/tabulate_measures.py"


rule score_subsets:
    """Scores without the words that are spelled alike, and by domain and part of speech."""
    input:
        spaces=ALL_SPACES,
        scores=SCORES,
        concepts="results/concepts.tsv",
    output:
        spelling="results/spelling.tsv",
        domains="results/domains.tsv",
    log:
        "results/logs/score_subsets/all.log",
    conda:
        "../../envs/semkin.yaml"
    threads: PANEL_THREADS
    resources:
        mem_mb=memory(panel_mb),
        disk_mb=50,
        runtime=minutes(mb_a_minute=1),
    params:
        code=CODE.analyses,
    script:
        "../scripts/score_subsets.py"


use rule plot_similarity as plot_measures with:
    input:
        **figure_tables("measures"),
    output:
        figure_files("measures"),
    log:
        "results/logs/plot_measures/all.log",
    localrule: True


rule measures:
    """Other measures, the scores without words that are spelled alike, and scores by domain."""
    input:
        results=results_of("measures"),
