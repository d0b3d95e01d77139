"""Induce a lexicon from parallel text. `semkin lexicon` calls this."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from semkin.api.documents import align as pair_documents
from semkin.api.training import text_sources
from semkin.documents.pairing.ids import with_distinct_ids
from semkin.documents.reading import Document, read_documents
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.lexicon.induction.inducing import InducedLexicon, induce
from semkin.lexicon.induction.translations import read_translation, write_labelled
from semkin.readers.corpora.corpus import Corpus, Strings
from semkin.study import Study
from semkin.text.stopwords import DEFAULT

Text = StrPath | Iterable[StrPath] | Mapping[Any, str]


def induce_lexicon(
    texts: Mapping[str, Text],
    *,
    align: bool = False,
    lemmas: bool = True,
    forms: StrPath | None = None,
    stop_words: StrPath = DEFAULT,
    tokenized: bool = False,
    min_count: int | None = None,
    check_languages: bool = True,
    threads: int = 1,
) -> InducedLexicon:
    """Find the bundled concepts' words in translations of one text, as `lexicon: induce` does.

    Args:
        texts: by language code, paths as `train` takes them, a list with one string for each
            aligned line, or a mapping from ids to strings. The bundled lexicon must know one of
            the languages.
        align: whether first to pair each language's documents with those of the first language.
        lemmas, forms, stop_words, tokenized, min_count: as in the workflow's settings.
    """
    if len(texts) < 2:
        raise UserError("A lexicon is induced from one text in two languages or more. Add one.")
    if threads < 1:
        raise UserError(f"threads is {threads}. Give a whole number above zero.")
    corpus = {"lemmas": lemmas, "stop_words": str(stop_words), "tokenized": tokenized}
    settings = {"languages": list(texts), "lexicon": "induce", "check_languages": check_languages}
    settings |= {"corpus": corpus | {"forms": forms and str(forms)}}
    settings |= {"glove": {} if min_count is None else {"min_count": min_count}}
    with tempfile.TemporaryDirectory(prefix="semkin-") as folder:
        sources = [
            _sources(text, Path(folder, f"{n}.jsonl")) for n, text in enumerate(texts.values())
        ]
        study = Study(settings, texts=sources)
        study.check_comparison()
        corpora = [language.corpus for language in study.languages.values()]
        if align:
            corpora = list(_paired(corpora, Path(folder), threads))
        translations = [
            read_translation(
                text,
                language.tokenizer,
                folder,
                min_count=language.setting("glove.min_count"),
                form_table=language.form_table,
                threads=threads,
            )
            for text, language in zip(corpora, study.languages.values(), strict=True)
        ]
        return induce(translations, threads)


def _sources(text: Text, scratch: Path) -> Sequence[Path | Strings]:
    if not isinstance(text, Mapping):
        return text_sources(text)
    if not text or not all(isinstance(value, str) for value in text.values()):
        raise UserError("A mapping must give one string for each id, and have some ids.")
    return [write_labelled(text.items(), "id", scratch)]


def _paired(corpora: Sequence[Corpus], folder: Path, threads: int) -> Iterator[Corpus]:
    """The documents that have a counterpart, with its id in the first language as their topic."""

    def read(corpus: Corpus) -> list[Document]:
        return with_distinct_ids(corpus.language, read_documents(corpus, corpus.language))

    def labelled(code: str, documents: Iterable[Document], topics: Mapping[str, str]) -> Corpus:
        texts = ((topics.get(document.id), document.text) for document in documents)
        return Corpus([write_labelled(texts, "topic", folder / f"{code}.jsonl")], code)

    first, originals = corpora[0].language, read(corpora[0])
    yield labelled(first, originals, {document.id: document.id for document in originals})
    for corpus in corpora[1:]:
        documents = read(corpus)
        pairs = pair_documents({first: originals, corpus.language: documents}, threads=threads)
        yield labelled(corpus.language, documents, {pair.second: pair.first for pair in pairs})
