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


rule lstm:
    """The second paper's classifier."""
    input:
        rules.classify_topics.output,


checkpoint finish_target:
    """Mark a separate target as made, so that the report can take it in."""
    input:
        lambda wildcards: ADDITIONS[wildcards.target],
    output:
        touch("results/logs/finish_target/{target}.done"),
    localrule: True


for target in ADDITIONS:

    rule:
        name:
            target
        input:
            with_report(target),
