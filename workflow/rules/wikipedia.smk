include: "functions/wikipedia.smk"


checkpoint find_dump:
    """Resolve the wanted date to one complete run, and record it."""
    input:
        checked(study.check_corpora),
    output:
        record="results/languages/{language}/dump.json",
    log:
        "results/logs/find_dump/{language}.log",
    localrule: True
    conda:
        "../../envs/download.yaml"
    resources:
        connections=1,
        mem_mb=200,
        disk_mb=1,
    params:
        script=python_script("find_dump.py"),
        layout=WIKIPEDIA["layout"],
        date=WIKIPEDIA["date"],
        server=SERVER,
    shell:
        "{params.script} --language {wildcards.language} --layout {params.layout} --date {params.date} "
        "--base-url={params.server[base_url]:q} --contact={params.server[contact]:q} "
        "--connections {params.server[connections]} --output {output.record:q} --log {log:q}"


checkpoint announce_downloads:
    """Say how much will be downloaded, and what disk and memory the run needs."""
    input:
        records=expand("results/languages/{language}/dump.json", language=study.trained),
    output:
        budget="results/wikipedia.tsv",
    log:
        "results/logs/announce_downloads/all.log",
    localrule: True
    conda:
        "../../envs/download.yaml"
    resources:
        mem_mb=200,
        disk_mb=1,
    params:
        min_counts={c: study.languages[c].setting("glove.min_count") for c in study.trained},
        max_parts=WIKIPEDIA["max_parts"],
        limits={
            "layout": WIKIPEDIA["layout"],
            "max_tokens": settings["corpus"]["max_tokens"],
            "glove": settings["glove"],
            "count_memory_mb": settings["jobs"]["count_memory_mb"],
        },
        code=CODE.statistics,
    script:
        "../scripts/announce_downloads.py"


rule download_part:
    """Fetch and verify one file of a dump."""
    output:
        dump="results/downloads/{language}/{name}",
    log:
        "results/logs/download_part/{language}.{name}.log",
    localrule: True
    conda:
        "../../envs/download.yaml"
    resources:
        connections=1,
        mem_mb=200,
        disk_mb=lambda wildcards: math.ceil(dump_part(wildcards)["size"] / needs.MB),
    params:
        script=python_script("download_part.py"),
        part=dump_part,
        server=SERVER,
    shell:
        "{params.script} --path={params.part[path]:q} --size {params.part[size]} "
        "--checksum={params.part[checksum]:q} --base-url={params.server[base_url]:q} "
        "--contact={params.server[contact]:q} --connections {params.server[connections]} "
        "--output {output.dump:q} --log {log:q}"
