rule similarity:
    """The paper's tables and figure, and each language's RDM."""
    input:
        "results/similarity.tsv",
        "results/similarity.png",
        "results/corpora.tsv",
        expand("results/languages/{language}/rdm.tsv", language=plan.languages),


rule atlas:
    """The tree, the map and the heat map, and Mantel's test if there are distances to test."""
    input:
        "results/atlas/tree.nwk",
        figures("heat_map", "map", "tree"),
        tables("atlas/mantel") * bool(plan.pairs.matrices),


rule vectors:
    """Each trained language's vectors as text, for other tools."""
    input:
        expand("results/languages/{language}/vectors.vec", language=plan.trained),


rule retrieval:
    """The second paper's tables and figures, every method's accuracy, and the index."""
    input:
        rules.tabulate_retrieval.output,
        rules.build_index.output,
        rules.fit_model.output,
        rules.replicate_paper.output,
        rules.plot_meanings.output,
        [] if plan.documents.wanted_by_default else stamp_of("retrieval"),


rule lstm:
    """The second paper's classifier."""
    input:
        rules.classify_topics.output,


rule stamp_target:
    """Record what a separate target was made from, so that the report can take it in."""
    input:
        tables=stamped_tables,
        files=lambda wildcards: ADDITIONS.get(wildcards.target, []),
    output:
        stamp=stamp_of("{target}"),
    log:
        "results/logs/stamp_target/{target}.log",
    localrule: True
    conda:
        "../../envs/report.yaml"
    resources:
        mem_mb=200,
        disk_mb=1,
    params:
        settings=lambda wildcards: stamped_settings(wildcards.target),
        code=code_digest("stamp_target"),
    script:
        undated_script("stamp_target")


for target in ADDITIONS:

    rule:
        name:
            target
        input:
            ADDITIONS[target],
            stamp_of(target),
            rules.write_report.output,
