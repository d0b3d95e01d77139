from semkin.glove.recipe import Recipe
from semkin.rsa.refits import refits_path

GLOVE = settings["glove"]
COUNT_MEMORY_MB = settings["jobs"]["count_memory_mb"]
# The counts may be deleted, so a kept result names what decided them, beside its vocabulary.
COUNTING = {"window": GLOVE["window"], "version": versions.COUNTS}


def count_files(wildcards):
    """One for each counting job. Without a shared folder, each would fetch the whole corpus."""
    name, shards = CorpusName.parse(wildcards.corpus), 1
    if not NO_SHARED_FOLDER:
        tokens = name.cut.tokens if name.cut else expected_tokens(name.language)
        shards = min(1 + tokens // settings["jobs"]["count_tokens"], 64)
    return [f"results/work/{name.text}/counts/{shard}-of-{shards}.bin" for shard in range(shards)]


def expected_tokens(language):
    """About how many words a corpus has, from the size of its files."""
    tokens = needs.SAMPLE_TOKENS
    if study.source == "files":
        with plainly():
            tokens = needs.text_tokens(study.languages[language].files)
    elif study.source == "wikipedia":
        size = sum(part["size"] for part in dump_parts(language))
        tokens = round(size * needs.TOKENS_PER_BYTE[WIKIPEDIA["layout"]])
    return min(tokens, CORPUS["max_tokens"] or tokens)


def vocabulary_of(wildcards):
    return corpus_file(wildcards.corpus, "vocabulary.bin")


def words_in(input):
    """An upper bound on the words of the vocabulary, which is a job's last input."""
    return needs.vocabulary_words(input.size_files[-1])


def recipe(wildcards):
    return Recipe.of(settings, CorpusName.parse(wildcards.corpus).seed(settings["seed"]))._asdict()


def training_minutes(updates_a_second):
    return doubling(
        lambda job: needs.training_minutes(job.input.size, updates_a_second, job.threads, GLOVE)
    )


def refits_of(vectors):
    """A list of the refits that go with a file of vectors, which is empty if the run has none."""
    wanted = settings["statistics"]["texts"] and not vectors.endswith("ready-made.bin")
    return [str(refits_path(vectors))] if wanted else []


def vectors_by(method):
    """The run's own method writes vectors.bin, and the other one a file under its name."""
    name = "vectors" if method == settings["method"] else method
    return f"results/languages/{{corpus}}/{name}.bin"
