from pathlib import Path

from semkin.io.jobs import run_job
from semkin.io.tables import read_records
from semkin.vectors.models import LanguageModel


def main(
    name: str, layers: list[int], device: str, word_list: Path, output: Path, threads: int
) -> None:
    words = [record["word"] for record in read_records(word_list)]
    LanguageModel(name, device).run(words, layers or None, threads).save(output)


run_job(main)
