from pathlib import Path

from semkin.documents.encoder import Encoder
from semkin.documents.features.collection import with_passages
from semkin.documents.reading import read_documents
from semkin.io.jobs import run_job


def main(
    documents: Path, language: str, encoder: str, prompt: str, output: Path, threads: int
) -> None:
    texts = with_passages(read_documents([documents], language))
    Encoder(encoder, prompt).encode(texts, threads).save(output)


run_job(main)
