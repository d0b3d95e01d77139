from pathlib import Path

from semkin.io.jobs import run_job
from semkin.net.http import Client
from semkin.wiki.runs import DumpLayout, find_run


def main(
    language: str,
    layout: DumpLayout,
    date: str,
    base_url: str,
    contact: str,
    connections: int,
    output: Path,
) -> None:
    client = Client(contact, connections)
    find_run(client, language, base_url=base_url, layout=layout, date=date).record(output)


run_job(main)
