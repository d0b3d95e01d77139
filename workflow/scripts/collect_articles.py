from pathlib import Path

from semkin.documents.reading import Document, write_documents
from semkin.io.files import read_json
from semkin.io.jobs import run_job
from semkin.wiki.dump import read_dumps


def main(dumps: list[Path], topics: Path, language: str, output: Path, threads: int) -> None:
    topic_of, articles = read_json(topics)[language], read_dumps(dumps, language, threads)
    linked = (a for a in articles if a.page_id in topic_of)
    write_documents((Document(topic_of[a.page_id], a.title, a.text) for a in linked), output)


run_job(main)
