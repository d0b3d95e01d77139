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
    return job.threads * needs.matrices_mb(concept_count(), DRAWS)


def panel_mb(job):
    return needs.panel_mb(job.input.size, PAIRS, concept_count(), DRAWS)


def scores_mb(job):
    return needs.scores_mb(job.input.size, PAIRS, concept_count(), job.threads)
