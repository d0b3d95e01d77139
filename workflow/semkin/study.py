"""A study: the user's settings, resolved by language, and the checks on the inputs that they name.

The rules, the commands and the API all build a `Study`, so they read the same text in the same way
and refuse the same mistakes. Nothing is read until it is asked for.
"""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any

from semkin.config.languages import base_language, lineage
from semkin.config.settings import check_groups, for_language, load_settings, refuse_shared_file
from semkin.glove.gpu import require_packages
from semkin.io import fingerprints
from semkin.io.errors import UserError
from semkin.io.extras import require_extra
from semkin.io.files import StrPath, joint_digest, user_path
from semkin.io.progress import log
from semkin.lexicon import reading as lexicons
from semkin.lexicon.induction.known import known_concepts
from semkin.lexicon.lists import listed_concepts
from semkin.lexicon.selection import Selection, select_concepts
from semkin.net.contact import check_contact
from semkin.planning.needs import check_draws
from semkin.readers import glottolog, paths, sample
from semkin.readers.corpora.corpus import Corpus
from semkin.readers.corpora.formats import detect_format
from semkin.readers.corpora.opening import open_corpus
from semkin.readers.vectors.locating import Location, locate
from semkin.text.annotation import GIVEN_LEMMA, Annotation
from semkin.text.choosing import choose_tokenizers, missing_analyser, without_stop_list
from semkin.text.forms import FormTable, read_forms
from semkin.text.identity import check_columns, check_texts
from semkin.text.lookup import LookUp, ReadyMade, Trained
from semkin.text.tokenizer import Tokenizer
from semkin.text.vocabulary import Vocabulary
from semkin.vectors.counts import check_counts, declares_order
from semkin.vectors.identity import check_vector_files
from semkin.vectors.ready_made import Given, check_file

MANY_LANGUAGES = 15  # With more, the costly statistics are left to targets of their own.


class Language:
    """One language or variety of a study. It has ready-made `vectors`, or else a corpus."""

    def __init__(
        self, code: str, study: "Study", vectors: Given | None, texts: Sequence[StrPath] | None
    ) -> None:
        self.code, self._study, self._texts = code, study, texts
        self.vectors: Given | None = (
            (self.setting("vectors") or None) if vectors is None else vectors
        )
        self.location: Location | None = None
        if isinstance(self.vectors, str | os.PathLike):
            self.location = locate(os.fspath(self.vectors), code)
            self.vectors = str(self.location)
        self.address = self.location.file if self.location and self.location.is_address else None
        # A file of word counts, or "order".
        self.counts = (self.setting("counts") or "").replace("{language}", code) or None

    def setting(self, key: str) -> Any:
        """This language's value of a setting that may be a map, such as `glove.min_count`."""
        return for_language(self._study.settings, key, self.code)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        """A language with ready-made vectors needs one only for its documents."""
        if self.vectors is not None:
            return choose_tokenizers(self._study.settings, [self.code])[self.code]
        return self._study.tokenizers[self.code]

    @cached_property
    def texts(self) -> Sequence[StrPath]:
        """The files that `corpus.path` names, or the documents that a program gave."""
        settings, selected = self._study.settings, bool(self.setting("corpus.select"))
        return self._texts or paths.language_files(
            settings, "corpus.path", self.code, selected=selected
        )

    @cached_property
    def metadata(self) -> Path | None:
        """The table of metadata. A variety falls back on its base language's."""
        if not (given := self.setting("corpus.metadata")):
            return None
        choices = [user_path(given.replace("{language}", code)) for code in lineage(self.code)]
        return next(filter(Path.exists, choices), choices[0])

    @cached_property
    def corpus(self) -> Corpus:
        """The user's corpus, with its texts selected and its formats checked."""
        options = {
            name: self.setting(f"corpus.{name}")
            for name in ("wrapped", "tokenized", "select", "unit")
        }
        opened = partial(open_corpus, self.texts, self.code, metadata=self.metadata, **options)
        if not self._study.keeps_notes:
            return opened()
        table = self.metadata and (str(self.metadata), self.metadata_digest)
        state = "corpus", self.code, options, table, self._digests
        return Corpus(**fingerprints.check_once(lambda: opened().facts, *state))

    @cached_property
    def metadata_digest(self) -> str:
        found = self.metadata and self.metadata.is_file()  # Its reader names one that is missing.
        return fingerprints.fingerprint([self.metadata]) if self.metadata and found else ""

    @cached_property
    def forms_file(self) -> Path | None:
        """Its table of forms. A path with `{language}` need only exist for some language."""
        if not (given := self.setting("corpus.forms")):
            return None

        def existing(language: str) -> Path | None:
            choices = (user_path(given.replace("{language}", code)) for code in lineage(language))
            return next(filter(Path.exists, choices), None)

        if any(map(existing, self._study.trained)):
            return existing(self.code)
        return user_path(given.replace("{language}", self.code))  # Reading it gives the error.

    @cached_property
    def form_table(self) -> FormTable | None:
        if not self.forms_file:
            return None
        users = (self._study.languages[code] for code in self._study.trained)
        bases = {base_language(user.code) for user in users if user.forms_file == self.forms_file}
        return read_forms(self.forms_file, self.tokenizer, shared=len(bases) > 1)

    @cached_property
    def gives_lemmas(self) -> bool:
        """Whether the corpus is the user's, and starts with annotated lemmas."""
        if self._study.source != "files":
            return False
        passages = (located.passage for located in islice(self.corpus.peek().read(), 20))
        tokens = [token for passage in passages for token in (passage.tokens or "").split(" ")]
        return GIVEN_LEMMA in "".join(Annotation(self.tokenizer).words(tokens))

    @cached_property
    def files(self) -> list[Path]:
        """Those that are selected."""
        found = {str(text): text for text in self.texts if isinstance(text, Path)}
        return [found[name] for name in map(str, self.corpus.files) if name in found]

    @cached_property
    def _digests(self) -> dict[str, str]:
        files = [text for text in self.texts if isinstance(text, Path)]
        return dict(zip(map(str, files), fingerprints.digests(files), strict=True))

    @cached_property
    def parts(self) -> list[list[Path]]:
        """The corpus's files, in a list for each tokenising job."""
        return paths.split_into_parts(self.files, self._study.settings["jobs"]["part_mb"] * 1e6)

    @cached_property
    def digests(self) -> list[list[str]]:
        return [[self._digests[str(file)] for file in part] for part in self.parts]

    @cached_property
    def sha256(self) -> str:
        return joint_digest([digest for part in self.digests for digest in part])

    @property
    def entries(self) -> list[str]:
        """Its column of the lexicon."""
        return [concept.entries[self.code] for concept in self._study.concepts]


