"""Pair up two collections of documents."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from semkin.config.languages import tidy_code
from semkin.documents.encoder import AUTO_PROMPT, SentenceEncoder
from semkin.documents.model import Model
from semkin.documents.pairing.pairs import Pair, find_pairs
from semkin.documents.reading import Document, read_documents
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.io.progress import log
from semkin.readers.corpora.corpus import Corpus
from semkin.readers.corpora.opening import open_corpus
from semkin.readers.paths import find_files
from semkin.text.identity import check_texts

Documents = StrPath | Mapping[str, str] | Iterable[str | Document]


def align(
    collections: Mapping[str, Documents] | Sequence[tuple[str, Documents]],
    *,
    false_share: float | None = None,
    model: StrPath | Model | None = None,
    encoder: str | None = None,
    encoder_prompt: str = AUTO_PROMPT,
    encoder_revision: str | None = None,
    metadata: StrPath | None = None,
    select: Mapping[str, Any] | None = None,
    check_languages: bool = True,
    seed: int = 1,
    threads: int | None = None,
) -> list[Pair]:
    """The documents of two collections that belong together, one to one and the surest first.

    Args:
        collections: Two languages, each with a path, a mapping from ids to texts, or an iterable
            of texts or `Document`s. A text with no id takes its number, from 1.
        false_share: The share of false pairs to accept, such as 0.05. By default a pair is kept
            if it is probably true.
        model: A model that the target `retrieval` fitted, or its path, as further evidence.
        encoder: A sentence encoder's name on Hugging Face or its folder, as further evidence.
        encoder_prompt: What to put before each text that `encoder` reads.
        metadata, select: Which texts of the files to read, as for `train`.
        encoder_revision: The branch, tag or commit of `encoder` on Hugging Face.
        check_languages: Whether to refuse files that are in another language than their code.
        threads: All cores by default. No result depends on it.
    """
    given = list(collections.items() if isinstance(collections, Mapping) else collections)
    if len(given) != 2:
        raise UserError(f"Pairs are made of two collections, not {len(given)}.")
    if false_share is not None and not 0 < false_share <= 1:
        raise UserError(f"The share of false pairs is {false_share}. Give one such as 0.05 for 5%.")
    if model is not None and not isinstance(model, Model):
        model = Model.load(model)
    documents, files = [], dict[str, Corpus]()
    for language, source in given:
        code = tidy_code(language)
        if isinstance(source, str | os.PathLike):
            found_files = find_files(os.fspath(source))
            files[code] = open_corpus(
                found_files, code, metadata=metadata, select=select, whole_files=True
            )
            documents.append((code, read_documents(files[code], code)))
        else:
            documents.append((code, _as_documents(source, code)))
    if check_languages:
        check_texts(files)
    pairing = find_pairs(
        documents,
        model=model,
        encoder=SentenceEncoder(encoder, encoder_prompt, encoder_revision) if encoder else None,
        seed=seed,
        threads=threads or os.cpu_count() or 1,
    )
    found = pairing.summary(false_share)
    log.info(
        "%s pairs among %s %s and %s %s documents; %s",
        f"{found.pairs:,}",
        *(f"{found.first_documents:,}", found.first, f"{found.second_documents:,}", found.second),
        f"about {found.false_share:.1%} of them are false, by a cautious estimate"
        if found.pairs
        else "accept a larger share of false pairs to see the likeliest",
    )
    if files and found.first_documents == found.second_documents == 1:
        log.warning(
            "warning: a plain file is one document. Give a folder with a file for each, or JSON "
            "Lines"
        )
    return pairing.pairs(false_share)


def _as_documents(
    source: Mapping[str, str] | Iterable[str | Document], language: str
) -> Iterator[Document]:
    named = source.items() if isinstance(source, Mapping) else (("", text) for text in source)
    for number, (name, text) in enumerate(named, 1):
        if not isinstance(text, str | Document):
            raise UserError(
                f"Document {number} in {language} is of type {type(text).__name__}. Give each "
                "document as one string."
            )
        yield text if isinstance(text, Document) else Document("", "", text, str(name))
