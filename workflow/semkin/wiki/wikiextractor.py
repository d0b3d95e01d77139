"""Run wikiextractor as a program (it is AGPL, so it is never imported), and check on it.

Its templates stay unexpanded: that takes a second pass, and some versions evaluate what a page
holds. It can stall, and can lose articles in silence, such as all of a dump with no `siteinfo`.
"""

import html
import json
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import TextIO

from semkin.io.errors import UserError
from semkin.io.files import StrPath, open_text, scratch_folder, write_text
from semkin.io.progress import Progress, log
from semkin.wiki.dump import read_dumps

COMMAND = [sys.executable, "-m", "wikiextractor.WikiExtractor", "--no-templates", "--quiet"]
STALL_SECONDS = 900.0

_REMEDY = "Set corpus.extractor: semkin."


def extract(dumps: Sequence[StrPath], language: str, output: StrPath, processes: int = 1) -> None:
    """Write the dumps' articles as JSON Lines with `id`, `title` and `text`.

    The ids decide the articles' groups, which are then the same with either extractor.
    """
    with write_text(output) as stream, scratch_folder(output) as scratch:
        for dump in dumps:
            # It hangs on a truncated bz2 file and accepts truncated XML, so we read the dump first.
            expected = {article.title for article in read_dumps([dump], language)}
            _run(dump, scratch / "raw", processes)
            if lost := expected - _copy_articles(scratch / "raw", stream):
                raise UserError(
                    f"wikiextractor lost {len(lost):,} of the {len(expected):,} articles in "
                    f"{dump}, such as {min(lost)!r}. {_REMEDY}"
                )
            log.info("%s: all %s articles came through", dump, f"{len(expected):,}")


def _run(dump: StrPath, raw: Path, processes: int) -> None:
    options = ["--json", "--html-safe", "", "--processes", str(processes), "--output", "-"]
    with (
        raw.open("wb") as output,
        TemporaryFile("w+", errors="replace") as messages,
        subprocess.Popen(
            [*COMMAND, *options, Path(dump).absolute()],
            stdout=output,
            stderr=messages,
            start_new_session=True,
        ) as process,
    ):
        try:
            finished = _wait(process, raw)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)  # Its workers too.
        messages.seek(0)
        if not finished:
            raise UserError(f"wikiextractor stopped making progress on {dump}. {_REMEDY}")
        if process.returncode:
            raise UserError(
                f"wikiextractor failed on {dump}. {_REMEDY} It said:\n{messages.read()[-1000:]}"
            )


def _wait(process: subprocess.Popen[bytes], raw: Path) -> bool:
    """Return True when the process ends, or False once its output has stopped growing."""
    progress, size, quiet, step = Progress("bytes of text"), 0, 0.0, STALL_SECONDS / 100
    while quiet < STALL_SECONDS:
        try:
            process.wait(step)
        except subprocess.TimeoutExpired:
            grown = raw.stat().st_size - size
            size, quiet = size + grown, 0 if grown else quiet + step
            progress.advance(grown)
        else:
            return True
    return False


def _copy_articles(raw: Path, stream: TextIO) -> set[str]:
    """Copy the articles that have text, and return the titles of all."""
    titles = set()
    with open_text(raw) as lines:
        for line in filter(lambda line: line.endswith("}\n"), lines):
            record = json.loads(line)
            titles.add(title := html.unescape(record["title"]))
            if record["text"].strip():
                article = {"id": record["id"], "title": title, "text": record["text"]}
                stream.write(json.dumps(article, ensure_ascii=False) + "\n")
    return titles
