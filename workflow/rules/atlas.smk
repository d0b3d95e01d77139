from semkin.analyses.atlas import read_matrices


rule build_atlas:
    """The tree and the map of the languages."""
    input:
        spaces=ALL_SPACES,
        scores=SCORES,
    output:
        tree="results/atlas/tree.tsv",
        newick="results/atlas/tree.nwk",
        map="results/atlas/map.tsv",
        heat_map="results/atlas/heat_map.tsv",
    log:
        "results/logs/build_atlas/all.log",
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory(panel_mb),
        disk_mb=10,
        runtime=minutes(mb_a_minute=100),
    params:
        code=CODE.analyses,
    script:
        "../scripts/build_atlas.py"


rule compare_distances:
    """Mantel's test against the user's own distances."""
    input:
        spaces=ALL_SPACES,
        scores=SCORES,
    output:
        table="results/atlas/mantel.tsv",
    log:
        "results/logs/compare_distances/all.log",
    localrule: NO_SHARED_FOLDER
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory(panel_mb),
        disk_mb=10,
        runtime=minutes(mb_a_minute=100),
    params:
        distances=from_users_files(lambda wildcards: read_matrices(study)),
        groups=verbatim(study.groups),
        code=CODE.analyses,
    script:
        "../scripts/compare_distances.py"


use rule plot_similarity as plot_atlas with:
    input:
        **figure_tables("atlas"),
    output:
        figure_files("atlas"),
    log:
        "results/logs/plot_atlas/all.log",
    localrule: True


rule atlas:
    """The tree, the map and the heat map, and Mantel's test if there are distances to test."""
    input:
        results=results_of("atlas"),
        newick=rules.build_atlas.output.newick,
