from semkin.analyses.ratings import rated_words
from semkin.vectors.counts import declares_order


def vector_file(wildcards):
    if (language := language_of(wildcards)).address:
        return f"results/downloads/vectors/{language.code}.data"
    return users_files(lambda _: [user_path(language.location.file)])(wildcards)


def count_lists(language):
    """The user's file of word counts, if there is one."""
    counts = language.counts
    return [user_path(counts)] if counts and not declares_order(counts) else []


def vector_source(language):
    """A downloaded file is hashed by the job that reads it."""
    file = user_path(language.location.file)
    return {
        "address": language.address or "",
        "member": language.location.member,
        "sha256": "" if language.address else fingerprint([file]),
        "counts": language.counts or "",
        "counts_sha256": fingerprint(count_lists(language)),
    }


def wanted_words(language):
    return list(filter(None, [*language.entries, *rated_words(study, language.code)]))
