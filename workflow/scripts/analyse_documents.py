from pathlib import Path
from typing import Any

from semkin.documents.features.collection import Collection
from semkin.documents.features.texts import Analyser
from semkin.documents.pairing.ids import with_paired_topics
from semkin.documents.reading import join_topics, read_documents, write_documents
from semkin.io.jobs import run_job


def main(
    *stop_words: str,
    files: list[Path],
    language: str,
    selections: dict[str, Any],
    tokenized: bool,
    stemmer: str,
    pairs: list[Path],
    paired_as: str,
    documents: Path,
    collection: Path,
) -> None:
    read = read_documents(files, language, **selections[language])
    joined = (
        with_paired_topics(language, read, pairs, paired_as) if paired_as else join_topics(read)
    )
    analyser = Analyser(language, tokenized, list(stop_words), stemmer or None)
    Collection.analyse(joined, analyser).save(collection)
    write_documents(joined, documents)


run_job(main)
