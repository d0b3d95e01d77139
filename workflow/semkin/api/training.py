"""Train vectors on some text. `semkin train` is a front on this."""

import os
import re
import tempfile
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal

from semkin.config.languages import PATTERN, lineage, tidy_code
from semkin.config.settings import language_setting, load_settings
from semkin.glove import checkpoints
from semkin.glove.counting import count_cooccurrences
from semkin.glove.recipe import Recipe
from semkin.glove.tiles import Tiles
from semkin.glove.training import require_gpu
from semkin.glove.vectors import Glove
from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import StrPath, scratch_folder, user_path
from semkin.io.outputs import check_output
from semkin.io.progress import log
from semkin.readers.corpora import reading
from semkin.readers.paths import find_files
from semkin.readers.vectors.reading import read_excerpt
from semkin.text.choosing import choose_tokenizer
from semkin.text.identity import check_texts
from semkin.text.stopwords import DEFAULT
from semkin.text.stream import build_stream
from semkin.text.tokens import tokenize_files
from semkin.vectors.source import MIN_DIMENSIONS, Source
from semkin.vectors.svd import Svd
from semkin.vectors.word_vectors import Vectors

_ONLY_FOR_GLOVE = ("epochs", "x_max", "learning_rate", "device")
_ITEMS_JUDGED = 20


def train(
    text: StrPath | Iterable[StrPath],
    language: str,
    *,
    output: StrPath | None = None,
    method: Literal["glove", "svd"] = "glove",
    lemmas: bool = False,
    stop_words: StrPath = DEFAULT,
    tokenized: bool = False,
    wrapped: bool | None = None,
    check_languages: bool = True,
    seed: int | None = None,
    threads: int = 1,
    **glove: Any,
) -> Vectors:
    """Make the vectors that the workflow would, given the same text and settings.

    Args:
        text: a file, folder or glob; several of those; or an iterable of strings that are one
            document each. That is read once, and need not fit in memory.
        output: a file to write the vectors to, in word2vec's text format. GloVe then keeps a
            checkpoint beside it, from which the same call resumes if it was interrupted.
        stop_words: `semkin`, `nltk`, `none` or a file.
        glove: `dimensions`, `window`, `min_count`, `vocabulary_size` and, for GloVe alone,
            `epochs`, `x_max`, `learning_rate` and `device`, as in the workflow's settings.
    """
    if not re.fullmatch(PATTERN, language := tidy_code(language)):
        raise UserError(f"{language!r} is not a language code, such as en or pt-BR.")
    given = {"method": method, "glove": glove}
    settings = load_settings(given | ({} if seed is None else {"seed": seed}))
    options, with_glove = settings["glove"], settings["method"] == "glove"
    if options["engine"] != "semkin":
        raise UserError(f"{options['engine']} runs only in the workflow. Remove `engine`.")
    if not with_glove and (unused := [name for name in _ONLY_FOR_GLOVE if name in glove]):
        log.warning("warning: %s is a setting of GloVe, and SVD does not use it", unused[0])
    sources, target = _sources(text), None if output is None else user_path(output)
    files = [source for source in sources if isinstance(source, Path)]
    checkpoint = Path(f"{target}.checkpoint") if target and with_glove else None
    lists = (user_path(str(stop_words).replace("{language}", code)) for code in lineage(language))
    _check_outputs(target, checkpoint, [*files, *lists])
    tokenizer = choose_tokenizer(
        language, stop_words=str(stop_words), lemmas=lemmas, tokenized=tokenized
    )
    if with_glove and options["device"] == "cuda":
        require_gpu(options["dimensions"])
    for file in files:
        reading.check_start(file, wrapped, tokenized)
    if check_languages:
        check_texts({language: sources})

    with _work_folder(target) as folder:
        tokens, stream, counts = (Path(folder, name) for name in ("tokens", "stream", "counts"))
        tokenize_files(sources, tokens, tokenizer, threads=threads, wrapped=wrapped)
        min_count = language_setting(settings, "glove", "min_count", language)
        vocabulary, _ = build_stream(
            [tokens],
            stream,
            tokenizer,
            min_count=min_count,
            vocabulary_size=options["vocabulary_size"],
        )
        count_cooccurrences(stream, counts, window=options["window"], threads=threads)
        recipe = Recipe.of(settings)
        source: Source = (
            Glove([counts], vocabulary, recipe, threads, checkpoint, options["device"])
            if with_glove
            else Svd(Tiles([counts]), vocabulary, recipe.dimensions, recipe.seed, threads)
        )
        made = source.vectors()
    if target:
        made.save_text(target)
    if checkpoint:
        checkpoint.unlink(missing_ok=True)
    return made


def _sources(text: StrPath | Iterable[StrPath]) -> Sequence[Path | reading.Texts]:
    """Strings are documents, unless at least half of the first ones name files or folders."""
    if isinstance(text, str | os.PathLike):
        if len(str(text)) > 255 and len(str(text).split()) > 10:
            raise UserError("A single string is a path. Give documents in a list, as [text].")
        return find_files(str(text))
    items = iter(text)
    first = list(islice(items, _ITEMS_JUDGED))
    if not first:
        raise UserError("There is no text to train on. Give a path, or some documents.")
    paths = sum(
        isinstance(item, os.PathLike) or (isinstance(item, str) and os.path.exists(item))  # noqa: PTH110
        for item in first
    )
    if 2 * paths < len(first):
        return [reading.Texts(chain(first, items))]  # type: ignore[arg-type]
    return [file for path in chain(first, items) for file in find_files(str(path))]


def _check_outputs(target: Path | None, checkpoint: Path | None, inputs: Sequence[Path]) -> None:
    if target:
        check_output(target, inputs, _is_word2vec_text)
    if checkpoint:
        check_output(checkpoint, inputs, partial(store.is_stored, form=checkpoints.FORMAT))


def _is_word2vec_text(path: Path) -> bool:
    if zipfile.is_zipfile(path):
        return False
    try:
        found = read_excerpt(path, (), top=_ITEMS_JUDGED)  # Any text may start with two numbers.
    except UserError:
        return False
    return found.format == "word2vec text" and found.values.shape[1] >= MIN_DIMENSIONS


def _work_folder(target: Path | None) -> AbstractContextManager[StrPath]:
    """Counts can take gigabytes, so they go beside the output: /tmp may be memory."""
    return scratch_folder(target) if target else tempfile.TemporaryDirectory(prefix="semkin-")
