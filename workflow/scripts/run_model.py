from pathlib import Path

from semkin.io.jobs import run_job
from semkin.io.tables import read_records
from semkin.vectors.models import LanguageModel, save_states


def main(
    name: str,
    revision: str,
    layers: list[int],
    device: str,
    word_list: Path,
    output: Path,
    threads: int,
) -> None:
    model, words = LanguageModel(name, device, revision or None), dict[str, list[str]]()
    for record in read_records(word_list):
        words.setdefault(record["language"], []).append(record["word"])
    save_states({code: model.run(words[code], code, layers, threads) for code in words}, output)


run_job(main)
