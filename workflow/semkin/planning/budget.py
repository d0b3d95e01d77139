"""Say what a run on Wikipedia will download and need, before it starts."""

import shutil
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from semkin.io.files import StrPath
from semkin.io.progress import log
from semkin.planning import needs


class Budget(NamedTuple):
    """The download is exact; the fields after it are estimates."""

    language: str
    date: str
    parts: int
    download_mb: int
    tokens: int
    disk_mb: int
    memory_mb: int


def estimate_budget(
    language: str,
    date: str,
    sizes: Sequence[int],
    *,
    layout: str,
    max_tokens: int | None,
    min_count: int,
    glove: Mapping[str, int],
    count_memory_mb: int,
) -> Budget:
    tokens = round(sum(sizes) * needs.TOKENS_PER_BYTE[layout]) + 1
    tokens = min(tokens, max_tokens or tokens)
    words = glove["vocabulary_size"] or needs.distinct_words(tokens, min_count)
    download = -(-sum(sizes) // 10**6)
    disk = download + round(8 * tokens / needs.MB)  # Ids, once by part and once as a stream.
    disk += needs.counts_disk_mb(tokens, glove["window"])
    disk += needs.train_disk_mb(words, glove["dimensions"])
    memory = max(
        needs.stream_mb(4 * tokens),
        needs.count_mb(tokens, glove["window"], count_memory_mb),
        needs.train_mb(words, glove["dimensions"]),
    )
    return Budget(language, date, len(sizes), download, tokens, disk, memory)


def announce(budgets: Sequence[Budget], folder: StrPath) -> None:
    for b in budgets:
        size = _size(b.download_mb)
        log.info("note: %s, dump of %s: %d files, %s", b.language, b.date, b.parts, size)
    free, disk = shutil.disk_usage(folder).free / needs.MB, sum(b.disk_mb for b in budgets)
    log.info(
        "note: the download is %s; the run needs about %s of disk (%s is free), and %s of memory "
        "for its largest job",
        *map(_size, (sum(b.download_mb for b in budgets), disk, free)),
        _size(max(b.memory_mb for b in budgets)),
    )
    if disk > free:
        log.warning(
            "warning: unless much of that is there already, the disk will fill up. Use "
            "--directory on a larger one, or set wikipedia.max_parts."
        )


def _size(megabytes: float) -> str:
    return f"{megabytes / 1000:,.1f} GB" if megabytes >= 1000 else f"{megabytes:,.0f} MB"
