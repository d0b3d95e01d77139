include: "functions/topics.smk"


rule fetch_titles:
    """Fetch the listed articles, and their counterparts, through the MediaWiki API."""
    input:
        checked(documents.check),
        titles=ancient(users_files(lambda wildcards: [user_path(DOCUMENTS["titles"])])),
    output:
        documents=expand("results/downloads/titles/{code}.jsonl", code=LANGUAGES),
    log:
        "results/logs/fetch_titles/all.log",
    localrule: True
    conda:
        "../../envs/semkin.yaml"
    resources:
        connections=1,
        mem_mb=2000,
        disk_mb=500,
    params:
        script=python_script("fetch_titles.py"),
        version=versions.ARTICLES,
        titles=from_users_files(lambda wildcards: text_digest(repr(documents.titles()))),
        languages=LANGUAGES,
        address=verbatim(WIKIPEDIA["api_url"]),
        server=SERVER,
    shell:
        "{params.script} --titles {input.titles:q} --languages {params.languages} "
        "--address={params.address:q} --contact={params.server[contact]:q} "
        "--connections {params.server[connections]} --outputs {output.documents:q} --log {log:q}"


rule download_links:
    """Fetch a Wikipedia's table of Wikidata ids or language links."""
    output:
        table="results/downloads/{table,page_props|langlinks}/{language}.sql.gz",
    log:
        "results/logs/download_links/{language}.{table}.log",
    localrule: True
    conda:
        "../../envs/download.yaml"
    resources:
        connections=1,
        mem_mb=200,
        disk_mb=1000,
    params:
        script=python_script("download_links.py"),
        server=SERVER,
    shell:
        "{params.script} --language {wildcards.language} --table {wildcards.table} "
        "--base-url={params.server[base_url]:q} --contact={params.server[contact]:q} "
        "--connections {params.server[connections]} --output {output.table:q} --log {log:q}"


rule list_articles:
    """List the page ids and titles of a language's articles."""
    input:
        checked(study.check_corpora),
        dumps=dump_files,
    output:
        titles="results/work/{language}/titles.json",
    log:
        "results/logs/list_articles/{language}.log",
    localrule: NO_SHARED_FOLDER
    conda:
        "../../envs/semkin.yaml"
    threads: 4
    resources:
        mem_mb=memory_for_inputs(1 / 15),
        disk_mb=500,
        runtime=minutes(mb_a_minute=100),
    params:
        script=python_script("list_articles.py"),
        version=versions.ARTICLES,
        text=from_users_files(lambda wildcards: part_identities(wildcards.language)),
    shell:
        "{params.script} --dumps {input.dumps:q} --language {wildcards.language} "
        "--output {output.titles:q} --threads {threads} --log {log:q}"


rule link_articles:
    """Join the languages' articles into topics."""
    input:
        titles=expand("results/work/{code}/titles.json", code=LANGUAGES),
        tables=link_tables(LANGUAGES),
    output:
        topics="results/work/topics.json",
    log:
        "results/logs/link_articles/all.log",
    localrule: NO_SHARED_FOLDER
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory(lambda job: needs.reader_mb(8 * job.input.size)),
        disk_mb=100,
        runtime=minutes(mb_a_minute=100),
    params:
        script=python_script("link_articles.py"),
        version=versions.ARTICLES,
        linking={"languages": LANGUAGES, "most": DOCUMENTS["max_topics"], "seed": settings["seed"]},
        tables=link_identity(LANGUAGES),
    shell:
        "{params.script} --languages {params.linking[languages]} --titles {input.titles:q} "
        "--tables {input.tables:q} --max-topics {params.linking[most]} --seed {params.linking[seed]} "
        "--output {output.topics:q} --log {log:q}"


use rule link_articles as link_all_articles with:
    input:
        titles=expand("results/work/{code}/titles.json", code=study.trained),
        tables=link_tables(study.trained),
    output:
        topics="results/work/all-topics.json",
    log:
        "results/logs/link_articles/controls.log",
    localrule: NO_SHARED_FOLDER
    params:
        script=python_script("link_articles.py"),
        version=versions.ARTICLES,
        linking={"languages": study.trained, "most": None, "seed": 0},
        tables=link_identity(study.trained),


rule collect_articles:
    """Take the text of a language's linked articles from its dumps."""
    input:
        checked(study.check_corpora),
        dumps=dump_files,
        topics="results/work/topics.json",
    output:
        documents="results/work/{language}/linked.jsonl",
    log:
        "results/logs/collect_articles/{language}.log",
    localrule: NO_SHARED_FOLDER
    conda:
        "../../envs/semkin.yaml"
    threads: 4
    resources:
        mem_mb=memory(lambda job: 1000),
        disk_mb=scaled_mb(1),
        runtime=minutes(mb_a_minute=100),
    params:
        script=python_script("collect_articles.py"),
        version=versions.ARTICLES,
        text=from_users_files(lambda wildcards: part_identities(wildcards.language)),
    shell:
        "{params.script} --dumps {input.dumps:q} --topics {input.topics:q} "
        "--language {wildcards.language} --output {output.documents:q} --threads {threads} "
        "--log {log:q}"
