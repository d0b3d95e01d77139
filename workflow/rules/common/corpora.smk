from semkin.glove.recipe import Recipe
from semkin.wiki.records import read_record


def facts_of(corpus):
    return f"results/languages/{CorpusName.parse(corpus).text}/corpus.json"


def corpus_facts(wildcards):
    path = Path(facts_of(wildcards.corpus))
    return read_json(path) if path.exists() else {"tokens": 1, "vocabulary": 1}


def with_corpus(function):
    """Call `function(tokens, words)` with the size of a job's corpus and of its vocabulary."""

    def value(wildcards):
        facts = corpus_facts(wildcards)
        return function(facts["tokens"], facts["vocabulary"])

    return value


def dump_of(language):
    """The date and the parts of a language's dump, once they have been announced."""
    checkpoints.announce_downloads.get()
    limits = settings["wikipedia"]["max_parts"], settings["corpus"]["max_tokens"]
    return read_record(f"results/languages/{language}/dump.json", *limits)


def dump_part(wildcards):
    return next(p for p in dump_of(wildcards.language)[1] if p["name"] == wildcards.name)


def dump_records(wildcards):
    codes = plan.trained if plan.source == "wikipedia" else []
    return [f"results/languages/{code}/dump.json" for code in codes]


def corpus_parts(language):
    """The files that each of a language's tokenising jobs reads."""
    with plainly():
        plan.check_corpus()
        if plan.source == "files":
            return plan.languages[language].parts
    if plan.source == "sample":
        return [[f"results/work/{language}/sample-corpus.jsonl"]]
    return [[f"results/downloads/{language}/{part['name']}"] for part in dump_of(language)[1]]


def corpus_files(wildcards):
    return [file for part in corpus_parts(wildcards.language) for file in part]


def part_files(wildcards):
    return corpus_parts(wildcards.language)[int(wildcards.part)]


def text_files(wildcards):
    if settings["corpus"]["extractor"] == "wikiextractor":
        return [f"results/work/{wildcards.language}/wikiextractor/{wildcards.part}.jsonl"]
    return part_files(wildcards)


def part_identities(language):
    """For each part, the hashes of a user's own files, or else the names of the fetched ones."""
    own = plan.source == "files"
    return plan.languages[language].digests if own else corpus_parts(language)


def part_identity(wildcards):
    return part_identities(wildcards.language)[int(wildcards.part)]


def text_identity(wildcards):
    """All that decides a corpus's tokens, beside its tokeniser.

    A kept result names what its deletable inputs were made from, or it would look up to date once
    they had been made anew and deleted.
    """
    language, extractor = language_plan(wildcards).code, settings["corpus"]["extractor"]
    cutting = wildcards.corpus != language and (settings["seed"], versions.CUTS)
    return (
        part_identities(language),
        plan.languages[language].wrapped,
        extractor,
        versions.TOKENS,
        cutting,
    )


def counts_identity(wildcards):
    """Likewise, all that decides a corpus's counts."""
    corpus = corpus_facts(wildcards).get("digest")
    return corpus, settings["glove"]["window"], versions.COUNTS


def token_files(corpus):
    parts = len(corpus_parts(corpus)) if corpus in plan.languages else 1
    return [f"results/work/{corpus}/tokens/{part}.bin" for part in range(parts)]


def count_files(wildcards):
    shards = min(
        math.ceil(corpus_facts(wildcards)["tokens"] / settings["jobs"]["count_tokens"]), 64
    )
    folder = f"results/work/{CorpusName.parse(wildcards.corpus).text}/counts"
    return [f"{folder}/{shard}-of-{shards}.bin" for shard in range(shards)]


def vocabulary_of(corpus):
    return f"results/languages/{CorpusName.parse(corpus).text}/vocabulary.bin"


def forms_of(corpus):
    return f"results/languages/{CorpusName.parse(corpus).text}/forms.tsv"


def vocabulary_limits(wildcards):
    """A control's smaller corpus may lack `vocabulary_size` words, so it takes the lowest count."""
    language, size = language_plan(wildcards), settings["glove"]["vocabulary_size"]
    if size and wildcards.corpus != language.code:
        return {"min_count": read_json(facts_of(language.code))["lowest_count"]}
    limits = {"vocabulary_size": size, "max_tokens": settings["corpus"]["max_tokens"]}
    return {"min_count": language.min_count, **limits}


def training_minutes(updates_a_second):
    return doubling(
        lambda input, threads: needs.training_minutes(input.size, updates_a_second, threads, GLOVE)
    )


def recipe(wildcards):
    return Recipe.of(settings, CorpusName.parse(wildcards.corpus).seed(settings["seed"]))._asdict()


def is_analysed(wildcards):
    return of_language("tokenizer")(wildcards).lemmas in ANALYSERS


def vectors_by(method):
    """The run's own method writes vectors.bin, and the other one a file under its name."""
    return (
        f"results/languages/{{corpus}}/{'vectors' if method == settings['method'] else method}.bin"
    )
