from pathlib import Path

from semkin.io.jobs import run_job
from semkin.net.download import download
from semkin.net.http import Client


def main(address: str, connections: int, output: Path) -> None:
    download(Client("", connections, anonymous=True), address, output)


run_job(main)
