"""Share a corpus out among processes, so that they all finish reading at about the same time."""

import multiprocessing
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, TypeVar

from semkin.io.files import is_compressed
from semkin.readers.corpora import gutenberg, plain
from semkin.readers.corpora.corpus import Corpus, Strings
from semkin.readers.corpora.formats import detect_format
from semkin.readers.corpora.passages import read_head

Result = TypeVar("Result")

MOST_WORKERS = 4  # Each holds its own table of forms, and any analyser.
START_SECONDS = 0.4  # About how much later than the first process the others start to read.

_PACKED_TO = 0.25  # Of its size, as text usually is.


def share_out(corpus: Corpus, workers: int) -> list[Corpus]:
    """Cut a corpus into consecutive shares, as many as repay starting a process for each."""
    files = corpus.files
    # The workers of a caller's own pool may start no processes.
    if workers == 1 or isinstance(files[0], Strings) or multiprocessing.current_process().daemon:
        return [corpus]
    sizes = [Path(file).stat().st_size for file in files]
    ends, largest = list(accumulate(sizes)), files[sizes.index(max(sizes))]
    speed = 1e6 * detect_format(largest).speed * (_PACKED_TO if is_compressed(largest) else 1)
    lead = START_SECONDS * speed
    workers = min(workers, MOST_WORKERS, int(ends[-1] / (1.5 * lead)))
    cuts = {(0, 0), (len(files), 0)}  # Each is a file's number, and an offset in that file.
    for worker in range(1, workers):
        number = bisect_right(ends, at := int(lead + (ends[-1] - lead) * worker / workers))
        offset = at - ends[number] + sizes[number]
        if sizes[number] > 2 * plain.BLOCK_BYTES and _is_divisible(Path(files[number])):
            cuts.add((number, offset - offset % plain.BLOCK_BYTES))
        else:
            cuts.add((number + (2 * offset > sizes[number]), 0))
    return [
        replace(
            corpus.with_files(files[first : last + bool(stop)], first=not (first or start)),
            start=start,
            stop=stop,
        )
        for (first, start), (last, stop) in pairwise(sorted(cuts))
    ]


def in_processes(work: Callable[..., Result], jobs: Sequence[Sequence[Any]]) -> list[Result]:
    """Call `work` with each job's arguments at once: the first here, the rest in new processes."""
    # It starts new interpreters, and unlike multiprocessing never reruns the caller's script.
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(len(jobs) - 1, timeout=5)
    try:
        others = [pool.submit(work, *job) for job in jobs[1:]]
        return [work(*jobs[0]), *(other.result() for other in others)]
    finally:
        pool.shutdown(kill_workers=True)


def _is_divisible(file: Path) -> bool:
    if is_compressed(file) or not detect_format(file).divisible:
        return False
    return not gutenberg.is_book(read_head(file, 4096).decode(errors="ignore"))
