"""Train vectors on some text. `semkin train` calls this."""

import os
import re
import tempfile
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal

from semkin.config.languages import PATTERN, lineage, tidy_code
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
from semkin.readers.corpora.corpus import Strings
from semkin.readers.paths import find_files
from semkin.readers.vectors.reading import read_excerpt
from semkin.study import Study
from semkin.text.segmentation import UNSPACED
from semkin.text.stopwords import DEFAULT
from semkin.text.stream import build_stream
from semkin.text.tokens import tokenize_files
from semkin.vectors.source import MIN_DIMENSIONS, Source
from semkin.vectors.svd import Svd
from semkin.vectors.word_vectors import Vectors

_ONLY_FOR_GLOVE = ("epochs", "x_max", "learning_rate", "device")
_ITEMS_JUDGED = 20
# It starts as a path does, or ends in a wildcard or a file's extension.
_PATH = re.compile(r"^(?:~|\.{1,2}|[A-Z]:)?[/\\]\S|[/\\]\*+$|\S\.[a-z][a-z0-9]{1,6}$|\S\.[A-Z]{3}$")


def train(
    text: StrPath | Iterable[StrPath],
    language: str,
    *,
    output: StrPath | None = None,
    method: Literal["glove", "svd"] = "glove",
    lemmas: bool = False,
    forms: StrPath | None = None,
    stop_words: StrPath = DEFAULT,
    tokenized: bool = False,
    wrapped: bool | None = None,
    metadata: StrPath | None = None,
    select: Mapping[str, Any] | None = None,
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
        forms: a table of `form` and `word`, which overrules spelling and lemmas.
        stop_words: `semkin`, `nltk`, `none` or a file.
        metadata: a table with a row for each file or record.
        select: the conditions that a text's fields must meet, as in `{"year": {"from": 1840}}`.
        glove: `dimensions`, `window`, `min_count`, `vocabulary_size` and, for GloVe alone,
            `epochs`, `x_max`, `learning_rate` and `device`, as in the workflow's settings.
    """
    if not re.fullmatch(PATTERN, language := tidy_code(language)):
        raise UserError(f"{language!r} is not a language code, such as en or pt-BR.")
    corpus = {"stop_words": str(stop_words), "lemmas": lemmas, "tokenized": tokenized}
    reading = {"wrapped": wrapped, "metadata": metadata and str(metadata)}
    reading["forms"] = forms and str(forms)
    selection = {"select": {language: select}} if select else {}
    given: dict[str, Any] = {"languages": [language], "corpus": corpus | reading | selection}
    given |= {"method": method, "glove": glove, "check_languages": check_languages}
    sources = text_sources(text)
    study = Study(given | ({} if seed is None else {"seed": seed}), texts=[sources])
    settings, chosen = study.settings, study.languages[language]
    options, with_glove = settings["glove"], settings["method"] == "glove"
    if not with_glove and (unused := [name for name in _ONLY_FOR_GLOVE if name in glove]):
        log.warning("warning: %s is a setting of GloVe, and SVD does not use it", unused[0])
    target = None if output is None else user_path(output)
    checkpoint = Path(f"{target}.checkpoint") if target and with_glove else None
    lists = (user_path(str(stop_words).replace("{language}", code)) for code in lineage(language))
    tables = filter(None, [chosen.metadata, chosen.forms_file])
    _check_outputs(target, checkpoint, [*chosen.texts, *lists, *tables])
    tokenizer = chosen.tokenizer
    if with_glove:
        if options["device"] == "cuda":
            require_gpu(options["dimensions"])
        study.check_training()
    study.check_corpora()

    with _work_folder(target) as folder:
        tokens, stream, counts = (Path(folder, name) for name in ("tokens", "stream", "counts"))
        tokenize_files(chosen.corpus, tokens, tokenizer, threads=threads)
        vocabulary, _ = build_stream(
            [tokens],
            stream,
            min_count=chosen.setting("glove.min_count"),
            vocabulary_size=options["vocabulary_size"],
            form_table=chosen.form_table,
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


def text_sources(text: StrPath | Iterable[StrPath]) -> Sequence[Path | Strings]:
    """Strings are paths if at least half of the first ones look like paths, and else documents.

    So a path is read or refused, and never trained on as if it were text.
    """
    if isinstance(text, str | os.PathLike):
        if len(str(text)) > 255 and len(str(text).split()) > 10:
            raise UserError("A single string is a path. Give documents in a list, as [text].")
        return find_files(str(text))
    if isinstance(text, Mapping):
        raise UserError(
            "The text is a mapping, of which only the keys would be read. Give its documents or "
            "its paths, as in text.values()."
        )
    items = iter(text)
    first = list(islice(items, _ITEMS_JUDGED))
    if not first:
        raise UserError("There is no text to train on. Give a path, or some documents.")
    if 2 * sum(map(_looks_like_a_path, first)) < len(first):
        return [Strings(chain(first, items))]  # type: ignore[arg-type]
    return [file for path in chain(first, items) for file in find_files(str(path))]


def _looks_like_a_path(item: object) -> bool:
    if not isinstance(item, str):
        return isinstance(item, os.PathLike)
    if not item or len(item) > 4096 or "\n" in item or "\0" in item:
        return False
    # A name with no space and no script that does without them would be a document of one word.
    one_word = len(item.split()) == 1 and not UNSPACED.search(item)
    shaped = len(item.split()) < 10 and _PATH.search(item)
    return one_word or bool(shaped) or os.path.exists(user_path(item))  # noqa: PTH110


def _check_outputs(target: Path | None, checkpoint: Path | None, inputs: Sequence[StrPath]) -> None:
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
