"""Lines of a corpus that hold a word, found by the index of positions and read from its files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import regex

from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import StrPath, is_compressed
from semkin.readers import sample
from semkin.readers.corpora.cleaning import repair_encoding
from semkin.readers.corpora.corpus import read_passages
from semkin.readers.corpora.labels import record_label
from semkin.readers.corpora.passages import TOKEN_SEPARATOR, Passage, Place, Source
from semkin.text import positions
from semkin.text.encoding import Split
from semkin.text.lookup import Trained
from semkin.text.tokenizer import Tokenizer
from semkin.text.tokens import splitters
from semkin.text.vocabulary import Vocabulary

WIDTH = 50  # Characters on each side of the word.

_CHUNK = re.compile(r"[^ \t\r\n\f\v]+")
_LETTERS = regex.compile(r"\p{L}(?:.*[\p{L}\p{M}])?")
_UNPRINTABLE = regex.compile(r"[\s\p{Cc}\p{Cs}]+")


class Example(NamedTuple):
    """One use of a word. `before + word + after` is a stretch of the text that is named `text`.

    `place` is the file and its line or row, with any id. In the sample it is chapter and verse.
    """

    text: str
    place: str
    before: str
    word: str
    after: str


class _Use(NamedTuple):
    form: str
    file: int
    text: int
    first_line: int  # Of its passage, in the file.
    labelled: bool  # Whether the passage is a record with a label, whose lines are told apart.
    place: Place
    line: int  # Within the passage, from 0.


class Concordance:
    """A corpus's index of positions. Relative paths of its files start from the run's `folder`."""

    def __init__(self, index: StrPath, folder: StrPath = "") -> None:
        self._saved, self._folder = store.Reader(index, positions.FORMAT), Path(folder)
        self.tokenizer = Tokenizer(**self._saved.facts["tokenizer"])
        self._splitters = splitters(self.tokenizer)
        self._words, self._forms = self._saved.words(), self._saved.words("forms")

    def examples(
        self, words: Iterable[str], lines: int, width: int = WIDTH
    ) -> dict[str, list[Example]]:
        """Up to `lines` examples of each word, from as many texts as there are, in corpus order.

        A word may be given in any of its forms. One that the corpus lacks has no examples.

        Raises:
            UserError: if a file that is needed has changed or gone since it was indexed.
        """
        chosen = {word: _spread_over_texts(self._uses(word), lines) for word in words}
        wanted = defaultdict[int, defaultdict[Place, list[_Use]]](lambda: defaultdict(list))
        for use in {use for uses in chosen.values() for use in uses}:
            wanted[use.file][use.place].append(use)
        found: dict[_Use, Example] = {}
        for file, places in wanted.items():
            for place, passage in self._passages(file, places):
                found |= {use: self._example(use, passage, width) for use in places[place]}
        return {word: [found[use] for use in uses] for word, uses in chosen.items()}

    def _uses(self, word: str) -> list[_Use]:
        stops, passages = self._saved.mapped("word_stops"), self._saved.mapped("passages")
        rows = [
            row
            for number in self._word_numbers(word)
            for row in self._saved.read(
                "uses", number and stops[number - 1], stops[number]
            ).tolist()
        ]
        uses = []
        for form, passage, line in sorted(rows, key=lambda row: row[1:]):
            file, text, first, labelled, *place = passages[passage].tolist()
            uses.append(_Use(self._forms[form], file, text, first, labelled, Place(*place), line))
        return uses

    def _word_numbers(self, word: str) -> set[int]:
        """The word with that name, or else those that the form or its spellings went to."""
        if word in self._by_name:
            return {self._by_name[word]}
        if word in self._forms:  # German `Macht` and `macht` belong to two words.
            return {self._form_words[self._forms.index(word)]}
        runs = self.tokenizer.runs("_".join(word.split()))
        key, of_form = self.tokenizer.key(runs[0]) if len(runs) == 1 else None, self._form_words
        if numbers := {of_form[form] for form, other in enumerate(self._keys) if other == key}:
            return numbers
        counts = zip(self._words, self._saved.read("counts").tolist(), strict=True)
        lemma = Trained(Vocabulary(counts, self.tokenizer)).find_form(word).word
        return {self._by_name[lemma]} if lemma in self._by_name else set()

    @cached_property
    def _by_name(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self._words)}

    @cached_property
    def _keys(self) -> list[str]:
        return self._saved.words("keys")

    @cached_property
    def _form_words(self) -> list[int]:
        return list(self._saved.read("form_words").tolist())

    @cached_property
    def _texts(self) -> list[str]:
        return self._saved.words("texts")

    def _passages(
        self, file: int, places: Mapping[Place, object]
    ) -> Iterator[tuple[Place, Passage]]:
        """Read a file's passages at these places: each by itself, or else all in one pass."""
        with self._file(file) as path:
            source = Source(path, self.tokenizer.language, Counter(), self._saved.facts["wrapped"])
            in_turn = {p for p in places if is_compressed(path) or not (p.start or p.stop)}
            missing = False
            for place in places.keys() - in_turn:
                there = read_passages(source._replace(start=place.start, stop=place.stop))
                try:
                    yield place, next(islice(there, place.skip, None))
                except (StopIteration, UserError):
                    missing = True
            passages = read_passages(source)
            while in_turn and (passage := next(passages, None)):
                if passage.place in in_turn:
                    in_turn.remove(passage.place)
                    yield passage.place, passage
        if missing or in_turn:
            raise self._changed(file)

    @contextmanager
    def _file(self, file: int) -> Iterator[Path]:
        if self._saved.facts["sample"]:  # Its file is among those that may be deleted.
            with TemporaryDirectory(prefix="semkin-") as folder:
                sample.write_sample(self.tokenizer.language, path := Path(folder, "sample.jsonl"))
                yield path
            return
        if not (path := self._path(file)).is_file():
            raise UserError(
                f"{path} is gone, and examples are read from the corpus's files. Put it back, or "
                "correct corpus.path and run again."
            )
        if path.stat().st_size != self._saved.mapped("file_sizes")[file]:
            raise self._changed(file)
        yield path

    def _path(self, file: int) -> Path:
        return self._folder / str(self._saved.facts["files"][file])

    def _changed(self, file: int) -> UserError:
        return UserError(f"{self._path(file)} has changed since the run read it. Run again first.")

    def _example(self, use: _Use, passage: Passage, width: int) -> Example:
        if passage.tokens is not None:
            parts = _in_tokens(passage.tokens.split(" "), use.form, self._splitters[1])
        else:
            parts = _in_text(passage, use, self._splitters[0])
        if not parts:
            raise self._changed(use.file)
        before, word, after = parts
        before, after = before[-4 * width :], after[: 4 * width]
        before, word, after = (_UNPRINTABLE.sub(" ", part) for part in (before, word, after))
        shown = _shortened(before[::-1], width)[::-1], word, _shortened(after, width)
        return Example(self._texts[use.text], self._place(use, passage), *shown)

    def _place(self, use: _Use, passage: Passage) -> str:
        if self._saved.facts["sample"]:
            return f"{passage.fields['topic'].partition('.')[2]}:{use.line + 1}"
        line = use.first_line + use.line * bool(passage.line_starts)
        label = record_label(passage.fields) if use.labelled else None
        name = passage.id or (label.name if label and label.name != self._texts[use.text] else "")
        return f"{self._saved.facts['files'][use.file]}:{line}" + f" ({name})" * bool(name)


