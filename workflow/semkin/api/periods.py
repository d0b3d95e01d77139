"""Find the words that changed between periods. `semkin change` is a front on this."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from semkin.analyses.change.design import FILES, check_periods
from semkin.analyses.change.tables import Changes, find_changes
from semkin.api.training import text_sources
from semkin.config.languages import tidy_code
from semkin.io.errors import UserError
from semkin.io.files import StrPath, user_path
from semkin.io.outputs import check_output
from semkin.study import Study
from semkin.text.stopwords import DEFAULT
from semkin.text.tokens import tokenize_files


def change(
    periods: Mapping[str, StrPath | Iterable[StrPath]],
    *,
    output: StrPath | None = None,
    lemmas: bool = True,
    forms: StrPath | None = None,
    stop_words: StrPath = DEFAULT,
    tokenized: bool = False,
    wrapped: bool | None = None,
    metadata: StrPath | None = None,
    select: Mapping[str, Mapping[str, Any]] | None = None,
    unit: str | None = None,
    min_count: int | None = None,
    check_languages: bool = True,
    seed: int | None = None,
    threads: int = 1,
) -> Changes:
    """Make the tables that the workflow's target `change` would, given the same texts.

    The options that `train` has too mean the same here.

    Args:
        periods: in their order, by codes such as `en-1960`. Each has its text as `train` takes it.
        output: a folder to write the tables to.
        select: by period, the conditions that its texts' fields must meet.
        unit: the field whose values count as independent texts, such as `author`.
        min_count: the uses that a word needs in a period.
    """
    codes = list(map(tidy_code, periods))
    if stray := [code for code in map(tidy_code, select or ()) if code not in codes]:
        raise UserError(f"There is a selection for {stray[0]}, which is not one of the periods.")
    corpus: dict[str, Any] = {"stop_words": str(stop_words), "lemmas": lemmas, "unit": unit}
    corpus |= {"tokenized": tokenized, "wrapped": wrapped}
    corpus |= {"metadata": metadata and str(metadata), "forms": forms and str(forms)}
    corpus |= {"select": {tidy_code(code): select[code] for code in select}} if select else {}
    given: dict[str, Any] = {"languages": codes, "corpus": corpus}
    given |= {"check_languages": check_languages} | ({} if seed is None else {"seed": seed})
    given |= {} if min_count is None else {"change": {"min_count": min_count}}
    study = Study(given, texts=list(map(text_sources, periods.values())))
    languages = study.languages.values()
    for name in FILES.values() if output else ():
        texts = (text for language in languages for text in language.texts)
        check_output(user_path(output or "") / f"{name}.tsv", texts, _is_table_of_change)
    check_periods(study)

    with TemporaryDirectory(prefix="semkin-") as folder:
        parts = {code: [Path(folder, f"{n}.tokens")] for n, code in enumerate(study.languages)}
        for language in languages:
            part = parts[language.code][0]
            tokenize_files(language.corpus, part, language.tokenizer, threads=threads)
        found = find_changes(
            parts,
            Path(folder),
            min_count=study.settings["change"]["min_count"],
            seed=study.settings["seed"],
            form_tables=[language.form_table for language in languages],
            threads=threads,
        )
    if output:
        found.save(user_path(output))
    return found


def _is_table_of_change(path: Path) -> bool:
    starts = b"word\tchange\t", b"word\tstatus\t", b"word\tlanguage\t", b"language_a\t"
    with path.open("rb") as stream:
        return stream.read(20).startswith(starts)
