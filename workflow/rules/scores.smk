from semkin.planning.blocks import blocks_of_pairs

SCORES = "results/interim/scores.bin"
PAIRS = math.comb(len(LANGUAGES), 2)
DRAWS = settings["statistics"]["draws"]
PANEL_THREADS = 8 if study.many else 1
BLOCKS = {
    # Where jobs are few, each pair has its own, so that an edit to one language spares the rest.
    "tests": blocks_of_pairs(LANGUAGES, math.ceil(len(LANGUAGES) / 8)),
    "measures": blocks_of_pairs(LANGUAGES, 5),
}


def block_pairs(work):
    return lambda wildcards: BLOCKS[work][wildcards.block]


def block_spaces(work):
    def spaces(wildcards):
        codes = dict.fromkeys(code for pair in block_pairs(work)(wildcards) for code in pair)
        return expand("results/languages/{code}/space.bin", code=codes)

    return spaces


def block_threads(work):
    """A small block takes one, or it would wait until all the other jobs were done."""
    return lambda wildcards: 1 + len(block_pairs(work)(wildcards)) // 16


def all_blocks(work):
    return once_chosen([f"results/interim/{work}/{block}.bin" for block in BLOCKS[work]])


def matrices_mb(job):
    return job.threads * needs.matrices_mb(len(chosen_concepts().kept), DRAWS)


def panel_mb(job):
    return needs.panel_mb(job.input.size, PAIRS, len(chosen_concepts().kept), DRAWS)


def scores_mb(job):
    return needs.scores_mb(job.input.size, PAIRS, len(chosen_concepts().kept), job.threads)


rule score_pairs:
    """Score all the pairs at once, on all the concepts and without each in turn."""
    input:
        spaces=ALL_SPACES,
    output:
        scores=SCORES,
    log:
        "results/logs/score_pairs/all.log",
    conda:
        "../../envs/semkin.yaml"
    threads: PANEL_THREADS
    resources:
        mem_mb=memory(scores_mb),
        disk_mb=lambda wildcards: 1 + math.ceil(32 * PAIRS * len(chosen_concepts().kept) / needs.MB),
        runtime=minutes(mb_a_minute=10),
    params:
        languages=LANGUAGES,
        design=study.design,
        code=CODE.statistics,
    script:
        "../scripts/score_pairs.py"


rule permute_pairs:
    """Subsample and permute a block of pairs. Long jobs go first, so that no core idles at the end."""
    input:
        spaces=block_spaces("tests"),
    output:
        results="results/interim/tests/{block}.bin",
    log:
        "results/logs/permute_pairs/{block}.log",
    priority: 1
    conda:
        "../../envs/semkin.yaml"
    threads: block_threads("tests")
    resources:
        mem_mb=memory(matrices_mb),
        disk_mb=20,
        runtime=minutes(mb_a_minute=0.2),
    params:
        pairs=block_pairs("tests"),
        design=study.design,
        code=CODE.statistics,
    script:
        "../scripts/permute_pairs.py"
