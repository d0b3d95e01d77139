"""Estimates of a job's size, and of the memory, disk, threads and time that each stage needs.

The constants are fitted to the measurements in docs/performance.md, and err on the high side.
"""

import math
from collections.abc import Iterable, Mapping
from pathlib import Path

from semkin.io.errors import UserError

MB = 1e6
BASE_MB = 400  # Python, NumPy and numba.
GPU_HOST_MB = 12_000  # PyTorch, and a piece of the cells for each thread. Not measured.
SNAKEMAKE_MB = 300  # Its two processes on a node, of 120 MB each.
BASE_MINUTES = 30
MAX_PANEL_MB = 64_000
SAMPLE_TOKENS = 400_000

# Words, after stop words are removed, in a compressed byte of a dump, as in the long articles at
# the start of the English one. An export is nearly twice the size, as it holds every namespace.
TOKENS_PER_BYTE = {"legacy": 0.16, "exports": 0.09}


def distinct_words(tokens: float, min_count: int = 1) -> int:
    """Heaps' law, for the words that occur at least `min_count` times."""
    return math.ceil(min(tokens / min_count, 60 * (tokens / min_count) ** 0.56))


def cells(tokens: float, window: int) -> int:
    return math.ceil(min(2 * window * tokens, 2200 * (tokens * window / 15) ** 0.68))


def vocabulary_words(vocabulary_bytes: float) -> int:
    """An upper bound, since a stored word takes about 16 bytes with its count."""
    return math.ceil(vocabulary_bytes / 15)