def _spread_over_texts(uses: Sequence[_Use], lines: int) -> list[_Use]:
    """So many of the uses, evenly spaced, with no text's second before another's first."""
    by_text = defaultdict[int, list[int]](list)
    for number, use in enumerate(uses):
        by_text[use.text].append(number)
    shares, left = Counter[int](), lines
    while left > 0 and (texts := [t for t in by_text if shares[t] < len(by_text[t])]):
        shares.update(_evenly(texts, left))
        left -= len(texts)
    kept = [number for text, share in shares.items() for number in _evenly(by_text[text], share)]
    return [uses[number] for number in sorted(kept)]


def _evenly(items: Sequence[int], most: int) -> list[int]:
    most = min(most, len(items))
    return [items[(2 * n + 1) * len(items) // (2 * most)] for n in range(most)]


def _in_tokens(tokens: list[str], form: str, split: Split) -> tuple[str, str, str] | None:
    """The text before the first token that has the form, that token, and the text after it."""
    shown = [repair_encoding(token.partition(TOKEN_SEPARATOR)[0]) for token in tokens]
    for at, token in enumerate(tokens):
        if form in " ".join(split([token])).split():
            return " ".join([*shown[:at], ""]), shown[at], " ".join(["", *shown[at + 1 :]])
    return None


def _in_text(passage: Passage, use: _Use, split: Split) -> tuple[str, str, str] | None:
    """As `_in_tokens`, for the use's line and those around it that are of the same document."""
    starts = passage.line_starts
    lines = passage.text.split("\n") if starts or use.labelled else [passage.text]
    if use.line >= len(lines):
        return None
    near = range(max(use.line - 5, 0), min(use.line + 6, len(lines)))
    breaks = [row for row in near if starts and starts[row]]
    first = max([near.start, *(row for row in breaks if row <= use.line)])
    last = min([near.stop, *(row for row in breaks if row > use.line)])
    line, form = repair_encoding(lines[use.line]), use.form
    chunks = list(_CHUNK.finditer(line))
    # A chunk nearly always has its form as it is. If not, every chunk is tokenised in turn.
    for chunk in [*(chunk for chunk in chunks if form in chunk[0]), *chunks]:
        if form in " ".join(split([chunk[0]])).split():
            start, stop = (chunk.start() + at for at in _span(chunk[0], form))
            before = "\n".join([*lines[first : use.line], line[:start]])
            after = "\n".join([line[stop:], *lines[use.line + 1 : last]])
            return repair_encoding(before), line[start:stop], repair_encoding(after)
    return None


def _span(chunk: str, form: str) -> tuple[int, int]:
    """Where a form is in a chunk. An analyser's lemma may share only its start with the text."""
    alone = regex.search(rf"(?<![\p{{L}}\p{{M}}]){regex.escape(form)}(?![\p{{L}}\p{{M}}])", chunk)
    if alone:
        return alone.span()
    if form in chunk or len(chunk) > 3 * len(form) + 5:
        for size in range(len(form), 0, -1):
            if (start := chunk.find(form[:size])) >= 0:
                return start, start + size
    letters = _LETTERS.search(chunk)
    return letters.span() if letters else (0, len(chunk))


def _shortened(text: str, width: int) -> str:
    """At most `width` characters, without the half of a word where spaces part the words."""
    if len(text) > width and (space := text.rfind(" ", width // 2, width + 1)) > 0:
        width = space
    return text[:width].rstrip()
