from semkin.report import provenance
from semkin.report.ending import describe_run

CHOSEN = chosen_analyses(study)
TABLES = {table.name: table for analysis in CHOSEN for table in analysis.tables_of(study)}
FIGURES = {figure.name: figure for analysis in CHOSEN for figure in analysis.figures_of(study)}


def ending():
    """What a successful run says last."""
    return describe_run(RESULTS, files_of_this_run(), set(map(str, rules.all.input)), study.look)
