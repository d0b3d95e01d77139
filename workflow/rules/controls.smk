include: "functions/controls.smk"


checkpoint measure_sets:
    """Find the size that every set of documents has in every language."""
    input:
        checked(check_controls, study),
        parts=from_users_files(lambda _: [file for c in study.trained for file in token_files(c)]),
        topics=lambda wildcards: topic_links(wildcards.sets),
    output:
        split="results/interim/splits/{sets}.json",
    log:
        "results/logs/measure_sets/{sets}.log",
    localrule: NO_SHARED_FOLDER
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory_for_inputs(0.5),
        disk_mb=1,
        runtime=minutes(mb_a_minute=100),
    params:
        script=python_script("measure_sets.py"),
        version=versions.CUTS,
        cutting={"max_tokens": CORPUS["max_tokens"], "seed": settings["seed"]},
    shell:
        "{params.script} --parts {input.parts:q} --topics {input.topics:q} --sets {wildcards.sets} "
        "--max-tokens {params.cutting[max_tokens]} --seed {params.cutting[seed]} "
        "--output {output.split:q} --log {log:q}"


rule cut_corpus:
    """Shuffle a language's words, or take some of its documents."""
    input:
        parts=from_users_files(lambda wildcards: token_files(wildcards.language)),
        topics=lambda wildcards: topic_links(
            CorpusName.parse(f"{wildcards.language}.{wildcards.cut}").sets
        ),
    output:
        tokens="results/work/{language}.{cut}/tokens/0.bin",
    log:
        "results/logs/cut_corpus/{language}.{cut}.log",
    wildcard_constraints:
        cut=design.CUT,
    localrule: NO_SHARED_FOLDER
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory(
            lambda job: needs.stream_mb(job.input.size) + math.ceil(job.input.size / needs.MB)
        ),
        disk_mb=scaled_mb(1),
        runtime=minutes(mb_a_minute=100),
    params:
        script=python_script("cut_corpus.py"),
        version=versions.CUTS,
        cutting={"max_tokens": CORPUS["max_tokens"], "seed": settings["seed"]},
    shell:
        "{params.script} --parts {input.parts:q} --topics {input.topics:q} "
        "--corpus {wildcards.language}.{wildcards.cut} --max-tokens {params.cutting[max_tokens]} "
        "--seed {params.cutting[seed]} --output {output.tokens:q} --log {log:q}"


checkpoint select_control_concepts:
    """Choose the run's concepts that have a vector in each of a control's corpora."""
    input:
        checked(check_controls, study),
        concepts="results/concepts.tsv",
        split=split_of,
        vocabularies=lambda wildcards: [
            corpus_file(corpus, "vocabulary.bin") for corpus in control_corpora(wildcards)
        ],
    output:
        concepts="results/interim/controls/{control}.tsv",
    log:
        "results/logs/select_control_concepts/{control}.log",
    localrule: True
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=1000,
        disk_mb=1,
    params:
        corpora=control_corpora,
        pairwise=study.pairwise,
        code=CODE.analyses,
    script:
        "../scripts/select_control_concepts.py"


rule score_control:
    """Score a control's conditions."""
    input:
        concepts="results/interim/controls/{control}.tsv",
        split=split_of,
        vectors=control_vectors,
        refits=control_refits,
    output:
        table="results/controls/{control}.tsv",
    log:
        "results/logs/score_control/{control}.log",
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory_for_inputs(2),
        disk_mb=1,
        runtime=minutes(mb_a_minute=20),
    params:
        conditions=control_conditions,
        design=study.design,
        code=CODE.analyses,
    script:
        "../scripts/score_control.py"


rule compare_equal_size:
    """Test the differences between pairs, and grow the tree, on corpora of equal size."""
    input:
        concepts="results/interim/controls/{control}.tsv",
        split=split_of,
        vectors=control_vectors,
        refits=control_refits,
    output:
        **{
            name: f"results/controls/{{control}}_{name}.tsv"
            for name in ("tree", "differences", "group_differences")
            if f"equal_size_{name}" in tables_of("equal_size")
        },
    log:
        "results/logs/compare_equal_size/{control}.log",
    wildcard_constraints:
        control="equal_size",
    localrule: NEEDS_GLOTTOLOG_HERE
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory_for_inputs(2),
        disk_mb=1,
        runtime=minutes(mb_a_minute=20),
    params:
        conditions=control_conditions,
        design=study.design,
        groups=verbatim(study.groups),
        code=CODE.analyses,
    script:
        "../scripts/compare_equal_size.py"


rule compare_halves:
    """Find how far two halves of the corpora agree on the words' scores."""
    input:
        concepts="results/interim/controls/{control}.tsv",
        split=split_of,
        vectors=control_vectors,
        refits=control_refits,
    output:
        table="results/controls/{control}_words.tsv",
    log:
        "results/logs/compare_halves/{control}.log",
    wildcard_constraints:
        control="ceiling",
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory_for_inputs(2),
        disk_mb=1,
        runtime=minutes(mb_a_minute=20),
    params:
        conditions=control_conditions,
        design=study.design,
        code=CODE.analyses,
    script:
        "../scripts/compare_halves.py"


use rule plot_similarity as plot_control with:
    input:
        "results/controls/{figure}.tsv",
        "results/corpora.tsv",
    output:
        report("results/figures/{figure}.png", category="Figures"),
        multiext("results/figures/{figure}", ".pdf", ".svg", ".tsv"),
        "results/interim/narrow/{figure}.svg",
    log:
        "results/logs/plot_control/{figure}.log",
    wildcard_constraints:
        figure="|".join(figure.name for figure in ANALYSES["controls"].figures),
    localrule: True


rule floor:
    """The scores of shuffled text."""
    input:
        results=results_of("floor"),


rule ceiling:
    """The scores of two halves of each corpus, and how far they agree on single words."""
    input:
        results=results_of("ceiling"),


rule equal_size:
    """The scores, their differences and the tree, with every corpus cut to the smallest's size."""
    input:
        results=results_of("equal_size"),


rule curve:
    """The scores against the size of the corpora."""
    input:
        results=results_of("curve"),


rule spread:
    """The scores from other seeds, and from disjoint sets of documents."""
    input:
        results=results_of("spread"),


rule controls:
    """All the controls that train again."""
    input:
        results=results_of("controls"),
