include: "functions/report.smk"


rule find_examples:
    """Lines of one corpus for the words that the report shows."""
    input:
        index="results/languages/{language}/positions.bin",
        tables=[f"results/{table.file}" for table in TABLES.values()],
        texts=from_users_files(quoted_files),
    output:
        lines="results/interim/examples/{language}.tsv",
    log:
        "results/logs/find_examples/{language}.log",
    localrule: True
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=1500,
        disk_mb=50,
    params:
        analyses=[analysis.name for analysis in CHOSEN],
        tables=list(TABLES),
        lines=settings["figures"]["examples"],
        corpora=len(QUOTED),
        code=CODE.page,
    script:
        "../scripts/find_examples.py"


rule write_report:
    """The report on the run's analyses, with their tables for LaTeX."""
    input:
        tables=[f"results/{table.file}" for table in TABLES.values()],
        pictures=[f"results/{f.file_of('svg')}" for f in FIGURES.values()],
        data=[f"results/{f.file_of('tsv')}" for f in FIGURES.values()],
        narrow=[f"results/{f.narrow_file}" for f in FIGURES.values()],
        examples=expand("results/interim/examples/{language}.tsv", language=QUOTED),
        facts=[corpus_file(code, "corpus.json") for code in study.trained],
        induced=[INDUCED] if study.induces else [],
    output:
        page=report("results/report.html", category="Report"),
        latex=[f"results/latex/{name}.tex" for name, table in TABLES.items() if table.labels],
    log:
        "results/logs/write_report/all.log",
    localrule: True
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=1500,
        disk_mb=50,
    params:
        analyses=[analysis.name for analysis in CHOSEN],
        tables=list(TABLES),
        trained=study.trained,
        look=verbatim(study.look),
        settings=verbatim(provenance.shareable(settings)),
        versions=lambda wildcards: provenance.versions(conda=study.conda),
        lexicon=from_users_files(lambda wildcards: study.lexicon_digest),
        code=CODE.page,
    script:
        "../scripts/write_report.py"


RESULTS = Path(rules.write_report.output.page).parent  # A module's prefix may have moved it.
