from semkin.report import provenance
from semkin.report.ending import describe_run

CHOSEN = chosen_analyses(study)
TABLES = {table.name: table for analysis in CHOSEN for table in analysis.tables_of(study)}
FIGURES = {f.name: f for analysis in CHOSEN for f in analysis.figures_of(study) if f.in_page}
QUOTED = study.trained if settings["figures"]["examples"] else []


def quoted_files(wildcards):
    """The user's own. A fetched corpus is no input, or asking for examples could train again."""
    parts = corpus_parts(wildcards.language) if study.source == "files" else []
    return [file for part in parts for file in part]


def ending():
    """What a successful run says last."""
    return describe_run(RESULTS, files_of_this_run(), set(map(str, rules.all.input)), study.look)
