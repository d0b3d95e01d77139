from semkin.analyses.change.design import check_periods


include: "functions/change.smk"


rule find_changes:
    """Compare the periods word by word, from their tokens, which are read into one vocabulary."""
    input:
        checked(check_periods, study),
        parts=of_periods(lambda wildcards: token_files(wildcards.corpus)),
        form_tables=ancient(users_files(of_periods(forms_files))),
    output:
        **tables_of("change"),
    log:
        "results/logs/find_changes/all.log",
    localrule: NO_SHARED_FOLDER
    conda:
        "../../envs/semkin.yaml"
    threads: threads_for_inputs(lambda input: min(2 + input.size // 200_000_000, 8))
    resources:
        mem_mb=memory(
            lambda job: LEMMATISER_MB
            + needs.change_mb(job.input.size, len(LANGUAGES), job.threads)
        ),
        disk_mb=lambda wildcards, input: 3 * needs.counts_disk_mb(input.size / 4, 10),
        runtime=minutes(mb_a_minute=100 / len(LANGUAGES)),
    params:
        script=python_script("find_changes.py"),
        version=versions.CHANGE,
        owners=of_periods(lambda w: [w.corpus] * len(token_files(w.corpus))),
        with_forms=of_periods(lambda w: [w.corpus] * len(forms_files(w))),
        text=of_periods(lambda w: [text_identity(w), forms_identity(language_of(w))]),
        min_count=settings["change"]["min_count"],
        max_tokens=CORPUS["max_tokens"],
        seed=settings["seed"],
    shell:
        "{params.script} --parts {input.parts:q} --owners {params.owners} "
        "--form-tables {input.form_tables:q} --with-forms {params.with_forms} "
        "--min-count {params.min_count} --max-tokens {params.max_tokens} --seed {params.seed} "
        "--output {output.change:q} --threads {threads} --log {log:q}"


use rule plot_similarity as plot_change with:
    input:
        **figure_tables("change"),
    output:
        figure_files("change"),
    log:
        "results/logs/plot_change/all.log",
    localrule: True


rule change:
    """Which words changed between the periods or varieties of one language. It needs no lexicon."""
    input:
        results=results_of("change"),
        examples=[corpus_file(code, "positions.bin") for code in study.trained],
