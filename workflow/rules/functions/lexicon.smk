# A lexicon is induced from the corpora, unless `documents` has pairs or topics of its own.
FROM_DOCUMENTS = DOCUMENTS["align"] or documents.source not in ("sample", "files")


def check_induction():
    if not study.induces:
        raise UserError(f"{INDUCED} is made only with the setting `lexicon: induce`. Add that.")
    study.check_comparison()


def induction_parts(wildcards):
    return [[] if FROM_DOCUMENTS else token_files(code) for code in study.trained]
