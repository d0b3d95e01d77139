"""A user's list of Wikipedia articles."""

import csv
import re
from urllib.parse import unquote

from semkin.config.languages import wiki_code
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.readers.tables.lists import read_list
from semkin.readers.tables.tables import tidy

MAX_TITLES = 100_000

_ADDRESS = re.compile(r"https?://([^/.]+)[^/]*/wiki/([^#?\t]+)\S*")
_HEADING = "titles?|topics?"
_FORBIDDEN = re.compile(r"[\0-\x1f|<>\[\]{}]")  # MediaWiki allows these in no title.


def read_titles(path: StrPath, language: str) -> list[str]:
    """A title, or an article's address, to a line. A line that starts with # is a comment."""
    titles: dict[str, None] = {}
    for place, cells in read_list(path, _HEADING, language):
        title = "\t".join(cells).rstrip(",;\t ")
        if re.fullmatch('"(?:[^"]|"")*"', title):  # As a spreadsheet saves a comma.
            title = next(csv.reader([title]))[0].strip()
        if title.startswith("#"):
            continue
        if address := _ADDRESS.fullmatch(title):
            if wiki_code(address[1]) != wiki_code(language):
                raise UserError(
                    f"{place} is not an article in {language}. List articles of the first of "
                    "`languages`."
                )
            title = unquote(address[2])
        if len(title) > 255 or _FORBIDDEN.search(title):
            raise UserError(
                f"{place} is not a title. Give one to a line, or head their column 'title'."
            )
        if title := tidy(title.replace("_", " ")):
            titles[title] = None
        if len(titles) > MAX_TITLES:
            raise UserError(f"{path} has over {MAX_TITLES:,} titles. Use dumps for so many.")
    if not titles:
        raise UserError(f"{path} has no titles. Give one to a line.")
    return list(titles)
