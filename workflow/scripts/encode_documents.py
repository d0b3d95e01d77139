from pathlib import Path

from semkin.documents.encoder import SentenceEncoder
from semkin.documents.features.collection import with_passages
from semkin.documents.reading import read_documents
from semkin.io.jobs import run_job


def main(
    documents: Path,
    language: str,
    name: str,
    prompt: str,
    revision: str,
    output: Path,
    threads: int,
) -> None:
    texts = with_passages(read_documents([documents], language))
    encoder = SentenceEncoder(name, prompt, revision or None)
    encoder.encode(texts, language, threads).save(output, encoder)


run_job(main)
