rule compare_pairs:
    """Test the difference between every two pairs' scores."""
    input:
        spaces=ALL_SPACES,
        checks=checked(plan.pairs.check_comparable),
        scores=all_blocks("scores"),
    output:
        differences="results/differences.tsv",
    log:
        "results/logs/compare_pairs/all.log",
    conda:
        "../../envs/statistics.yaml"
    resources:
        mem_mb=panel_mb,
        disk_mb=500,
    params:
        design=DESIGN,
        code=code_digest("compare_pairs"),
    script:
        undated_script("compare_pairs")


rule compare_groups:
    """The means within and between groups of languages, and their differences."""
    input:
        spaces=ALL_SPACES,
        checks=checked(plan.pairs.check_comparable),
        scores=all_blocks("scores"),
    output:
        means="results/groups.tsv",
        differences="results/group_differences.tsv",
    log:
        "results/logs/compare_groups/all.log",
    conda:
        "../../envs/statistics.yaml"
    resources:
        mem_mb=panel_mb,
        disk_mb=10,
    params:
        design=DESIGN,
        groups=verbatim(plan.pairs.groups),
        code=code_digest("compare_groups"),
    script:
        undated_script("compare_groups")


rule score_spelling:
    """Score the pairs without the words that they spell alike."""
    input:
        spaces=ALL_SPACES,
    output:
        table="results/spelling.tsv",
    log:
        "results/logs/score_spelling/all.log",
    conda:
        "../../envs/statistics.yaml"
    threads: 1 if FEW else 8
    resources:
        mem_mb=panel_mb,
        disk_mb=10,
    params:
        design=DESIGN,
        code=code_digest("score_spelling"),
    script:
        undated_script("score_spelling")


rule tabulate_words:
    """Each word's score, and its neighbours."""
    input:
        spaces=ALL_SPACES,
        scores=all_blocks("scores"),
    output:
        words="results/words.tsv",
        neighbours="results/neighbours.tsv",
    log:
        "results/logs/tabulate_words/all.log",
    conda:
        "../../envs/statistics.yaml"
    resources:
        mem_mb=panel_mb,
        disk_mb=50,
    params:
        design=DESIGN,
        per_pair=None if FEW else 10,
        code=code_digest("tabulate_words"),
    script:
        undated_script("tabulate_words")


rule score_domains:
    """Scores by domain and by part of speech."""
    input:
        spaces=ALL_SPACES,
    output:
        table="results/domains.tsv",
    log:
        "results/logs/score_domains/all.log",
    conda:
        "../../envs/statistics.yaml"
    threads: 1 if FEW else 8
    resources:
        mem_mb=panel_mb,
        disk_mb=50,
    params:
        design=DESIGN,
        classes=chosen_classes,
        code=code_digest("score_domains"),
    script:
        undated_script("score_domains")


rule build_atlas:
    """The tree and the map of the languages."""
    input:
        spaces=ALL_SPACES,
        scores=all_blocks("scores"),
    output:
        tree="results/atlas/tree.tsv",
        newick="results/atlas/tree.nwk",
        map="results/atlas/map.tsv",
        heat_map="results/atlas/heat_map.tsv",
    log:
        "results/logs/build_atlas/all.log",
    conda:
        "../../envs/statistics.yaml"
    resources:
        mem_mb=panel_mb,
        disk_mb=10,
    params:
        design=DESIGN,
        code=code_digest("build_atlas"),
    script:
        undated_script("build_atlas")


rule compare_distances:
    """Mantel's test against the user's own distances."""
    input:
        spaces=ALL_SPACES,
        scores=all_blocks("scores"),
    output:
        table="results/atlas/mantel.tsv",
    log:
        "results/logs/compare_distances/all.log",
    conda:
        "../../envs/statistics.yaml"
    resources:
        mem_mb=panel_mb,
        disk_mb=10,
    params:
        design=DESIGN,
        distances=lambda _: plan.pairs.distances(),
        groups=verbatim(plan.pairs.groups),
        code=code_digest("compare_distances"),
    script:
        undated_script("compare_distances")
