"""What the analysis `change` needs of a study, and the numbers that define it."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING

from semkin.config.languages import base_language
from semkin.io.errors import UserError
from semkin.io.progress import log

if TYPE_CHECKING:
    from semkin.study import Study

MAX_PERIODS = 20  # Every pair is tested, so the time grows with the square of their number.
WINDOW = 10
DIMENSIONS = 100
DRAWS = 2000
LEVEL = 0.05
RATIO = 10  # A word is new or lost if its rate in one period is so many times that in another.

# The file of each table of `Changes`.
FILES = {
    "periods": "change_periods",
    "words": "change",
    "names": "change_names",
    "frequency": "change_frequency",
    "paths": "change_paths",
}


def obstacle(study: Study) -> str:
    """Why the study's languages cannot be compared as periods, if they cannot."""
    codes = list(study.languages)
    if len(codes) < 2 or len(set(map(base_language, codes))) > 1:
        base = base_language(codes[0])
        return (
            f"change compares two or more periods or varieties of one language, and has "
            f"{', '.join(codes)}. Name them with suffixes, such as {base}-1900 and {base}-2000."
        )
    if len(codes) > MAX_PERIODS:
        return f"change compares up to {MAX_PERIODS} periods, and has {len(codes)}. Join some."
    if study.ready_made:
        return f"change needs texts. Take {study.ready_made[0]} out of the setting `vectors`."
    for key in ("corpus.lemmas", "corpus.tokenized"):
        if len({language.setting(key) for language in study.languages.values()}) > 1:
            return f"change must read all the periods alike. Give them one value of {key}."
    return ""


def check_periods(study: Study) -> None:
    if reason := obstacle(study):
        raise UserError(reason)
    study.check_corpora()
    if len({tuple(tokenizer.stop_words) for tokenizer in study.tokenizers.values()}) > 1:
        log.warning("warning: the periods' stop lists differ, which will look like change")
    languages = study.languages.values() if study.source == "files" else ()
    for first, second in combinations(languages, 2):
        same_files = first.files and first.files == second.files
        if same_files and first.corpus.select == second.corpus.select:
            raise UserError(
                f"{first.code} and {second.code} have the same texts. Give each its own path, or "
                "select its texts by their metadata."
            )


def stands_alone(study: Study) -> bool:
    """Whether a run has no scores: it asks only for `change`, or the lexicon lacks its language."""
    if (names := study.settings["analyses"]) is not None:
        return set(names) == {"change"}
    return not (study.settings["lexicon"] or study.columns())