def text_tokens(files: Iterable[Path]) -> int:
    """About how many words some files of text hold."""
    packed = (".gz", ".bz2", ".xz", ".zst", ".parquet")
    return sum(f.stat().st_size // (2 if f.suffix.lower() in packed else 6) for f in files)


def reader_mb(file_bytes: float) -> int:
    return math.ceil(BASE_MB + 1.5 * file_bytes / MB)


def tokenize_mb(file_bytes: float) -> int:
    """A dump reader, the cache of chunks, and a part's words."""
    return math.ceil(BASE_MB + 400 + 250 * distinct_words(file_bytes / 2) / MB)


def stream_mb(part_bytes: float) -> int:
    return math.ceil(BASE_MB + 300 + 300 * distinct_words(part_bytes / 4) / MB)


def count_mb(tokens: int, window: int, budget_mb: int) -> int:
    """The excerpt of the corpus, and a stripe's cells for each thread."""
    words = distinct_words(tokens, 50)  # The fewer there are, the larger a stripe is.
    stripes = count_threads(tokens) * 24 * cells(tokens, window) / max(words / 4000, 8)
    return math.ceil(BASE_MB + min(12 * tokens / MB, 1.05 * budget_mb) + stripes / MB)


def count_threads(tokens: int) -> int:
    return min(math.ceil(tokens / 5e6), 8)


def counts_disk_mb(tokens: float, window: int) -> int:
    return math.ceil(8 * cells(tokens, window) / MB)


def model_mb(words: int, dimensions: int) -> int:
    """GloVe's word and context vectors, with padding and biases. A checkpoint is as large."""
    return math.ceil(8 * words * (dimensions + 20) / MB)


def train_mb(words: int, dimensions: int) -> int:
    return math.ceil(BASE_MB + 1.1 * model_mb(words, dimensions) + 300 * words / MB)


def svd_mb(words: int, dimensions: int) -> int:
    """Two blocks of vectors with their spare columns, or else a small matrix several times over."""
    return math.ceil(BASE_MB + 250 + words * (11 * dimensions + 1100) / MB)


def change_mb(part_bytes: float, periods: int, threads: int) -> int:
    """The counting, then each word's means: in ten groups a period, and in up to 60 a thread."""
    tokens = math.ceil(part_bytes / 4)
    words = distinct_words(tokens, max(25, tokens // 2_000_000))
    means = 400 * words * (10 * periods + 60 * threads) / MB
    return max(stream_mb(part_bytes), count_mb(tokens, 10, 2048)) + math.ceil(means)


def train_disk_mb(words: int, dimensions: int) -> int:
    """A checkpoint, the one that replaces it, and the vectors."""
    return math.ceil(2.5 * model_mb(words, dimensions))


def train_threads(words: int) -> int:
    """Threads stay busy while there are about two blocks of words for each."""
    return min(max(words // 2000, 4), 32)


def rdm_disk_mb(concepts: int) -> int:
    return 1 + math.ceil(11 * concepts**2 / MB)


def documents_mb(collection_bytes: float) -> int:
    """Documents with their words, and then their keys, which are several for each word."""
    return math.ceil(BASE_MB + 10 * collection_bytes / MB)


def fitting_mb(collection_bytes: float) -> int:
    """The collections, and square matrices over the 2,048 pieces that are fitted."""
    return math.ceil(BASE_MB + 600 + 2 * collection_bytes / MB)


def matrices_mb(concepts: int, draws: int) -> int:
    """For work that holds whole RDMs, with the orders or masks of its draws."""
    return math.ceil(BASE_MB + (60 * concepts**2 + 40 * draws * concepts) / MB)


def panel_mb(space_bytes: float, pairs: int, concepts: int, draws: int) -> int:
    """Two sets of float64 rows for each space, the masks, and each pair's series."""
    series = 50 * pairs * (draws + concepts)
    return math.ceil(BASE_MB + (10 * space_bytes + 80 * draws * concepts + series) / MB)


def scores_mb(space_bytes: float, pairs: int, concepts: int, threads: int) -> int:
    """The rows in float64, a block of cells for each thread, and each pair's sums and series."""
    return math.ceil(BASE_MB + (2 * space_bytes + 200e6 * threads + 120 * pairs * concepts) / MB)


def minutes(input_bytes: float, mb_a_minute: float) -> int:
    return math.ceil(BASE_MINUTES + input_bytes / MB / mb_a_minute)


def training_minutes(
    count_bytes: float, updates_a_second: float, threads: int, glove: Mapping[str, int]
) -> int:
    """The speed is that of one thread at 300 dimensions. A cell takes about 8 bytes."""
    updates = count_bytes / 8 * glove["epochs"] * max(glove["dimensions"], 100) / 300
    return math.ceil(BASE_MINUTES + updates / (60 * updates_a_second * math.sqrt(threads)))


def refit_mb(stream_bytes: float, vector_bytes: float, window: int) -> int:
    """The job counts and trains in turn, beside the whole vectors and one set of adjusted rows."""
    return max(count_mb(int(stream_bytes / 4), window, 2048), BASE_MB) + math.ceil(
        12 * vector_bytes / MB
    )


def refit_disk_mb(stream_bytes: float, vector_bytes: float, window: int) -> int:
    return counts_disk_mb(stream_bytes / 4, window) + math.ceil(
        (stream_bytes + 4 * vector_bytes) / MB
    )


def refit_minutes(stream_bytes: float, threads: int, glove: Mapping[str, int]) -> int:
    """Seven fits, each on less text and for a quarter of the epochs, take under two trainings."""
    count_bytes = 8 * cells(stream_bytes / 4, glove["window"])
    return 2 * training_minutes(count_bytes, 4e6, threads, glove) + minutes(7 * stream_bytes, 100)


def check_draws(languages: int, concepts: int, draws: int) -> None:
    if (needed := panel_mb(0, math.comb(languages, 2), concepts, draws)) > MAX_PANEL_MB:
        raise UserError(
            f"{draws:,} draws of {concepts:,} concepts in {languages} languages would take about "
            f"{needed // 1000} GB of memory, and the limit is {MAX_PANEL_MB // 1000} GB. "
            "Ask for fewer draws."
        )
