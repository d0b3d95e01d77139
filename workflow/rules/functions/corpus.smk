from functools import cache

from semkin.io.files import text_digest
from semkin.readers import sample
from semkin.readers.corpora.corpus import Corpus
from semkin.readers.corpora.sharing import MOST_WORKERS
from semkin.text.segmentation import ANALYSERS

CORPUS = settings["corpus"]
# The largest of each: Korean's analyser, and Swahili's dictionary of lemmas.
ANALYSER_MB, LEMMATISER_MB = 1200, 700


def corpus_parts(language):
    """The files that each of a language's tokenising jobs reads."""
    if study.source == "files":
        return marked_parts(language)
    if study.source == "sample":
        return [[f"results/work/{language}/sample-corpus.jsonl"]]
    return [[f"results/downloads/{language}/{part['name']}"] for part in dump_parts(language)]


@cache
def marked_parts(language):
    """Several rules ask for these, and a corpus may have ten thousand files."""
    return [users_files(lambda _: part)(None) for part in study.languages[language].parts]


def part_identities(language):
    """For each part, the hashes of a user's files, or else the names of the fetched ones."""
    return study.languages[language].digests if study.source == "files" else corpus_parts(language)


def of_part(values):
    return from_users_files(lambda wildcards: values(wildcards.language)[int(wildcards.part)])


def token_files(corpus):
    parts = len(corpus_parts(corpus)) if corpus in study.languages else 1
    return [f"results/work/{corpus}/tokens/{part}.bin" for part in range(parts)]


def is_analysed(wildcards):
    return of_language(lambda language: language.tokenizer.lemmas in ANALYSERS)(wildcards) is True


def reading_options(language):
    """How the corpus is read. A fetched one is hashed by the jobs that read it."""
    if study.source == "files":
        corpus = language.corpus
    else:
        corpus = Corpus([], language.code, unit=sample.UNIT if study.source == "sample" else None)
    return {
        "root": corpus.root,
        "wrapped": corpus.wrapped,
        "select": repr(corpus.select),
        "unit": corpus.unit or "",
        "file_column": repr(corpus.file_column),
        "metadata": corpus.metadata and language.metadata_digest,
        "max_tokens": CORPUS["max_tokens"],
        "hashed": study.source != "files",
    }


def metadata_table(wildcards):
    table = study.source == "files" and language_of(wildcards).corpus.metadata
    return [table] if table else []


def skipped_files(wildcards):
    """Those that no job is given, by language and reason."""
    return {
        code: study.languages[code].corpus.skipped
        for code in study.trained
        if study.source == "files"
    }


def text_identity(wildcards):
    """All that decides a corpus's tokens.

    A kept result names what its deletable inputs were made from, or it would look up to date once
    they had been made anew and deleted.
    """
    language = language_of(wildcards)
    cutting = wildcards.corpus != language.code and (settings["seed"], versions.CUTS)
    reading = language.tokenizer.facts, reading_options(language), CORPUS["extractor"]
    return part_identities(language.code), reading, cutting


def forms_files(wildcards):
    return list(filter(None, [language_of(wildcards).forms_file]))


def forms_identity(language):
    """A hash of the language's rows, so that an edit to another's in one table retrains nothing."""
    return text_digest(repr(language.form_table.rows)) if language.form_table else ""


def vocabulary_limits(wildcards):
    """A control's smaller corpus may lack `vocabulary_size` words, so it takes the lowest count."""
    language = language_of(wildcards)
    whole = wildcards.corpus == language.code
    return {
        "min_count": language.setting("glove.min_count"),
        "size": settings["glove"]["vocabulary_size"] if whole else None,
        "max_tokens": CORPUS["max_tokens"] if whole else None,
    }


def whole_corpus_facts(wildcards):
    """The file that has that lowest count, for a corpus that needs it."""
    code = language_of(wildcards).code
    needed = settings["glove"]["vocabulary_size"] and wildcards.corpus != code
    return [corpus_file(code, "corpus.json")] if needed else []


def tokenizing_threads(wildcards):
    """On one machine, the cores that the jobs leave idle share the work of each."""
    if study.source != "files" or not (IS_MAIN_PROCESS and on_one_machine()):
        return 1
    with plainly():
        jobs = sum(len(study.languages[code].parts) for code in study.trained)
    return min(max(workflow.cores // jobs, 1), MOST_WORKERS)
