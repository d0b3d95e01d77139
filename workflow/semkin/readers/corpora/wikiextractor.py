"""wikiextractor's files, with each article between `<doc id="…" title="…">` and `</doc>`."""

import html
import re
from collections.abc import Iterator

from semkin.io.errors import UserError
from semkin.readers.corpora.passages import Passage, Place, Source, read_lines

_ATTRIBUTE = re.compile(r' (\w+)="(.*?)"(?= \w+="|\s*>)')  # A title's quotation marks are bare.


def read(source: Source) -> Iterator[Passage]:
    lines = (found for found in read_lines(source) if found[2].strip())
    for number, offset, opening in lines:
        if not re.fullmatch(r"\s*<doc\b.*>\s*", opening):
            raise UserError(f"{source.path}, line {number} is outside any <doc>. Remove it.")
        fields = {name.lower(): html.unescape(value) for name, value in _ATTRIBUTE.findall(opening)}
        text, line = [], ""
        for _, _, line in lines:
            if line.strip() == "</doc>" or line.startswith("<doc id="):
                break
            text.append(html.unescape(line))
        if line.strip() != "</doc>":
            raise UserError(
                f"{source.path}, line {number}: this <doc> is never closed. Extract the file again."
            )
        repeats_title = bool(text) and text[0].strip() == fields.get("title")
        yield Passage("".join(text[repeats_title:]), number, Place(offset), True, number, fields)
