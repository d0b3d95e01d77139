from semkin.analyses.method import check_method

OTHER_METHOD = "svd" if settings["method"] == "glove" else "glove"
# Ready-made vectors have no counts to make others from, so they stay as they are.
OTHER_VECTORS = [f"results/languages/{code}/{OTHER_METHOD}.bin" for code in study.trained]


rule compare_methods:
    """Both methods' scores, and the other one's tree and differences between pairs."""
    input:
        checked(check_method, study),
        spaces=ALL_SPACES,
        scores=SCORES,
        others=once_chosen(OTHER_VECTORS),
        refits=once_chosen([file for path in OTHER_VECTORS for file in refits_of(path)]),
    output:
        **tables_of("method"),
    log:
        "results/logs/compare_methods/all.log",
    localrule: NEEDS_GLOTTOLOG_HERE
    conda:
        "../../envs/semkin.yaml"
    threads: PANEL_THREADS
    resources:
        mem_mb=memory(scores_mb),
        disk_mb=20,
        runtime=minutes(mb_a_minute=1),
    params:
        methods=[settings["method"], OTHER_METHOD],
        trained=study.trained,
        groups=verbatim(study.groups),
        code=CODE.analyses,
    script:
        "../scripts/compare_methods.py"


use rule plot_similarity as plot_method with:
    input:
        **figure_tables("method"),
    output:
        figure_files("method"),
    log:
        "results/logs/plot_method/all.log",
    localrule: True


rule method:
    """The scores from the other method: SVD or, if that is the run's own, GloVe."""
    input:
        results=results_of("method"),
