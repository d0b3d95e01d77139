"""Stream the articles of a MediaWiki XML dump as prose."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from lxml import etree

from semkin.io.files import StrPath
from semkin.io.progress import Progress
from semkin.io.threads import in_order
from semkin.wiki.export import damaged, read_batches
from semkin.wiki.text_elements import split_off_texts
from semkin.wiki.wikitext import Wiki

READ, KEPT, SKIPPED, DROPPED = "pages read", "pages kept", "pages skipped: ", "template dropped: "
MOST_TEMPLATE_NAMES = 50_000

_OTHER_TEMPLATES = f"{DROPPED}(others)"
_REDIRECT = re.compile(rb"\s*#redirect\s*(?::\s*)?\[\[", re.IGNORECASE)
_LOCAL_REDIRECT = re.compile(rb"\s*#[^\s\[]++\s*(?::\s*)?\[\[")


class Article(NamedTuple):
    title: str
    text: str
    page_id: str


def read_articles(
    path: StrPath, language: str, tally: Counter[str], threads: int = 1
) -> Iterator[Article]:
    """Yield a dump's articles in file order. The result does not depend on `threads`.

    Args:
        path: MediaWiki XML in UTF-8 or UTF-16: plain or compressed.
        language: The wiki's language, which chooses namespace aliases and inline templates.
        tally: Gains "pages read", "pages kept", "pages skipped: <reason>" and
            "template dropped: <name>". Once it has `MOST_TEMPLATE_NAMES` keys, new names
            are counted together as "(others)".
        threads: How many threads decompress and parse.

    Raises:
        UserError: If the file is missing, damaged or not a dump. Damage is found when the
            reader reaches it, so what was yielded is whole only once the iterator ends.
    """
    try:
        batches = read_batches(path, threads)
        first = next(batches)
        namespaces = _namespaces(_parse(first))
        read = partial(_read_batch, wiki=Wiki(language, namespaces), namespaces=namespaces)
        with closing(batches), ThreadPoolExecutor(threads) as pool:
            ahead = 2 * threads if threads > 1 else 0
            for articles, counts in in_order(pool, read, chain([first], batches), ahead):
                for key, times in counts.items():
                    full = len(tally) >= MOST_TEMPLATE_NAMES and key not in tally
                    tally[_OTHER_TEMPLATES if full and key.startswith(DROPPED) else key] += times
                yield from articles
    except etree.XMLSyntaxError as error:
        # The parser's line numbers count from the start of a batch, so they would mislead.
        raise damaged(path, re.sub(r",? line \d+|, column \d+|\n", "", error.msg)) from None
    except UnicodeDecodeError:
        raise damaged(path, "its text is not UTF-8") from None


def read_dumps(paths: Iterable[StrPath], language: str, threads: int = 1) -> Iterator[Article]:
    """Yield the articles of several files, with progress and no tally."""
    progress = Progress("articles")
    for path in paths:
        for article in read_articles(path, language, Counter(), threads):
            progress.advance()
            yield article


def _parse(batch: bytes) -> etree._Element:
    parser = etree.XMLParser(
        encoding="utf-8",
        huge_tree=True,
        resolve_entities=False,
        collect_ids=False,
        remove_comments=True,
        remove_pis=True,
    )
    return etree.fromstring(batch, parser)


def _namespaces(root: etree._Element) -> dict[str, int]:
    return {
        element.text: int(key)
        for element in root.iterfind("{*}siteinfo/{*}namespaces/{*}namespace")
        if element.text and re.fullmatch(r"-?\d{1,9}", key := element.get("key", ""))
    }


def _read_batch(
    batch: bytes, wiki: Wiki, namespaces: Mapping[str, int]
) -> tuple[list[Article], Counter[str]]:
    rest, text_starts = split_off_texts(batch)
    root = _parse(rest)
    schema = str(root.tag).removesuffix("mediawiki")
    starts = dict(zip(root.iter(f"{schema}text"), text_starts, strict=False))
    counts: Counter[str] = Counter()
    pages, sources = [], []
    for page in root.iter(f"{schema}page"):
        counts[READ] += 1
        fields = {child.tag: child for child in page}
        title, source, reason = _read_page(fields, schema, namespaces, starts)
        if reason:
            counts[SKIPPED + reason] += 1
        else:
            pages.append((title, _text(fields.get(f"{schema}id"))))
            sources.append(source)
    texts, dropped = wiki.prose(sources)
    articles = [
        Article(title, text, page_id)
        for (title, page_id), text in zip(pages, texts, strict=True)
        if text
    ]
    counts += {KEPT: len(articles), f"{SKIPPED}no prose": len(texts) - len(articles)}
    counts.update({DROPPED + name: times for name, times in dropped.items()})
    return articles, counts


def _read_page(
    fields: Mapping[Any, etree._Element],
    schema: str,
    namespaces: Mapping[str, int],
    starts: Mapping[etree._Element, memoryview],
) -> tuple[str, bytes, str | None]:
    """Return a page's title, its latest wikitext, and the reason to skip it, if there is one."""
    title, namespace = _text(fields.get(f"{schema}title")), _text(fields.get(f"{schema}ns"))
    prefix, colon, _ = title.partition(":")
    if namespace != "0" and (namespace or (colon and prefix in namespaces)):
        return title, b"", "other namespace"
    if f"{schema}redirect" in fields:
        return title, b"", "redirect"
    revision = {child.tag: child for child in fields.get(f"{schema}revision", ())}
    if _text(revision.get(f"{schema}model")) not in ("", "wikitext"):
        return title, b"", "not wikitext"
    source = b""
    if (text := revision.get(f"{schema}text")) is not None:
        source = b"".join((starts.get(text, b""), (text.text or "").encode()))
    # The oldest dumps mark a redirect only by a keyword, which may be in the wiki's language.
    redirect = (_REDIRECT if namespace else _LOCAL_REDIRECT).match(source)
    return title, source, "redirect" if redirect else None


def _text(element: etree._Element | None) -> str:
    return "" if element is None else (element.text or "").strip()
