"""Make a corpus from the files that a user names, with every check that can precede a long step."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice
from pathlib import Path
from typing import TypeVar

from semkin.io.errors import UserError
from semkin.io.files import StrPath, is_compressed, user_path
from semkin.io.progress import log
from semkin.readers.corpora import plain, wrapping
from semkin.readers.corpora.corpus import NO_ROW, Corpus, Strings, read_passages, reason_to_skip
from semkin.readers.corpora.formats import PLAIN, detect_format, refuse_markup
from semkin.readers.corpora.metadata import Selection, check_selection, field_value, meets
from semkin.readers.corpora.passages import Passage, Source

Item = TypeVar("Item")

_TRIED_FILES = 10  # The start of so many is read at once, which shows most mistakes.
_SAMPLES, _SAMPLE_CHARACTERS = 40, 1 << 14  # By which wrapping is judged.
_BLOCKS_TO_A_SAMPLE = 16  # So much of a compressed file is read through, since it cannot be sought.

_ABOUT_THE_CORPUS = re.compile(
    r"(?:(?i:readme)|LICEN[CS]E|COPYING|CHANGELOG|CITATION)(?:\.(?:md|txt|rst|cff))?"
)
# A download from the Leipzig Corpora Collection has tables beside its file of sentences.
_LEIPZIG = re.compile(
    r"(.+)-(?:sources|words|co_[ns]|inv_(?:so|w)|import|meta|\w+_\w+)\.(?:txt|sql)"
)
_TAGGED_WORD = re.compile(r"\S+[/_|]([A-Za-z.,][\w$*+-]{0,7})")


def open_corpus(
    files: Sequence[StrPath],
    language: str,
    *,
    wrapped: bool | None = None,
    tokenized: bool = True,
    metadata: StrPath | None = None,
    select: Selection | None = None,
    unit: str | None = None,
    whole_files: bool = False,
) -> Corpus:
    """Choose among the files, check their formats, and decide whether they are wrapped.

    Args:
        files: as `paths.find_files` gives them.
        wrapped: whether plain text runs on over line ends. If None, the corpus as a whole decides.
        tokenized: whether words may have tags on them, as in `dog/NN`.
        metadata, select, unit: as the settings of `corpus` with those names.
        whole_files: whether a plain file will be one document, so that wrapping hardly matters.
    """
    check_selection(select := select or {})
    if isinstance(files[0], Strings):
        if metadata or select:
            raise UserError("Strings have no fields to be selected by. Give files, or no `select`.")
        return Corpus(files, language)
    table = user_path(metadata) if metadata else None
    paths = [file if isinstance(file, Path) else Path(file) for file in files]
    corpus = _without_other_files(Corpus(paths, language, select=select, unit=unit, metadata=table))
    if table:
        corpus = _joined_with_metadata(corpus)
    formats = list(map(detect_format, corpus.files))
    one_of_each = dict(zip(formats, corpus.files, strict=True)).values()
    for file in dict.fromkeys([*spread(corpus.files, _TRIED_FILES), *one_of_each]):
        _check_start(file, language, tokenized)
    if select or unit:
        _check_fields(corpus)
    if wrapped is None:
        texts = [file for file, kind in zip(corpus.files, formats, strict=True) if kind is PLAIN]
        wrapped = _is_wrapped(texts, language, quietly=whole_files)
    return replace(corpus, wrapped=wrapped)


def spread(items: Iterable[Item], number: int) -> list[Item]:
    """At most `number` of the items, evenly spaced, in one pass that holds few of them."""
    kept, step = list[Item](), 1
    for index, item in enumerate(items):
        if not index % step:
            kept.append(item)
            if len(kept) == 4 * number:
                kept, step = kept[::2], 2 * step
    return kept if len(kept) <= number else [kept[n * len(kept) // number] for n in range(number)]


def listed(names: Collection[object]) -> str:
    """The first few names, for a message."""
    more = f" and {len(names) - 10:,} more" if len(names) > 10 else ""
    return ", ".join(map(str, islice(names, 10))) + more


def _without(corpus: Corpus, reasons: Sequence[str]) -> Corpus:
    """The corpus without the files that have a reason to be skipped."""
    files = [file for file, reason in zip(corpus.files, reasons, strict=True) if not reason]
    skipped = Counter(corpus.skipped) + Counter(filter(None, reasons))
    return replace(corpus.with_files(files), skipped=dict(skipped))


def _without_other_files(corpus: Corpus) -> Corpus:
    """Leave out a README, the metadata and the like, if they lie among the texts."""
    paths = [file if isinstance(file, Path) else Path(file) for file in corpus.files]
    names, table = {path.name for path in paths}, Path(corpus.metadata or "")

    def reason(path: Path) -> str:
        if (found := _LEIPZIG.fullmatch(path.name)) and f"{found[1]}-sentences.txt" in names:
            return "a Leipzig corpus's table"
        is_table = path.name == table.name and table.exists() and path.samefile(table)
        return "about the corpus" * bool(is_table or _ABOUT_THE_CORPUS.fullmatch(path.name))

    reasons = list(map(reason, paths))
    if all(reasons) or not any(reasons):
        return corpus
    others = [path for path, why in zip(paths, reasons, strict=True) if why]
    log.warning("note: not read as text of the corpus: %s", listed(others))
    return _without(corpus, reasons)


def _joined_with_metadata(corpus: Corpus) -> Corpus:
    """Find what the table's rows name, and leave out the files that it does not select."""
    table, files = corpus.table, list(map(Path, corpus.files))
    column = table.file_column(files)
    first = _start(files[0], corpus.language) if column == "id" else []
    if column is None or any(corpus.record_line(passage) for passage in first if passage.record):
        _match_records(corpus)
        return corpus
    corpus, lines = replace(corpus, file_column=column), list(table.lines_of_files(column, files))
    lacking = [file for file, line in zip(files, lines, strict=True) if not line]
    unused = {line: row[column] for line, row in table.rows.items() if row[column] != ""}
    for line in lines:
        unused.pop(line or 0, None)
    _warn_of_mismatches(table.source, "file", lacking, list(unused.values()))
    # Any other field is one of the records' own.
    headings = dict.fromkeys(table.names, "")
    select = {n: c for n, c in corpus.select.items() if field_value(headings, n) is not None}
    reasons = [
        reason_to_skip(table.rows[line], select) if line else NO_ROW * bool(select)
        for line in lines
    ]
    for name in corpus.select.keys() - select.keys():
        if not any(
            passage.record or passage.fields for passage in _start(files[0], corpus.language)
        ):
            raise _nothing_selected(corpus, {name: []}, table.names)
    if all(reasons):
        raise _nothing_selected(
            corpus, {n: [field_value(r, n) for r in table.rows.values()] for n in select}
        )
    for reason in sorted({reason for reason in reasons if reason.startswith("no usable")}):
        unusable = [file for file, why in zip(files, reasons, strict=True) if why == reason]
        log.warning("warning: %s has %s for %s", table.source, reason, listed(unusable))
    rest = {name: condition for name, condition in corpus.select.items() if name not in select}
    corpus = replace(_without(corpus, reasons), select=rest)
    # Unless it names the unit, the table has done its work, and reading need not depend on it.
    if corpus.unit and field_value(headings, corpus.unit) is not None:
        return corpus
    return replace(corpus, metadata=None, file_column=None)


