"""The plan of a run: each language's source, and the checks that its targets need."""

import os
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from semkin.config.settings import language_setting, load_settings
from semkin.glove.gpu import require_packages
from semkin.io.errors import UserError
from semkin.io.extras import require_extra
from semkin.io.files import joint_digest, user_path
from semkin.io.progress import log
from semkin.lexicon import reading, selection
from semkin.net.contact import check_contact
from semkin.planning import fingerprints, inputs
from semkin.planning.documents import DocumentPlan
from semkin.planning.needs import check_draws
from semkin.planning.pairs import PairPlan
from semkin.readers import paths, sample
from semkin.readers.corpora.reading import detect_kind
from semkin.readers.vectors.locating import locate
from semkin.text.choosing import choose_tokenizers, without_stop_list
from semkin.text.lookup import LookUp, ReadyMade, Trained
from semkin.text.tokenizer import Tokenizer
from semkin.text.vocabulary import Vocabulary

MIN_TOPIC_FILES = 20  # So many plain files are taken for one to a topic.
_ONE_TEXT = ("text", "markdown", "conllu")


class LanguagePlan:
    """`vectors` is the path or address of ready-made vectors; without it, the language trains."""

    def __init__(self, code: str, plan: "Plan") -> None:
        self.code, self._plan, self._settings = code, plan, (settings := plan.settings)
        self.tokenized: bool = language_setting(settings, "corpus", "tokenized", code)
        self.wrapped: bool | None = language_setting(settings, "corpus", "wrapped", code)
        self.min_count: int = language_setting(settings, "glove", "min_count", code)
        self.location = locate(_own(settings["vectors"], code), code)
        self.counts = _own(settings["counts"], code).replace("{language}", code) or None
        self.vectors, self.member = self.location
        self.address = self.vectors if self.location.is_address else None

    @cached_property
    def tokenizer(self) -> Tokenizer:
        """A language with ready-made vectors needs one only for its documents."""
        if self.vectors:
            return choose_tokenizers(self._settings, [self.code])[self.code]
        return self._plan.tokenizers[self.code]

    @property
    def tokenizer_facts(self) -> dict[str, Any]:
        return self.tokenizer.facts

    @property
    def stop_words(self) -> list[str]:
        return list(self.tokenizer.stop_words)

    @cached_property
    def parts(self) -> list[list[Path]]:
        """The user's own files, a list for each tokenising job."""
        files = paths.language_files(self._settings["corpus"]["path"], "corpus.path", self.code)
        return paths.split_into_parts(files, self._settings["jobs"]["part_mb"] * 1e6)

    @cached_property
    def digests(self) -> list[list[str]]:
        return list(map(fingerprints.digests, self.parts))

    @cached_property
    def sha256(self) -> str | None:
        """That of the user's own corpus. A fetched one is hashed by the jobs that read it."""
        if self._settings["corpus"]["source"] != "files":
            return None
        return joint_digest([digest for part in self.digests for digest in part])

    @cached_property
    def file_per_topic(self) -> bool:
        if self._settings["corpus"]["source"] != "files":
            return False
        files = [file for part in self.parts for file in part]
        return len(files) >= MIN_TOPIC_FILES and detect_kind(files[0]) in _ONE_TEXT


