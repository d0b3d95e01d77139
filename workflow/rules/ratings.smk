from semkin.analyses.ratings import rating_files


rule rate_vectors:
    """Score each language's vectors against people's ratings of word pairs."""
    input:
        ratings=users_files(lambda wildcards: rating_files(study)),
        lexicon=LEXICON_FILES,
        vectors=ALL_VECTORS,
    output:
        table=report("results/ratings.tsv", category="Tables"),
        pairs="results/rated_pairs.tsv",
    log:
        "results/logs/rate_vectors/all.log",
    localrule: NO_SHARED_FOLDER
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory_for_inputs(1, LEMMATISER_MB),
        disk_mb=100,
        runtime=minutes(mb_a_minute=100),
    params:
        languages=LANGUAGES,
        setting=verbatim(settings["ratings"]),
        sha256=from_users_files(lambda wildcards: fingerprint(rating_files(study))),
        path=LEXICON_PATH,
        lexicon=LEXICON_DIGEST,
        code=CODE.analyses,
    script:
        "../scripts/rate_vectors.py"


use rule plot_similarity as plot_ratings with:
    input:
        **figure_tables("ratings"),
    output:
        figure_files("ratings"),
    log:
        "results/logs/plot_ratings/all.log",
    localrule: True


rule ratings:
    """How well each language's vectors agree with the tables that the setting `ratings` names."""
    input:
        results=results_of("ratings"),
        pairs=rules.rate_vectors.output.pairs,
