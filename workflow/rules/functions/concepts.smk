import functools

from snakemake.exceptions import IncompleteCheckpointException

from semkin.io.files import text_digest
from semkin.lexicon.selection import Selection


def once_chosen(paths):
    """Inputs that Snakemake looks at only once the concepts are chosen.

    So nothing that compares trains before the lexicon is known to be good enough, yet the lexicon
    is no input of training. After an edit to it, only the jobs whose own words changed run again.
    """

    def resolved(wildcards):
        checkpoints.select_concepts.get()
        return paths(wildcards) if callable(paths) else paths

    return resolved


def chosen_concepts():
    path = fetched(checkpoints.select_concepts.get().output.selection)
    return read_selection(path, path.stat().st_mtime_ns)


def concept_count():
    """For the estimates of resources, which are also made before the concepts are chosen."""
    try:
        return len(chosen_concepts().kept)
    except IncompleteCheckpointException:
        return 0


@functools.lru_cache(maxsize=1)
def read_selection(path, date):
    return Selection.load(path)


ALL_VECTORS = once_chosen(list(map(vectors_of, LANGUAGES)))
SPACES = expand("results/languages/{code}/space.bin", code=LANGUAGES)
ALL_SPACES = once_chosen(SPACES)
INDUCED = "results/lexicon.tsv"
if study.induces:
    LEXICON_FILES, LEXICON_PATH, LEXICON_DIGEST = [INDUCED], "", ""
else:
    # The lexicon's date is ignored. The hash of the columns in use shows whether it has changed.
    LEXICON_FILES = ancient(users_files(lambda wildcards: study.lexicon_files))
    LEXICON_PATH = untracked(str(study.lexicon))
    LEXICON_DIGEST = from_users_files(lambda wildcards: text_digest(repr(study.concepts)))
