# The study that the settings describe, and the wildcards that follow from it.
from semkin.analyses.controls import design
from semkin.analyses.controls.design import CorpusName
from semkin.config.settings import check_config_file
from semkin.io.files import read_json, require_room, user_path
from semkin.io.fingerprints import fingerprint
from semkin.planning import versions
from semkin.study import Study

with plainly():
    for path in CONFIG_FILES:
        check_config_file(path)
    # A job that cannot see the user's files does without Glottolog: those that need it run here.
    unseen = {"glottolog": None} if NO_SHARED_FOLDER and not IS_MAIN_PROCESS else {}
    study = Study({**config, **unseen}, conda=USES_CONDA, keeps_notes=True)
    study.languoids
    if IS_MAIN_PROCESS:
        require_room()

settings = study.settings
NEEDS_GLOTTOLOG_HERE = NO_SHARED_FOLDER and bool(settings["glottolog"])
LANGUAGES = list(study.languages)
LANGUAGE = "|".join(LANGUAGES)
CODE = versions.code_digests()  # A cheap rule runs again when the code that it may use changes.


# A corpus is a language, or one of the variants of it that the controls train on.
wildcard_constraints:
    language=LANGUAGE,
    corpus=rf"(?:{LANGUAGE})(?:\.(?:{design.CUT}|{design.RESEEDED}))?",
    control="|".join(design.CONTROLS),
    part=r"\d+",
    sets=r"\d+",
    shard=r"\d+",
    shards=r"\d+",
    name=r"[^/]+",
    use="corpus|documents",


def language_of(wildcards):
    return study.languages[CorpusName.parse(wildcards.get("corpus") or wildcards.language).language]


def of_language(function):
    """A parameter that is a function of a job's `Language`."""
    return from_users_files(lambda wildcards: function(language_of(wildcards)))


def corpus_file(corpus, name):
    """A file of a corpus's words. The corpora of other seeds share their language's."""
    return f"results/languages/{CorpusName.parse(corpus).text}/{name}"


def vectors_of(corpus):
    name = "ready-made" if corpus in study.ready_made else "vectors"
    return f"results/languages/{corpus}/{name}.bin"
