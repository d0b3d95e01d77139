rule write_rdm:
    """Write one language's distances between concepts, with their labels."""
    input:
        space=once_chosen(lambda wildcards: f"results/languages/{wildcards.language}/space.bin"),
    output:
        rdm="results/languages/{language}/rdm.tsv",
    log:
        "results/logs/write_rdm/{language}.log",
    localrule: True
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory(matrices_mb),
        disk_mb=lambda wildcards: needs.rdm_disk_mb(concept_count()),
    params:
        distance=study.design["distance"],
        code=CODE.statistics,
    script:
        "../scripts/write_rdm.py"


rule tabulate_similarity:
    """The paper's Table III, and each language's level."""
    input:
        spaces=ALL_SPACES,
        scores=SCORES,
        tests=[] if study.many else all_blocks("tests"),
        concepts=rules.tabulate_concepts.output,  # So that the table never comes without them.
    output:
        table=report("results/similarity.tsv", category="Tables"),
        levels="results/levels.tsv",
    log:
        "results/logs/tabulate_similarity/all.log",
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory(panel_mb),
        disk_mb=10,
        runtime=minutes(mb_a_minute=100),
    params:
        code=CODE.analyses,
    script:
        "../scripts/tabulate_similarity.py"


use rule tabulate_similarity as tabulate_tests with:
    input:
        spaces=ALL_SPACES,
        scores=SCORES,
        tests=all_blocks("tests"),
    output:
        table="results/tests.tsv",
    log:
        "results/logs/tabulate_tests/all.log",


rule compare_groups:
    """The means within and between groups of languages, and their differences."""
    input:
        spaces=ALL_SPACES,
        scores=SCORES,
    output:
        means="results/groups.tsv",
        differences="results/group_differences.tsv",
    log:
        "results/logs/compare_groups/all.log",
    localrule: NEEDS_GLOTTOLOG_HERE
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory(panel_mb),
        disk_mb=10,
        runtime=minutes(mb_a_minute=100),
    params:
        groups=verbatim(study.groups),
        code=CODE.analyses,
    script:
        "../scripts/compare_groups.py"


rule tabulate_words:
    """Each word's score, and its neighbours."""
    input:
        spaces=ALL_SPACES,
        scores=SCORES,
    output:
        words="results/words.tsv",
        neighbours="results/neighbours.tsv",
    log:
        "results/logs/tabulate_words/all.log",
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory(panel_mb),
        disk_mb=50,
        runtime=minutes(mb_a_minute=100),
    params:
        per_pair=10 if study.many else None,
        code=CODE.analyses,
    script:
        "../scripts/tabulate_words.py"


rule tabulate_corpora:
    """The paper's Table I."""
    input:
        facts=[corpus_file(code, "corpus.json") for code in study.trained],
        dumps=expand(
            "results/languages/{code}/dump.json",
            code=study.trained if study.source == "wikipedia" else [],
        ),
    output:
        table=report("results/corpora.tsv", category="Tables"),
    log:
        "results/logs/tabulate_corpora/all.log",
    localrule: True
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=200,
        disk_mb=1,
    params:
        languages=study.trained,
        source=study.source,
        skipped=from_users_files(skipped_files),
        code=CODE.analyses,
    script:
        "../scripts/tabulate_corpora.py"


rule tabulate_vectors:
    """Where each language's vectors came from, and the cost of each epoch."""
    input:
        vectors=ALL_VECTORS,
        spaces=ALL_SPACES,
    output:
        vectors="results/vectors.tsv",
        training="results/training.tsv",
    log:
        "results/logs/tabulate_vectors/all.log",
    localrule: True
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=500,
        disk_mb=1,
    params:
        languages=LANGUAGES,
        code=CODE.analyses,
    script:
        "../scripts/tabulate_vectors.py"


rule plot_similarity:
    """Draw an analysis's figures: here the paper's Fig. 1, the coverage and the cost of training."""
    input:
        **figure_tables("similarity"),
    output:
        figure_files("similarity"),
    log:
        "results/logs/plot_similarity/all.log",
    localrule: True
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=800,
        disk_mb=20,
    params:
        look=verbatim(study.look),
        code=CODE.analyses,
    script:
        "../scripts/plot_figures.py"


rule similarity:
    """The scores with their figure, the scores of words, and what was compared."""
    input:
        results=results_of("similarity"),
        corpora=[
            corpus_file(code, name)
            for code in study.trained
            for name in ("vocabulary.bin", "vocabulary.tsv", "forms.tsv", "corpus.json")
        ],
        vectors=ALL_VECTORS,
        spaces=SPACES,
        rdms=expand("results/languages/{code}/rdm.tsv", code=LANGUAGES),


rule tests:
    """The similarity table with its p-values, which a run of many languages leaves out."""
    input:
        results=results_of("tests"),
