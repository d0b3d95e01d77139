"""Where a language's vectors are: a path or an address, and perhaps one file in a zip there."""

import re
from typing import NamedTuple

from semkin.config.languages import wiki_code
from semkin.io.files import StrPath, user_path

_ADDRESS = re.compile("https?://")
_FASTTEXT_NAME = re.compile(r"(?<![^/\\#])(?:cc|wiki)\.\{language\}\.")


class Location(NamedTuple):
    """`glove.6B.zip#glove.6B.300d.txt` names the `member` of the zip archive `file`."""

    file: str
    member: str = ""

    @property
    def is_address(self) -> bool:
        return bool(_ADDRESS.match(self.file))

    def __str__(self) -> str:
        return f"{self.file}#{self.member}" if self.member else self.file


def split_member(source: StrPath) -> Location:
    """A path that exists is never split, so the names of files and folders may hold a `#`."""
    text = str(source)
    if _ADDRESS.match(text):
        return Location(*text.split("#", 1))
    for mark in () if user_path(text).exists() else re.finditer("#", text):
        if user_path(text[: mark.start()]).is_file():
            return Location(text[: mark.start()], text[mark.end() :])
    return Location(text)


def locate(template: str, language: str) -> Location:
    """Fill in `{language}`. fastText names its files after the Wikipedias: `cc.no` for `nb`."""
    given = split_member(template.replace("{language}", language))
    if not _FASTTEXT_NAME.search(template) or user_path(given.file).is_file():
        return given
    code = wiki_code(language).replace("-", "_")
    published = split_member(template.replace("{language}", code))
    return published if published.is_address or user_path(published.file).is_file() else given
