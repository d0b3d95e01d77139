"""Fetch a list of articles, and their counterparts in other languages, from Wikipedia."""

from collections.abc import Sequence

from semkin.config.languages import wiki_code
from semkin.documents.reading import Document
from semkin.io.progress import Progress, log
from semkin.wiki.api import Api
from semkin.wiki.formulas import drop_formulas


def fetch_topics(
    api: Api, titles: Sequence[str], languages: Sequence[str]
) -> dict[str, list[Document]]:
    """`titles` are in the first language. An article that is lacking gets an empty document."""
    documents: dict[str, list[Document]] = {language: [] for language in languages}
    progress, seen = Progress("topics", len(titles)), set()
    for title in titles:
        progress.advance()
        first = api.article(languages[0], title) or {}
        topic = first.get("title", title)
        if (languages[0], topic) in seen:
            log.warning("%r is %r, which is in the list already", title, topic)
            continue
        links = {
            wiki_code(link["lang"]): link["title"]
            for link in first.get("langlinks", ())
            if "#" not in link["title"]  # A section of an article on a wider topic.
        }
        for language in languages:
            link = links.get(wiki_code(language))
            page = first if language == languages[0] else link and api.article(language, link)
            if not page or (language, page["title"]) in seen:  # Two topics in one article.
                documents[language].append(Document(topic, "", ""))
            else:
                text = drop_formulas(page["extract"])
                documents[language].append(Document(topic, page["title"], text))
                seen.add((language, page["title"]))
    return documents
