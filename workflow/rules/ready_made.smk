include: "functions/ready_made.smk"


rule download_vectors:
    """Fetch a language's published vectors."""
    input:
        checked(study.check_comparison),
    output:
        vectors="results/downloads/vectors/{language}.data",
    log:
        "results/logs/download_vectors/{language}.log",
    localrule: True
    conda:
        "../../envs/download.yaml"
    resources:
        connections=1,
        mem_mb=200,
        disk_mb=5000,
    params:
        script=python_script("download_vectors.py"),
        address=lambda wildcards: language_of(wildcards).address,
        server=SERVER,
    shell:
        "{params.script} --address={params.address:q} --connections {params.server[connections]} "
        "--output {output.vectors:q} --log {log:q}"


rule read_vectors:
    """Take the lexicon's words from ready-made vectors, and the commonest for translation."""
    input:
        checked(study.check_comparison),
        vectors=vector_file,
        counts=users_files(lambda wildcards: count_lists(language_of(wildcards))),
    output:
        vectors="results/languages/{language}/ready-made.bin",
    log:
        "results/logs/read_vectors/{language}.log",
    localrule: NO_SHARED_FOLDER
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory(lambda job: 1500),
        disk_mb=250,
        runtime=minutes(mb_a_minute=100),
    params:
        script=python_script("read_vectors.py"),
        version=versions.READY_MADE,
        source=of_language(vector_source),
        words=of_language(wanted_words),
        check=untracked(settings["check_languages"]),
    shell:
        "{params.script} --file {input.vectors:q} --member={params.source[member]:q} "
        "--address={params.source[address]:q} --sha256={params.source[sha256]} "
        "--counts={params.source[counts]:q} --language {wildcards.language} --check {params.check} "
        "--output {output.vectors:q} --log {log:q} -- {params.words:q}"
