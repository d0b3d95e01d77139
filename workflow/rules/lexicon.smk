include: "functions/lexicon.smk"


rule induce_lexicon:
    """Find each bundled concept's word in every language, from aligned text."""
    input:
        checked(check_induction),
        parts=from_users_files(lambda wildcards: sum(induction_parts(wildcards), [])),
        streams=[] if FROM_DOCUMENTS else expand("results/work/{c}/stream.bin", c=study.trained),
        documents=DOCUMENT_FILES if FROM_DOCUMENTS else [],
        vocabularies=[corpus_file(code, "vocabulary.bin") for code in study.trained],
    output:
        lexicon=INDUCED,
        strengths="results/lexicon_strengths.tsv",
        summary="results/lexicon_summary.tsv",
    log:
        "results/logs/induce_lexicon/all.log",
    localrule: NO_SHARED_FOLDER
    conda:
        "../../envs/semkin.yaml"
    threads: 4
    resources:
        mem_mb=memory_for_inputs(6, 2 * LEMMATISER_MB),
        disk_mb=scaled_mb(2),
        runtime=minutes(mb_a_minute=20),
    params:
        script=python_script("induce_lexicon.py"),
        version=versions.INDUCTION,
        languages=LANGUAGES,
        sizes=from_users_files(lambda wildcards: list(map(len, induction_parts(wildcards)))),
        max_tokens=CORPUS["max_tokens"],
        min_counts=[language.setting("glove.min_count") for language in study.languages.values()],
        bundled=from_users_files(lambda wildcards: study.lexicon_digest),
    shell:
        "{params.script} --languages {params.languages} --parts {input.parts:q} "
        "--parts-per-language {params.sizes} --streams {input.streams:q} "
        "--documents {input.documents:q} --vocabularies {input.vocabularies:q} "
        "--max-tokens {params.max_tokens} --min-counts {params.min_counts} "
        "--lexicon {output.lexicon:q} --strengths {output.strengths:q} "
        "--summary {output.summary:q} --threads {threads} --log {log:q}"


rule lexicon:
    """The induced lexicon, to look over before anything trains."""
    input:
        checked(check_induction),
        results=results_of("lexicon"),
