# The files that each analysis declares in workflow/semkin/analyses, as inputs and outputs of rules.
from semkin.analyses import all_analyses, chosen_analyses

ANALYSES = all_analyses()
SELECTION = "results/interim/concepts.json"


def results_of(name):
    """An analysis's tables and figures.

    With them comes the checkpoint's output, or Snakemake would look at nothing behind a lost one.
    """
    analysis = ANALYSES[name]
    files = [table.file for table in analysis.tables_of(study)]
    files += [file for figure in analysis.figures_of(study) for file in figure.files]
    return [*(f"results/{file}" for file in files), *([SELECTION] if analysis.compares else [])]


def tables_of(name):
    """An analysis's tables, by their names."""
    return {table.name: f"results/{table.file}" for table in ANALYSES[name].tables_of(study)}


def figure_tables(name):
    """The tables that an analysis draws. The corpora's says which languages get a mark."""
    analysis = ANALYSES[name]
    tables = {f.name: f"results/{f.table.file}" for f in analysis.figures_of(study)}
    return tables | ({"corpora": "results/corpora.tsv"} if analysis.compares else {})


def figure_files(name):
    """Snakemake's own report shows the pictures."""
    paths = (f"results/{file}" for f in ANALYSES[name].figures_of(study) for file in f.files)
    return [report(path, category="Figures") if path.endswith(".png") else path for path in paths]