class Study:
    """Each `check_` method finds, once, every fault that shows without reading a text through.

    They are separate so that nothing is refused over an input that it does not use.

    Args:
        overrides: the settings that differ from the defaults.
        vectors, texts, lexicon: what a program holds in memory, in place of the settings
            `vectors`, `corpus.path` and `lexicon`. The first two are in the order of `languages`.
        conda: whether jobs run in conda environments, which bring the optional extras.
        keeps_notes: whether checks that have passed are noted under .snakemake, and not repeated.
    """

    def __init__(
        self,
        overrides: Mapping[str, Any],
        *,
        vectors: Sequence[Given] = (),
        texts: Sequence[Sequence[StrPath]] = (),
        lexicon: Mapping[str, Sequence[str]] | None = None,
        conda: bool = False,
        keeps_notes: bool = False,
    ) -> None:
        self.settings = settings = load_settings(overrides)
        self.conda, self.keeps_notes, self._word_lists = conda, keeps_notes, lexicon
        self.source: str = "files" if texts else settings["corpus"]["source"]
        self.languages = {
            code: Language(code, self, vectors[n] if vectors else None, texts[n] if texts else None)
            for n, code in enumerate(settings["languages"])
        }
        self.trained = [c for c, language in self.languages.items() if language.vectors is None]
        self.ready_made = [code for code in self.languages if code not in self.trained]
        self.many = len(self.languages) > MANY_LANGUAGES
        self.pairwise: bool = settings["statistics"]["concepts"] == "pairwise"
        self.induces = (settings["lexicon"] or "").lower() == "induce"
        if self.induces:
            settings["lexicon"] = "induce"
        self.lexicon = user_path((not self.induces and settings["lexicon"]) or lexicons.BUNDLED)
        self.lexicon_name = str(self.lexicon) if lexicon is None else "the lexicon"
        self.check_corpora = cache(self._check_corpora)
        self.check_training = cache(self._check_training)
        self.check_comparison = cache(self._check_comparison)

    @cached_property
    def languoids(self) -> dict[str, glottolog.Languoid]:
        """What Glottolog says of the languages, if the settings name its release."""
        if not (path := self.settings["glottolog"]):
            return {}
        found = glottolog.read_glottolog(user_path(path), self.languages)
        if unknown := [code for code in self.languages if code not in found]:
            log.warning(
                "warning: Glottolog has no language with the code %s, and so gives no name, family "
                "or place. Use an ISO 639-3 code, or add a Glottocode, as in que-imba1240",
                " or ".join(unknown),
            )
        return found

    @cached_property
    def groups(self) -> dict[str, list[str]]:
        """The user's groups, of the languages that are in this study, or else their families."""
        if self.settings["groups"] is None:
            return glottolog.families(self.languoids)
        given = self.settings["groups"].items()
        groups = {name: [c for c in codes if c in self.languages] for name, codes in given}
        return {name: codes for name, codes in groups.items() if codes}

    @property
    def design(self) -> dict[str, Any]:
        """The fields of `rsa.panel.Design`."""
        keys = "distance", "draws", "fraction"
        statistics = {key: self.settings["statistics"][key] for key in keys}
        return statistics | {"seed": self.settings["seed"], "pairwise": self.pairwise}

    @property
    def look(self) -> dict[str, Any]:
        """The fields of `presentation.naming.Look` that the settings decide."""
        figures = self.settings["figures"]
        first = [code for code in figures["order"] or () if code in self.languages]
        names = {code: languoid.name for code, languoid in self.languoids.items()}
        return {
            "order": list(dict.fromkeys([*first, *self.languages])),
            "names": names | (figures["names"] or {}),
            "width": figures["width"],
            "groups": self.groups,
            "pairwise": self.pairwise,
        }

    @cached_property
    def tokenizers(self) -> dict[str, Tokenizer]:
        """Those of the languages that train."""
        return choose_tokenizers(self.settings, self.trained, extras=self.conda)

    @cached_property
    def lexicon_files(self) -> list[Path]:
        return lexicons.lexicon_files(self.lexicon)

    @cached_property
    def lexicon_digest(self) -> str:
        return fingerprints.fingerprint(self.lexicon_files)

    @cached_property
    def concepts(self) -> list[lexicons.Concept]:
        """The lexicon or, if that is to be induced, the bundled words that it starts from."""
        if self.induces and self.ready_made:
            raise UserError(
                f"A lexicon is induced from text, but {self.ready_made[0]} has ready-made vectors. "
                "Run `semkin lexicon` on a parallel text, and give its table as the lexicon."
            )
        if self.induces:
            return known_concepts(list(self.languages))
        if self._word_lists is not None:
            return listed_concepts(self._word_lists, list(self.languages))
        return lexicons.read_lexicon(self.lexicon, list(self.languages))

    def select_concepts(self, look_ups: Mapping[str, LookUp]) -> Selection:
        return select_concepts(self.concepts, look_ups, self.lexicon_name, pairwise=self.pairwise)

    def check_extra(self, module: str, extra: str) -> None:
        if not self.conda:
            require_extra(module, extra)

    def check_inputs_are_safe(self, results: Path, is_an_output: Callable[[str], bool]) -> None:
        """Refuse a setting that names one of the run's results, which a rule would replace."""
        for key, text in _strings(self.settings):
            for name in {text.replace("{language}", code) for code in self.languages}:
                if not os.path.isfile(path := user_path(name)):  # noqa: PTH113
                    continue
                if is_an_output(str(results / os.path.relpath(path.resolve(), results.resolve()))):
                    raise UserError(
                        f"Setting {key}: {name} is a result that this run would write again. Copy "
                        f"it out of {results}/, and name the copy."
                    )

    def check_text_languages(
        self, texts: Mapping[str, Corpus | Sequence[StrPath]], *state: object
    ) -> None:
        """Refuse a text that is plainly in another language than its code."""
        if self.settings["check_languages"]:
            self._once(lambda: check_texts(texts, self.columns), "texts", *state)

    def _once(self, check: Callable[[], object], *state: object) -> None:
        """Each part of `state` may be a function, which is called only if notes are kept."""
        if self.keeps_notes:
            fingerprints.check_once(check, *(part() if callable(part) else part for part in state))
        else:
            check()

    def columns(self) -> dict[str, list[str]]:
        """The lexicon's entries. A study that needs no lexicon may have none that fits."""
        try:
            return {code: language.entries for code, language in self.languages.items()}
        except UserError:
            return {}

    def _check_comparison(self) -> None:
        if len(self.languages) < 2:
            raise UserError("There is nothing to compare. Give two or more languages.")
        self.check_vectors()
        self._check_counts()
        self.check_training()
        groups = self.settings["groups"] or {}
        check_groups(groups)
        if stray := {code for codes in groups.values() for code in codes} - self.languages.keys():
            log.warning("warning: groups has %s, not in `languages`", ", ".join(sorted(stray)))
        if self.induces:
            self.concepts  # noqa: B018 (It needs a known language, and text in every one.)
            return
        # Before any text is counted, the look-ups judge the entries alone.
        look_ups: dict[str, LookUp] = {code: ReadyMade(code, []) for code in self.languages}
        look_ups |= {code: Trained(Vocabulary({}, t)) for code, t in self.tokenizers.items()}
        usable = self.select_concepts(look_ups).kept
        check_draws(len(self.languages), len(usable), self.settings["statistics"]["draws"])
        if self.settings["check_languages"]:
            self._check_languages()

    def _check_languages(self) -> None:
        if self.settings["lexicon"]:
            columns = self.columns()
            self._once(partial(check_columns, columns, self.lexicon), "lexicon", columns)
        files, state = {}, list[object]()
        for code, language in self.languages.items():
            # In the workflow, the job that fetches or unpacks a file checks it.
            place = language.location
            if place and not place.is_address and not (self.keeps_notes and place.member):
                files[code] = user_path(str(place))
                state += [code, partial(fingerprints.fingerprint, [files[code]])]
        if files:
            self._once(lambda: check_vector_files(files, self.columns()), "vectors", *state)

    def check_vectors(self) -> None:
        refuse_shared_file(given := self.settings["vectors"], "vectors")
        if isinstance(given, Mapping) and self.trained:
            for stray in given.keys() - self.languages.keys():
                log.warning("warning: vectors has %s, which is not in `languages`", stray)
        for language in self.languages.values():
            if language.location and not language.address:
                check_file(user_path(str(language.location)))

    def _check_counts(self) -> None:
        if not (given := self.settings["counts"]):
            return
        if len(self.ready_made) > 1 and not (isinstance(given, str) and declares_order(given)):
            refuse_shared_file(given, "counts")
        named = given.keys() if isinstance(given, Mapping) else ()
        if not self.ready_made or {*named} - {*self.ready_made}:
            log.warning("warning: counts is used only for languages that have `vectors`")
        for code in self.ready_made:
            check_counts(self.languages[code].counts)

    def _check_training(self) -> None:
        self.check_corpora()
        if not self.trained:
            return
        self._check_engine("glove", "engine")
        if self.settings["glove"]["device"] == "cpu":
            return
        if self.settings["glove"]["engine"] != "semkin":
            raise UserError("Only semkin's own trainer uses a GPU. Remove glove.engine.")
        # Whether there is a GPU is for the job to find: a cluster's login node has none.
        if not self.conda:
            require_packages()

    def _check_engine(self, section: str, key: str) -> None:
        if (engine := self.settings[section][key]) != "semkin" and not self.conda:
            raise UserError(
                f"{section}.{key} is {engine}, which runs only in the workflow, in an environment "
                "of its own. Install conda, and add --sdm conda to the workflow's command."
            )

    def _check_corpora(self) -> None:
        corpus = self.settings["corpus"]
        if self.source != "files" and corpus["path"]:
            raise UserError(
                f"corpus.path is set, but corpus.source is {self.source}, which would ignore it. "
                "Set corpus.source: files, or remove the path."
            )
        if self.source != "files" and (corpus["metadata"] or corpus["select"] or corpus["unit"]):
            raise UserError(
                "corpus.metadata, corpus.select and corpus.unit are for your own files. Set "
                "corpus.path, or remove them."
            )
        if stray := {*(corpus["select"] or ())} - {*self.languages}:
            log.warning("warning: corpus.select has %s, not in `languages`", min(stray))
        if not self.trained:
            return
        if (unlisted := without_stop_list(self.settings, self.trained)) and len(self.trained) > 1:
            log.warning(
                "note: %s has no default stop list, so no language uses its own: all are treated "
                "alike. corpus.stop_words can name a list for it",
                unlisted[0],
            )
        if self.source == "files":
            self._check_files([self.languages[code] for code in self.trained])
        elif self.source == "wikipedia":
            check_contact(self.settings["wikipedia"]["contact"], "wikipedia.contact")
        elif corpus["extractor"] != "semkin":
            raise UserError("The sample is not a dump. Remove corpus.extractor.")
        else:
            sample.check_languages(self.trained)
        self._check_engine("corpus", "extractor")
        for code in self.trained:
            self._check_words(self.languages[code])

    def _check_words(self, language: Language) -> None:
        if (extra := missing_analyser(language.tokenizer)) and not language.gives_lemmas:
            raise UserError(
                f"Without lemmas, {language.code} keeps its particles and scores near zero. "
                f'Install its analyser with `pip install ".[{extra}]"` in semkin\'s folder. To '
                f"count words as written, set corpus.lemmas: {{{language.code}: false}}."
            )
        if language.form_table and not language.form_table.rows:
            log.warning("note: %s has no forms for %s", language.forms_file, language.code)

    def _check_files(self, languages: Sequence[Language]) -> None:
        for language in languages:
            for file in language.files if self.settings["corpus"]["extractor"] != "semkin" else ():
                if detect_format(file).name != "mediawiki":
                    raise UserError(f"{file} is not a dump. Remove corpus.extractor.")
        corpora = {language.code: language.corpus for language in languages}
        self.check_text_languages(
            corpora, lambda: {each.code: (each.digests, each.corpus.select) for each in languages}
        )


def _strings(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Every setting that is text, and so may be a path, with its key."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, list):
        for inner in value:
            yield from _strings(inner, key)
    elif isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _strings(inner, f"{key}.{name}".lstrip("."))
