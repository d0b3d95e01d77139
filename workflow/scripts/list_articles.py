from pathlib import Path

from semkin.io.files import write_json
from semkin.io.jobs import run_job
from semkin.wiki.dump import read_dumps


def main(dumps: list[Path], language: str, output: Path, threads: int) -> None:
    articles = read_dumps(dumps, language, threads)
    write_json({article.page_id: article.title for article in articles}, output)


run_job(main)