class Plan:
    """Each `check_` method finds, once, every fault that shows without reading a text through.

    They are separate so that a target is never refused over an input that it does not use.
    """

    def __init__(self, overrides: Mapping[str, Any], *, conda: bool = False) -> None:
        self.settings, self.conda = load_settings(overrides), conda
        self.source: str = self.settings["corpus"]["source"]
        self.languages = {c: LanguagePlan(c, self) for c in self.settings["languages"]}
        self.trained = [code for code, own in self.languages.items() if not own.vectors]
        self.ready_made = [code for code, own in self.languages.items() if own.vectors]
        self.lexicon = user_path(self.settings["lexicon"] or reading.BUNDLED)
        self.pairs, self.documents = PairPlan(self.settings), DocumentPlan(self.settings)
        self.check_corpus = cache(self._check_corpus)
        self.check_similarity = cache(self._check_similarity)
        self.check_documents = cache(self._check_documents)

    @cached_property
    def analyses(self) -> list[str]:
        """The targets that a run without a target makes, and that its report shows."""
        chosen = self.settings["analyses"]
        if chosen is None:
            usual = {
                "atlas": True,
                "measures": not self.pairs.many,
                "differences": not self.pairs.many,
                "method": bool(self.trained) and self.settings["method"] == "glove",
                "ratings": bool(self.settings["ratings"]),
                "models": bool(self.settings["models"]),
                "retrieval": self.documents.wanted_by_default,
            }
            chosen = [name for name, wanted in usual.items() if wanted]
        return list(dict.fromkeys(["similarity", *chosen]))

    @cached_property
    def tokenizers(self) -> dict[str, Tokenizer]:
        """Those of the languages that train."""
        return choose_tokenizers(self.settings, self.trained, extras=self.conda)

    @cached_property
    def lexicon_files(self) -> list[Path]:
        return reading.lexicon_files(self.lexicon)

    @cached_property
    def lexicon_digest(self) -> str:
        return fingerprints.fingerprint(self.lexicon_files)

    @cached_property
    def concepts(self) -> list[reading.Concept]:
        return reading.read_lexicon(self.lexicon, list(self.languages))

    def entries(self, language: str) -> list[str]:
        return [concept.entries[language] for concept in self.concepts]

    def check_inputs_are_safe(self, is_an_output: Callable[[str], bool]) -> None:
        """Refuse a setting that names one of the run's own results, which a rule would replace."""
        for key, text in _texts(self.settings):
            for path in {text.replace("{language}", code) for code in self.languages}:
                own = user_path(path)
                if os.path.isfile(own) and is_an_output(_within_results(own)):  # noqa: PTH113
                    raise UserError(
                        f"Setting {key}: {path} is a result that this run would write again. Copy "
                        "it out of results/, and name the copy."
                    )

    def check_extra(self, module: str, extra: str) -> None:
        if not self.conda:
            require_extra(module, extra)

    def check_method(self) -> None:
        if not self.trained:
            raise UserError(
                "The analysis `method` makes vectors anew, so it needs the corpus of a language. "
                "Take one out of the setting `vectors`."
            )

    def check_controls(self) -> None:
        if len(self.trained) < 2:
            raise UserError(
                "This control trains again, so it needs the corpora of two languages. Take them "
                "out of the setting `vectors`."
            )

    def _check_similarity(self) -> None:
        self._check_vectors()
        self._check_counts()
        self.check_corpus()
        if self.trained:
            self._check_engine("glove", "engine")
            self._check_device()
        self.pairs.check()
        if self.settings["check_languages"]:
            self._check_languages()
        languages: dict[str, LookUp] = {c: ReadyMade(c, []) for c in self.languages}
        languages |= {c: Trained(Vocabulary({}, t)) for c, t in self.tokenizers.items()}
        usable = selection.select_concepts(
            self.concepts, languages, self.lexicon, pairwise=self.pairs.pairwise
        )
        check_draws(len(languages), len(usable.kept), self.settings["statistics"]["draws"])

    def _check_languages(self) -> None:
        if self.settings["lexicon"]:
            inputs.check_lexicon_languages(self._columns(), self.lexicon)
        local = (own for own in self.languages.values() if own.vectors and not own.address)
        if files := {own.code: user_path(own.vectors) for own in local if not own.member}:
            inputs.check_vector_languages(files, self._columns)

    def _columns(self) -> dict[str, list[str]]:
        """The lexicon's entries. A target that needs no lexicon may have none that fits."""
        try:
            return {code: self.entries(code) for code in self.languages}
        except UserError:
            return {}

    def _check_files(self) -> None:
        corpus = self.settings["corpus"]
        parts = {code: self.languages[code].parts for code in self.trained}
        for code, own in parts.items():
            inputs.check_formats(own, self.languages[code].wrapped, self.languages[code].tokenized)
            for file in chain(*own) if corpus["extractor"] != "semkin" else ():
                if detect_kind(file) != "dump":
                    raise UserError(f"{file} is not a dump. Remove corpus.extractor.")
        if self.settings["check_languages"]:
            inputs.check_text_languages(parts, self._columns)

    def _check_vectors(self) -> None:
        if not (given := self.settings["vectors"]):
            return
        from semkin.vectors.ready_made import check_file

        if isinstance(given, str) and "{language}" not in given:
            raise UserError(
                f"vectors ({given}) gives every language the same file. Put {{language}} in it, or "
                "give a map by language."
            )
        if isinstance(given, Mapping) and self.trained:
            for stray in given.keys() - self.languages.keys():
                log.warning("warning: vectors has %s, which is not in `languages`", stray)
        for language in self.languages.values():
            if language.vectors and not language.address:
                check_file(user_path(str(language.location)))

    def _check_counts(self) -> None:
        if not (given := self.settings["counts"]):
            return
        from semkin.vectors.counts import check_counts, declares_order

        one_file = (
            isinstance(given, str) and "{language}" not in given and not declares_order(given)
        )
        if one_file and len(self.ready_made) > 1:
            raise UserError(
                f"counts ({given}) gives every language the same file. Put {{language}} in it, or "
                "give a map by language."
            )
        named = given.keys() if isinstance(given, Mapping) else ()
        if not self.ready_made or {*named} - {*self.ready_made}:
            log.warning("warning: counts is used only for languages that have `vectors`")
        for code in self.ready_made:
            check_counts(self.languages[code].counts)

    def _check_device(self) -> None:
        if self.settings["glove"]["device"] == "cpu":
            return
        if self.settings["glove"]["engine"] != "semkin":
            raise UserError("Only semkin's own trainer uses a GPU. Remove glove.engine.")
        # Whether there is a GPU is for the job to find: a cluster's login node has none.
        if not self.conda:
            require_packages()

    def _check_documents(self) -> None:
        if self.documents.needs_corpus:
            if self.ready_made and self.source == "wikipedia":
                raise UserError(
                    f"No dump is fetched for {self.ready_made[0]}, which has ready-made vectors. "
                    "Set documents.path or documents.titles, or run retrieval without `vectors`."
                )
            self.check_corpus()
        self.documents.check()
        if self.documents.encoder():
            self.check_extra("sentence_transformers", "encoder")

    def _check_engine(self, section: str, key: str) -> None:
        if (engine := self.settings[section][key]) != "semkin" and not self.conda:
            raise UserError(
                f"{section}.{key} is {engine}, which runs in an environment of its own. "
                "Install conda, and add --sdm conda to the command."
            )

    def _check_corpus(self) -> None:
        corpus = self.settings["corpus"]
        if self.source != "files" and corpus["path"]:
            raise UserError(
                f"corpus.path is set, but corpus.source is {self.source}, which would ignore it. "
                "Set corpus.source: files, or remove the path."
            )
        if not self.trained:
            return
        if (unlisted := without_stop_list(self.settings, self.trained)) and len(self.trained) > 1:
            log.warning(
                "note: %s has no default stop list, so no language uses its own: all are treated "
                "alike. corpus.stop_words can name a list for it",
                unlisted[0],
            )
        if self.source == "files":
            self._check_files()
        elif self.source == "wikipedia":
            check_contact(self.settings["wikipedia"]["contact"], "wikipedia.contact")
        elif corpus["extractor"] != "semkin":
            raise UserError("The sample is not a dump. Remove corpus.extractor.")
        else:
            sample.check_languages(self.trained)
        self._check_engine("corpus", "extractor")


def _own(setting: str | Mapping[str, str | None] | None, code: str) -> str:
    return (setting.get(code) if isinstance(setting, Mapping) else setting) or ""


def _texts(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Every setting that is text, and so may be a path, with its key."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, list):
        for inner in value:
            yield from _texts(inner, key)
    elif isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _texts(inner, f"{key}.{name}".lstrip("."))


def _within_results(path: Path) -> str:
    """A path as the rules would write it, whatever links lead to it."""
    return Path("results", os.path.relpath(path.resolve(), Path("results").resolve())).as_posix()
