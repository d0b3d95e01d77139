from pathlib import Path

from semkin.analyses.controls.cutting import corpora_of_parts
from semkin.analyses.controls.design import CorpusName
from semkin.io.jobs import run_job


def main(
    parts: list[Path],
    topics: list[Path],
    corpus: str,
    max_tokens: int | None,
    seed: int,
    output: Path,
) -> None:
    language, whole = next(corpora_of_parts(parts, max_tokens, topics))
    if cut := CorpusName.parse(corpus).cut:
        whole.write_cut(cut, seed, output)
    else:
        whole.write_shuffled(seed, language, output)


run_job(main)
