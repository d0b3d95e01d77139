"""MediaWiki's XML dumps, with the prose of each article as a document."""

from collections.abc import Iterator

from semkin.readers.corpora.passages import Passage, Place, Source
from semkin.wiki.dump import read_articles


def read(source: Source) -> Iterator[Passage]:
    """An article's number stands for its line."""
    articles = read_articles(source.path, source.language, source.tally, source.threads)
    for number, article in enumerate(articles, 1):
        fields = {"id": article.page_id, "title": article.title}
        yield Passage(article.text, number, Place(skip=number - 1), True, number, fields)
