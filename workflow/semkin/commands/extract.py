"""`semkin extract`: print a dump's articles as JSON Lines."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import cast

import orjson

from semkin.commands.arguments import add_threads
from semkin.io.progress import Progress, log

_TEMPLATES_SHOWN = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dump", help="MediaWiki XML: plain, .bz2 or .gz")
    parser.add_argument(
        "--language", required=True, help="the wiki's language code, such as it (required)"
    )
    add_threads(parser)


def main(dump: str, language: str, threads: int) -> None:
    # Nothing here multiplies matrices, and idle BLAS threads would spin on every core at first.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from semkin.wiki.dump import read_articles

    tally: Counter[str] = Counter()
    progress = Progress("articles")
    with _without("scipy.linalg"):  # numba would spend a quarter of the start-up on it, for BLAS.
        for article in read_articles(dump, language, tally, threads):
            record = {"title": article.title, "text": article.text}
            sys.stdout.buffer.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
            progress.advance()
    sys.stdout.buffer.flush()
    _summarise(tally)


@contextmanager
def _without(module: str) -> Iterator[None]:
    """Make an optional module seem absent, unless it is loaded already."""
    hidden = sys.modules.setdefault(module, cast(ModuleType, None)) is None
    try:
        yield
    finally:
        if hidden:
            del sys.modules[module]


def _summarise(tally: Counter[str]) -> None:
    from semkin.wiki.dump import DROPPED, KEPT, READ, SKIPPED

    for key in (READ, KEPT, *sorted(key for key in tally if key.startswith(SKIPPED))):
        log.info("%s: %s", key, f"{tally[key]:,}")
    dropped = Counter({key: times for key, times in tally.items() if key.startswith(DROPPED)})
    if dropped:
        commonest = ", ".join(
            f"{key.removeprefix(DROPPED)} ({times:,})"
            for key, times in dropped.most_common(_TEMPLATES_SHOWN)
        )
        log.info("templates dropped: %s, most often %s", f"{dropped.total():,}", commonest)
