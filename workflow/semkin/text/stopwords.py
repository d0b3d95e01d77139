"""Stop lists: the corrected default ones, NLTK's frozen ones, a user's own, or none."""

import re
from pathlib import Path

from semkin.config.languages import lineage, resource_codes
from semkin.home import RESOURCES
from semkin.io.errors import UserError
from semkin.io.files import user_path
from semkin.io.progress import log
from semkin.readers.tables.lists import read_list
from semkin.text.tokenizer import Tokenizer

DEFAULT = "semkin"

_APOSTROPHE = re.compile("['’]")
_BUNDLED = {DEFAULT: RESOURCES / "stopwords", "nltk": RESOURCES / "stopwords" / "nltk"}
_COMMENT = re.compile(r"(?:^|\s)[#|]\s.*|^\s*#.+")  # Shell style, and Snowball's.
_HEADING = r"(?:stop[ -]?)?words?"
_HYPHENATED = re.compile(r"\w[-‐‑]\w")


def bundled_list(name: str, language: str) -> Path | None:
    paths = (_BUNDLED[name] / f"{code}.txt" for code in resource_codes(language))
    return next(filter(Path.exists, paths), None)


def load_stop_words(choice: str, tokenizer: Tokenizer) -> list[str]:
    """The sorted keys for `semkin`, `nltk`, `none` or a path that may hold `{language}`."""
    name, language = choice.lower(), tokenizer.language
    if name in _BUNDLED and (path := bundled_list(name, language)):
        # A few lists hold phrases, which no single word matches.
        entries = [line for line in path.read_text("utf-8").split("\n") if len(line.split()) == 1]
    elif name == "nltk":
        raise UserError(
            f"NLTK has no stop list for {language}. Choose {DEFAULT}, none or your own list's "
            f"path, as in corpus.stop_words: {{{language}: none}}, or with --stop-words for "
            "`semkin train`."
        )
    elif name in (DEFAULT, "none"):
        return []
    else:
        paths = [user_path(choice.replace("{language}", code)) for code in lineage(language)]
        entries = _read_entries(next(filter(Path.exists, paths), paths[0]), tokenizer)
    if not tokenizer.tokenized:
        # Both halves of "don't" are stop words, but neither half of "well-being" need be.
        if (skipped := list(filter(_HYPHENATED.search, entries))) and name not in _BUNDLED:
            log.warning(
                "warning: %s: hyphenated entries are not used, such as %s", choice, skipped[0]
            )
        entries = [entry for entry in entries if not _HYPHENATED.search(entry)]
        # The halves are taken as written: "needn't" is read as "need not", yet "need" may stay.
        entries = [
            half
            for entry in entries
            for half in (_APOSTROPHE.split(entry) if len(tokenizer.runs(entry)) > 1 else [entry])
        ]
    return sorted({tokenizer.key(run) for entry in entries for run in tokenizer.runs(entry)})


def _read_entries(path: Path, tokenizer: Tokenizer) -> list[str]:
    entries = []
    for place, cells in read_list(path, _HEADING, tokenizer.language):
        line = _COMMENT.sub("", "\t".join(cells))
        # In tokenised text a comma can be part of a word.
        for entry in re.split("\t" if tokenizer.tokenized else "[,;\t]", line):
            if len(entry.split()) > 1:
                raise UserError(
                    f"{place}: {entry.strip()[:60]!r} is several words. Give one stop word to a "
                    "line, and start a title or comment with '# '."
                )
            entries.append(entry)
    if not any(map(str.strip if tokenizer.tokenized else tokenizer.runs, entries)):
        raise UserError(f"{path} holds no words. For no stop list, set corpus.stop_words: none.")
    return entries