def _match_records(corpus: Corpus) -> None:
    """Read the corpus through, to name the records with no row and the rows with no record."""
    used, lacking = set[int](), dict[str, None]()
    for passage, file, label, _ in replace(corpus, select={}, unit=None).read():
        if line := corpus.record_line(passage):
            used.add(line)
        elif not used and len(lacking) > 100_000:
            break
        else:
            lacking[label.name if label else f"{file}:{passage.record}".removesuffix(":0")] = None
    if not used:
        raise UserError(
            f"{corpus.table.source} names none of the files or records of the {corpus.language} "
            f"corpus, such as {next(iter(lacking), corpus.files[0])}. Give it a column `file` or "
            "`id` that does, with one row for each."
        )
    unused = [name for name, line in corpus.record_lines.items() if line not in used]
    _warn_of_mismatches(corpus.table.source, "record", lacking, unused)


def _warn_of_mismatches(
    table: str, kind: str, lacking: Collection[object], unused: Collection[object]
) -> None:
    if lacking:
        log.warning("warning: %s has no row for %s", table, listed(lacking))
    if unused:
        log.warning("warning: %s has rows with no %s: %s", table, kind, listed(unused))


def _check_fields(corpus: Corpus) -> None:
    """Read until a passage is selected and one has a unit, which is usually at once."""
    found = corpus.read()
    if not (first := next(found, None)):
        rows = dict(zip(corpus.files, corpus.file_rows, strict=True))
        everything = islice(replace(corpus, select={}).read(), 1000)
        fields = [corpus.fields_of(passage, rows[file] or {}) for passage, file, *_ in everything]
        names = {name: None for given in fields for name in given}
        values = {name: [field_value(given, name) for given in fields] for name in corpus.select}
        raise _nothing_selected(corpus, values, names)
    if corpus.unit and first.text.kind != "unit" and all(f.text.kind != "unit" for f in found):
        raise UserError(
            f"No text of the {corpus.language} corpus has a value for the unit {corpus.unit}. "
            "Name a field of its records, or a column of corpus.metadata."
        )


