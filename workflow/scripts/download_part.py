from pathlib import Path

from semkin.io.jobs import run_job
from semkin.net.http import Client
from semkin.wiki.records import RecordedPart
from semkin.wiki.runs import download_part


def main(
    path: str, size: int, checksum: str, base_url: str, contact: str, connections: int, output: Path
) -> None:
    part = RecordedPart(name=output.name, path=path, size=size, checksum=checksum)
    download_part(Client(contact, connections), part, base_url, output)


run_job(main)
