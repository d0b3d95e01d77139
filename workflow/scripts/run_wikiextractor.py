from pathlib import Path

from semkin.io.jobs import run_job
from semkin.wiki.wikiextractor import extract


def main(dumps: list[Path], language: str, output: Path, threads: int) -> None:
    extract(dumps, language, output, threads)


run_job(main)