def _nothing_selected(
    corpus: Corpus, values: dict[str, list[object]], fields: Collection[str] = ()
) -> UserError:
    seen = []
    for name, found in values.items():
        if kinds := sorted({str(value)[:40] for value in found if value not in (None, "")}):
            seen.append(f"{name} has values such as {listed(spread(kinds, 10))}")
        else:
            seen.append(
                f"no text has a {name}, but there are the fields {listed(fields) or '(none)'}"
            )
        if kinds and all(meets(kind, corpus.select[name]) is None for kind in kinds):
            seen[-1] += ", but a range needs numbers, or dates such as 1862-04-03"
    why = "; ".join(seen) or "it has no text"
    return UserError(
        f"The selection for {corpus.language} matches nothing: {why}. "
        "Correct corpus.select (--select), or give corpus.metadata (--metadata)."
    )


def _start(file: StrPath, language: str) -> list[Passage]:
    """A file's first passages."""
    passages, size = [], 0
    for passage in read_passages(Source(file, language, Counter())):
        passages.append(passage)
        if (size := size + len(passage.text) + 100) > _SAMPLE_CHARACTERS:
            break
    return passages


def _check_start(file: StrPath, language: str, tokenized: bool) -> None:
    """Read the start of a file, so that a wrong format fails before any long step."""
    kind = detect_format(file)
    if kind.name == "mediawiki":  # Its reader takes a second to load.
        return
    text = "\n".join([p.text[:_SAMPLE_CHARACTERS] for p in _start(file, language)])
    if kind.scraped:
        refuse_markup(text, file)
    words = text.split()
    tagged = [found for word in words if (found := _TAGGED_WORD.fullmatch(word))] * (not tokenized)
    tags, kinds = {found[1] for found in tagged}, {found[0] for found in tagged}
    if len(tagged) > max(20, 0.7 * len(words)) and 5 * len(tags) < len(kinds):
        raise UserError(
            f"{file} has a tag on each word, as in {tagged[0][0][:40]}. Remove the tags or, to "
            "keep them as parts of the words, set corpus.tokenized: true (--tokenized)."
        )


def _is_wrapped(files: Sequence[StrPath], language: str, quietly: bool) -> bool:
    wrapped, doubt = wrapping.judge(_samples(files, language))
    if doubt and not quietly:
        log.warning(
            "warning: the %s corpus %s, so %s. To choose, set corpus.wrapped, or give `semkin "
            "train` --wrapped or --no-wrapped",
            *(language, doubt),
            "its lines are joined into paragraphs" if wrapped else "each line is a document",
        )
    return wrapped


def _samples(files: Sequence[StrPath], language: str) -> Iterator[tuple[str, float]]:
    """Stretches from all over some plain files, each with the share that it stands for."""
    sizes = [Path(file).stat().st_size for file in files]
    ends = list(accumulate(sizes))
    offsets = [(2 * n + 1) * sum(sizes) // (2 * _SAMPLES) for n in range(_SAMPLES * any(sizes))]
    for index, number in Counter(bisect_right(ends, offset) for offset in offsets).items():
        source = Source(files[index], language, Counter())
        starts = range(0, sizes[index], size := plain.BLOCK_BYTES)
        if len(starts) > number and not is_compressed(source.path):
            chosen = [starts[(2 * n + 1) * len(starts) // (2 * number)] for n in range(number)]
            sources = [source._replace(start=at, stop=at and at + size) for at in chosen]
            blocks = [next(plain.read_blocks(part))[1] for part in sources]
        else:
            whole = islice(plain.read_blocks(source), _BLOCKS_TO_A_SAMPLE * number)
            blocks = spread((text for _, text in whole), number)
        stretches = spread((piece for block in blocks for piece in _stretches(block)), number)
        length = sum(map(len, stretches))
        yield from ((piece, number / _SAMPLES * len(piece) / length) for piece in stretches)


def _stretches(text: str) -> Iterator[str]:
    """A text in pieces of whole lines."""
    start = 0
    while start < len(text):
        stop = text.find("\n", start + _SAMPLE_CHARACTERS) + 1 or len(text)
        yield text[start:stop]
        start = stop
