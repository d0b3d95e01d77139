from pathlib import Path

from semkin.io.jobs import run_job
from semkin.readers.sample import write_sample


def main(language: str, output: Path) -> None:
    write_sample(language, output)


run_job(main)
