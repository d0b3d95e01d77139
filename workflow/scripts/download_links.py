from pathlib import Path

from semkin.io.jobs import run_job
from semkin.net.download import download
from semkin.net.http import Client
from semkin.wiki.runs import DumpLayout, find_run


def main(
    language: str, table: DumpLayout, base_url: str, contact: str, connections: int, output: Path
) -> None:
    client = Client(contact, connections)
    part = find_run(client, language, base_url=base_url, layout=table).parts[0]
    download(client, part.url, output, checksum=part.checksum, size=part.size)


run_job(main)
