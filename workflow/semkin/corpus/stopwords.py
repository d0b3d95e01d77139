"""Stop lists: NLTK's frozen ones, a user's own, or none."""

import re
from pathlib import Path

from semkin.config.languages import lineage, resource_codes
from semkin.corpus.tokenizer import Tokenizer
from semkin.home import RESOURCES
from semkin.io.errors import UserError
from semkin.io.files import user_path
from semkin.io.progress import log
from semkin.sheets.lists import read_list

_BUNDLED = RESOURCES / "stopwords"
_COMMENT = re.compile(r"(?:^|\s)[#|]\s.*|^\s*#.+")  # Shell style, and Snowball's.
_HEADING = r"(?:stop[ -]?)?words?"
_HYPHENATED = re.compile(r"\w[-‐‑]\w")


def load_stop_words(choice: str, tokenizer: Tokenizer) -> list[str]:
    """Return the sorted stop words for `nltk`, `none` or a path that may hold `{language}`."""
    if choice.lower() == "none":
        return []
    codes = lineage(tokenizer.language)
    if choice.lower() == "nltk":
        bundled = (_BUNDLED / f"{code}.txt" for code in resource_codes(tokenizer.language))
        if not (path := next(filter(Path.exists, bundled), None)):
            raise UserError(
                f"NLTK has no stop list for {codes[0]}. Choose none or your own list's path, as in "
                f"corpus.stop_words: {{{codes[0]}: none}}, or with --stop-words for `semkin train`."
            )
        # A few lists hold phrases, which no single word matches.
        entries = [line for line in path.read_text("utf-8").split("\n") if len(line.split()) == 1]
    else:
        paths = [user_path(choice.replace("{language}", code)) for code in codes]
        entries = _read_entries(next(filter(Path.exists, paths), paths[0]), tokenizer)
    if not tokenizer.tokenized:
        # Both halves of "don't" are stop words, but neither half of "well-being" need be.
        if (skipped := list(filter(_HYPHENATED.search, entries))) and choice.lower() != "nltk":
            log.warning(
                "warning: %s: hyphenated entries are not used, such as %s", choice, skipped[0]
            )
        entries = [entry for entry in entries if not _HYPHENATED.search(entry)]
    return sorted({word for entry in entries for word in tokenizer.words(entry)})


def _read_entries(path: Path, tokenizer: Tokenizer) -> list[str]:
    entries = []
    for place, cells in read_list(path, _HEADING, tokenizer.language):
        line = _COMMENT.sub("", "\t".join(cells))
        # In tokenised text a comma can be a word, and so a stop word.
        for entry in re.split("\t" if tokenizer.tokenized else "[,;\t]", line):
            if len(entry.split()) > 1:
                raise UserError(
                    f"{place}: {entry.strip()[:60]!r} is several words. Give one stop word to a "
                    "line, and start a title or comment with '# '."
                )
            entries.append(entry)
    if not any(map(tokenizer.words, entries)):
        raise UserError(f"{path} holds no words. For no stop list, set corpus.stop_words: none.")
    return entries
