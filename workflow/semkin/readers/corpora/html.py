"""Web pages, each with its main text as one document. trafilatura finds that text."""

import logging
from collections.abc import Iterator

import trafilatura

from semkin.readers.corpora.passages import Passage, Place, Source, read_whole

# Of a page with little text, trafilatura would keep these too.
_FURNITURE = ["//nav", "//footer", "//*[@role='navigation']"]

logging.getLogger("trafilatura").setLevel(logging.CRITICAL)  # We count the pages without text.


def read(source: Source) -> Iterator[Passage]:
    """Menus, footers and readers' comments are left out. No link is followed."""
    page = read_whole(source.path)
    text = trafilatura.extract(page, include_comments=False, prune_xpath=_FURNITURE)
    yield Passage(text or "", 1, Place())
