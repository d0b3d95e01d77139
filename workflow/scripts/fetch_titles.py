from pathlib import Path

from semkin.documents.reading import write_documents
from semkin.documents.topics.fetching import fetch_topics
from semkin.documents.topics.titles import read_titles
from semkin.io.jobs import run_job
from semkin.net.http import Client
from semkin.wiki.api import Api


def main(
    titles: Path,
    languages: list[str],
    address: str,
    contact: str,
    connections: int,
    outputs: list[Path],
) -> None:
    api = Api(Client(contact, connections), address, outputs[0].with_name("pages"))
    fetched = fetch_topics(api, read_titles(titles, languages[0]), languages)
    for documents, path in zip(fetched.values(), outputs, strict=True):
        write_documents(documents, path)


run_job(main)
