"""Where a run's aligned documents come from, checked before any job starts."""

from functools import cache
from pathlib import Path
from typing import Any

from semkin.config.settings import for_language
from semkin.documents.features.stemmers import choose_stemmer
from semkin.documents.topics.titles import read_titles
from semkin.io.errors import UserError
from semkin.io.files import user_path
from semkin.io.fingerprints import fingerprint
from semkin.net.contact import check_contact
from semkin.readers import sample
from semkin.readers.corpora.formats import detect_format
from semkin.readers.paths import find_files, language_files
from semkin.study import Study
from semkin.vectors.pretrained import check_revision

_ONE_TEXT = "plain", "markdown", "html"
TABLES = {"wikidata": "page_props", "langlinks": "langlinks"}


class DocumentSources:
    """`source` is path, titles or links, or else the corpus's own: sample or files."""

    def __init__(self, study: Study) -> None:
        self._study, settings = study, study.settings
        self._settings, self._given = settings, settings["documents"]
        chosen = [key for key in ("path", "titles", "links") if self._given[key]]
        if len(chosen) > 1:
            raise UserError(f"documents.{' and documents.'.join(chosen)} are both set. Keep one.")
        corpus = settings["corpus"]["source"]
        self.source = chosen[0] if chosen else {"wikipedia": "links"}.get(corpus, corpus)
        self.needs_corpus = self.source not in ("path", "titles")
        self.table = TABLES.get(str(self._given["links"] or "wikidata").lower())
        self.files, self.check = cache(self._files), cache(self._check)

    def _files(self, key: str, language: str) -> list[Path]:
        return language_files(self._settings, f"documents.{key}", language)

    def query_files(self) -> dict[str, list[Path]]:
        """The paper asked in some languages only, and so may a map."""
        given = self._given["queries"] or {}
        codes = [c for c in self._settings["languages"] if isinstance(given, str) or c in given]
        return {code: self.files("queries", code) for code in codes}

    def titles(self) -> list[str]:
        return read_titles(user_path(self._given["titles"]), self._settings["languages"][0])

    def encoder(self) -> str:
        """Its name, if any. A folder is made absolute, since an index is used from anywhere."""
        name = self._given["encoder"] or ""
        return str(user_path(name).absolute()) if name and user_path(name).is_dir() else name

    def encoder_fingerprint(self) -> str:
        name = self.encoder()
        return fingerprint(find_files(name)) if name and Path(name).is_dir() else name

    def stemmer(self, language: str) -> str | None:
        choice = for_language(self._settings, "documents.stemmer", language)
        return choose_stemmer(language, choice or "none")

    def _check(self) -> None:
        study = self._study
        if len(study.languages) < 2:
            raise UserError("There is nothing to compare. Give two or more languages.")
        if self.needs_corpus:
            if study.ready_made and study.source == "wikipedia":
                raise UserError(
                    f"No dump is fetched for {study.ready_made[0]}, which has ready-made vectors. "
                    "Set documents.path or documents.titles, or run retrieval without `vectors`."
                )
            study.check_corpora()
        if self.source == "titles":
            check_contact(self._settings["wikipedia"]["contact"], "wikipedia.contact")
            self.titles()
        corpus = self._settings["corpus"]
        if self.source == "links" and corpus["source"] != ("wikipedia" if self.table else "files"):
            raise UserError(
                "documents.links joins dumps. With corpus.source: wikipedia, give wikidata or "
                "langlinks; with dumps of your own, give the path of their SQL tables."
            )
        if self.source == "sample":
            sample.check_languages(self._settings["languages"])
        self.query_files()
        for language in self._settings["languages"]:
            self.stemmer(language)
            if self.source in ("path", "files"):
                self.users_files(language)
            elif self.source == "links" and not self.table:
                self.files("links", language)
        if self.source == "path":
            files = {code: self.files("path", code) for code in study.languages}
            study.check_text_languages(files, lambda: {c: fingerprint(files[c]) for c in files})
        if self.encoder():
            check_revision(self.encoder(), self._given["encoder_revision"])
            study.check_extra("sentence_transformers", "encoder")

    def check_topics(self, language: str) -> None:
        if self.source not in ("path", "files") or self._given["align"]:
            return
        kind = detect_format((files := self.users_files(language))[0]).name
        if kind in ("mediawiki", "wikiextractor") or (kind in _ONE_TEXT and len(files) == 1):
            raise UserError(
                f"{files[0]} names no topics. Set documents.path to JSON Lines with `topic` and "
                "`text`, or to a folder with a file for each topic; or join dumps with "
                "documents.links; or let semkin pair the documents, with documents.align: true."
            )

    def selection(self, language: str) -> dict[str, Any]:
        """What still chooses among the records of those files, as options of `open_corpus`."""
        if self.source != "files" or not (corpus := self._study.languages[language].corpus).select:
            return {}
        return {"select": corpus.select, "metadata": corpus.metadata}

    def users_files(self, language: str) -> list[Path]:
        if self.source == "path":
            return self.files("path", language)
        return self._study.languages[language].files
