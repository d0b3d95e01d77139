from pathlib import Path

from semkin.glove.counting import count_cooccurrences
from semkin.io.jobs import run_job


def main(
    stream: Path, window: int, shard: int, shards: int, memory_mb: int, output: Path, threads: int
) -> None:
    count_cooccurrences(
        stream,
        output,
        window=window,
        shard=shard,
        shards=shards,
        threads=threads,
        budget=memory_mb << 20,
    )


run_job(main)
