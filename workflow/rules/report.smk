rule tabulate_corpora:
    """The paper's Table I."""
    input:
        facts=list(map(facts_of, plan.trained)),
        dumps=dump_records,
    output:
        table=report("results/corpora.tsv", category="Tables"),
    log:
        "results/logs/tabulate_corpora/all.log",
    localrule: True
    conda:
        "../../envs/report.yaml"
    resources:
        mem_mb=200,
        disk_mb=1,
    params:
        source=plan.source,
        stop_words=of_trained_languages("stop_words"),
        code=code_digest("tabulate_corpora"),
    script:
        undated_script("tabulate_corpora")


rule tabulate_vectors:
    """Where each language's vectors came from, and the cost of each epoch."""
    input:
        vectors=after_concepts(list(map(vectors_of, plan.languages))),
    output:
        vectors="results/vectors.tsv",
        training="results/training.tsv",
    log:
        "results/logs/tabulate_vectors/all.log",
    localrule: True
    conda:
        "../../envs/report.yaml"
    resources:
        mem_mb=200,
        disk_mb=1,
    params:
        languages=list(plan.languages),
        code=code_digest("tabulate_vectors"),
    script:
        undated_script("tabulate_vectors")


rule plot_tables:
    """The paper's Fig. 1."""
    input:
        after_concepts(tables("similarity")),
    output:
        report("results/similarity.png", category="Figures"),
        "results/similarity.pdf",
    log:
        "results/logs/plot_tables/similarity.log",
    localrule: True
    conda:
        "../../envs/report.yaml"
    resources:
        mem_mb=800,
        disk_mb=20,
    params:
        look=verbatim(plan.pairs.look),
        code=code_digest("plot_tables"),
    script:
        undated_script("plot_tables")


use rule plot_tables as plot_figures with:
    input:
        after_concepts(tables("atlas/heat_map", "atlas/tree", "atlas/map", *FIGURES[3:])),
    output:
        report(figures(*FIGURES)[::3], category="Figures"),
        [path for path in figures(*FIGURES) if not path.endswith(".png")],
    log:
        "results/logs/plot_tables/figures.log",


use rule plot_tables as plot_addition with:
    input:
        lambda wildcards: tables(
            "controls/" * (wildcards.figure in design.CONTROLS) + wildcards.figure
        ),
    output:
        figures("{figure}"),
    log:
        "results/logs/plot_tables/{figure}.log",
    wildcard_constraints:
        figure="|".join(
            name for name in (*design.CONTROLS, "measures", "domains") if name not in FIGURES
        ),


rule write_report:
    """The report, with its main tables for LaTeX."""
    input:
        tables=after_concepts(REPORTED),
        stamps=requested_stamps,
        images=after_concepts(["results/similarity.png", *figures(*FIGURES)[::3]]),
        facts=list(map(facts_of, plan.trained)),
    output:
        page=report("results/report.html", category="Report"),
        latex="results/latex/similarity.tex",
    log:
        "results/logs/write_report/all.log",
    localrule: True
    conda:
        "../../envs/report.yaml"
    resources:
        mem_mb=1500,
        disk_mb=50,
    params:
        stamps=all_stamps,
        retrieval=retrieval_stamp,
        look=verbatim(plan.pairs.look),
        versions=lambda _: provenance.versions(conda=plan.conda),
        settings=verbatim(provenance.shareable(settings)),
        lexicon=lambda _: plan.lexicon_digest,
        templates=templates_digest(),
        code=code_digest("write_report"),
    script:
        undated_script("write_report")
