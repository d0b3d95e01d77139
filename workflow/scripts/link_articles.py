from pathlib import Path

from semkin.io.files import read_json, write_json
from semkin.io.jobs import run_job
from semkin.wiki.links import link_topics


def main(
    languages: list[str],
    titles: list[Path],
    tables: list[Path],
    max_topics: int | None,
    seed: int,
    output: Path,
) -> None:
    articles = dict(zip(languages, map(read_json, titles), strict=True))
    links = dict(zip(languages, tables, strict=True))
    write_json(link_topics(articles, links, max_topics, seed), output)


run_job(main)
