from semkin.text.segmentation import ANALYSERS

CORPUS = settings["corpus"]
# The largest of each: Korean's analyser, and Swahili's dictionary of lemmas.
ANALYSER_MB, LEMMATISER_MB = 1200, 700


def corpus_parts(language):
    """The files that each of a language's tokenising jobs reads."""
    if study.source == "files":
        return [users_files(lambda _: part)(None) for part in study.languages[language].parts]
    if study.source == "sample":
        return [[f"results/work/{language}/sample-corpus.jsonl"]]
    return [[f"results/downloads/{language}/{part['name']}"] for part in dump_parts(language)]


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
    return {
        "wrapped": language.setting("corpus.wrapped"),
        "max_tokens": CORPUS["max_tokens"],
        "file_per_topic": study.source == "files" and language.file_per_topic,
        "hashed": study.source != "files",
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
